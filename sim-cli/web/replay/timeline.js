// The chart that is scrubbed: units alive and core health, over marks for what happened.

import { find, make, sharpContext, show, swatch } from "./elements.js";
import { latest } from "./data/reel.js";
import { css } from "./theme.js";
import { figure } from "./wording.js";

/** @typedef {import("./player.js").Scene} Scene */
/** @typedef {import("./data/recording.js").Recording} Recording */

const MARK_ROW = 16;

/** Each shape's corners, about its middle. */
const MARKS = /** @type {const} */ ([
  { name: "breach", shape: "wedge", colour: "vermilion", corners: [[-4, -4], [4, -4], [0, 5]] },
  { name: "player's edit", shape: "square", colour: "text", corners: [[-3, -3], [3, -3], [3, 3], [-3, 3]] },
  { name: "first, half and last arrival", shape: "diamond", colour: "purple", corners: [[0, -6], [6, 0], [0, 6], [-6, 0]] },
  { name: "guard's death", shape: "peak", colour: "faint", corners: [[-4, 4], [4, 4], [0, -5]] },
  { name: "order", shape: "square", colour: "sky", corners: [[-3, -3], [3, -3], [3, 3], [-3, 3]] },
  { name: "noise", shape: "diamond", colour: "orange", corners: [[0, -5], [5, 0], [0, 5], [-5, 0]] },
]);

/**
 * The ticks of each kind of mark.
 * @param {Recording} recording
 */
export function listMarks({ ledger, legend, arrivals, lives, tickRate }) {
  const gone = ledger.pieces.filter((it) => it.gone < Infinity);
  return [
    gone.filter((it) => it.isBroken && legend[it.kind].role !== "core").map((it) => it.gone),
    [...gone.filter((it) => !it.isBroken).map((it) => it.gone), ...ledger.pieces.flatMap((it) => it.built ?? [])],
    [arrivals.first, arrivals.half, arrivals.all].flatMap((it) => (it === null ? [] : Math.round(it * tickRate))),
    lives.exits.filter((it) => it.killer && it.who.isGuard).map((it) => it.tick),
    ledger.orders,
    ledger.noises.map((it) => it.tick),
  ];
}

/**
 * @param {Scene} scene
 * @param {number[][]} marks
 */
export function drawTimeline({ recording, theme, tick }, marks) {
  const canvas = find("chart", HTMLCanvasElement);
  const [context, width, floor] = [sharpContext(canvas), canvas.clientWidth, canvas.clientHeight - MARK_ROW];
  const { first, last, tallies } = recording;
  const across = (/** @type {number} */ at) => 1 + ((at - first) / Math.max(1, last - first)) * (width - 2);
  const most = tallies.reduce((most, it) => Math.max(most, it.alive, it.arrived), 1);
  const plot = (/** @type {(tally: typeof tallies[0]) => number} */ share, /** @type {number[]} */ colour) => {
    context.beginPath();
    for (const tally of tallies) context.lineTo(across(tally.tick), floor - 1 - share(tally) * (floor - 4));
    Object.assign(context, { strokeStyle: css(colour), lineWidth: 2, lineJoin: "round" });
    context.stroke();
  };
  plot((it) => (0.9 * it.alive) / most, theme.blue);
  context.lineTo(width, floor);
  context.lineTo(0, floor);
  context.fillStyle = css(theme.blue, 0.12);
  context.fill();
  context.setLineDash([3, 3]);
  plot((it) => (0.9 * it.arrived) / most, theme.purple);
  context.setLineDash([]);
  plot((it) => (it.core === Infinity ? 1 : Math.min(1, it.core / tallies[0].core)), theme.green);
  MARKS.forEach(({ colour, corners }, index) => {
    const narrowing = marks[index].length > width / 12 ? 0.25 : 1;
    context.beginPath();
    for (const x of new Set(marks[index].map((at) => Math.round(Math.min(width - 6, Math.max(6, across(at))))))) {
      corners.forEach(([dx, dy], corner) => context[corner ? "lineTo" : "moveTo"](x + dx * narrowing, floor + MARK_ROW / 2 + 1 + dy));
    }
    context.fillStyle = css(theme[colour]);
    context.fill();
  });
  context.fillStyle = css(theme.panel, 0.45);
  context.fillRect(across(tick), 0, width, floor);
  context.fillStyle = css(theme.text);
  context.fillRect(across(tick) - 1, 0, 2, floor + MARK_ROW);
}

/**
 * @param {Scene} scene
 * @param {number[][]} marks
 */
export function showTallies({ recording: { tallies, coreCount }, theme, tick }, marks) {
  const { alive, arrived, core } = tallies[Math.max(0, latest(tallies, tick))];
  show(
    "tallies",
    make("span", swatch("line", css(theme.blue)), make("b", figure(alive)), " alive"),
    make("span", swatch("dashes", css(theme.purple)), make("b", figure(arrived)), " arrived"),
    make("span", swatch("line", css(theme.green)), coreCount > 1 ? `${coreCount} cores ` : "core ", make("b", figure(core))),
  );
  show("marks", ...MARKS.map(({ name, shape, colour }, index) => marks[index].length > 0 && make("span", swatch(shape, css(theme[colour])), name)));
}
