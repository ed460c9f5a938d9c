// The chosen unit or structure on the map: its ring, its plan, and the rivals of that plan.

import { radiusInPixels } from "./crowd.js";
import { apart, strikesOf } from "./minds.js";
import { trace } from "./structures.js";
import { placeTag } from "./tags.js";
import { css } from "./theme.js";
import { inSeconds } from "./wording.js";

/** @typedef {import("./player.js").Scene} Scene */
/** @typedef {import("./tags.js").Surface} Surface */
/** @typedef {import("./minds.js").Plan} Plan */

export const RIVAL_COLOURS = /** @type {const} */ (["vermilion", "purple", "green", "faint"]);
export const RIVAL_LETTERS = "ABCD";

/**
 * @param {Surface} scene
 * @param {import("./minds.js").Mind} mind
 * @param {number} width
 */
export function drawMind(scene, { plan, route, speaker }, width) {
  const { theme, camera } = scene;
  const [chosen = plan, ...rivals] = speaker?.plans ?? [];
  const own = plan ?? chosen;
  rivals.forEach((rival, rank) => drawWay(scene, rival, width / 2, theme[RIVAL_COLOURS[rank]], true));
  if (own) drawWay(scene, own, width / 2, theme.text, false);
  strokeWay(scene, route, 0, theme.sky, false);
  if (speaker && chosen && chosen !== plan) {
    const [x, y] = chosen.points[0].map((it) => it + width / 2);
    if (!plan || apart(plan.points[0], chosen.points[0]) * camera.scale > 40) placeTag(scene, `unit ${speaker.id}`, camera.left(x), camera.top(y), theme.faint);
  }
  if (own) labelWay(scene, own, rivals, width / 2, inSeconds(own.eta), theme.text);
  rivals.forEach((rival, rank) => {
    const others = [own ?? rival, ...rivals.filter((it) => it !== rival)];
    labelWay(scene, rival, others, width / 2, `${RIVAL_LETTERS[rank]}  ${inSeconds(rival.eta)}`, theme[RIVAL_COLOURS[rank]]);
  });
}

/**
 * @param {Surface} scene
 * @param {number[][]} points
 * @param {number} middle
 * @param {number[]} colour
 * @param {boolean} isDashed
 */
function strokeWay(scene, points, middle, colour, isDashed) {
  const { context, theme } = scene;
  context.beginPath();
  trace(scene, points, middle);
  Object.assign(context, { lineJoin: "round", lineWidth: isDashed ? 4 : 6, strokeStyle: css(theme.floor, 0.75) });
  context.stroke();
  Object.assign(context, { lineWidth: isDashed ? 2 : 3, strokeStyle: css(colour) });
  context.setLineDash(isDashed ? [6, 4] : []);
  context.stroke();
  context.setLineDash([]);
}

/**
 * @param {Surface} scene
 * @param {Plan} plan
 * @param {number} middle
 * @param {number[]} colour
 * @param {boolean} isRival
 */
export function drawWay(scene, plan, middle, colour, isRival) {
  const { context, camera, theme } = scene;
  strokeWay(scene, plan.points, middle, colour, isRival);
  context.fillStyle = css(theme.panel);
  for (const { cell } of strikesOf(plan)) {
    context.beginPath();
    context.arc(camera.left(cell[0] + 0.5), camera.top(cell[1] + 0.5), Math.min(7, Math.max(3.5, camera.scale / 5)), 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

/**
 * At most about fifty points, evenly along a plan.
 * @param {Plan} plan
 */
function samplesOf({ points }) {
  const step = Math.max(1, points.reduce((sum, it, index) => sum + apart(it, points[index - 1] ?? it), 0) / 50);
  let next = 0;
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const length = apart(from, to);
    /** @type {import("./ledger.js").Point[]} */
    const samples = [];
    for (; next <= length; next += step) {
      const share = next / (length || 1);
      samples.push([from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]);
    }
    next -= length;
    return samples;
  });
}

/**
 * Labels a plan where it is in view, and farthest from the others and from its own breaks and ends.
 * @param {Surface} scene
 * @param {Plan} plan
 * @param {Plan[]} others
 * @param {number} middle
 * @param {string} text
 * @param {number[]} colour
 */
export function labelWay(scene, plan, others, middle, text, colour) {
  const { camera } = scene;
  const ends = [plan.points[0], plan.points[plan.points.length - 1]];
  const avoided = [...others.flatMap(samplesOf), ...strikesOf(plan).map((it) => it.cell), ...ends];
  const spots = samplesOf(plan).map((point) => ({
    x: camera.left(point[0] + middle),
    y: camera.top(point[1] + middle),
    room: Math.min(...avoided.map((it) => apart(it, point))),
  }));
  spots
    .filter(({ x, y }) => x > 40 && x < camera.width - 40 && y > 12 && y < camera.height - 12)
    .filter(({ x, y }) => Math.hypot(x - camera.left(ends[0][0] + middle), y - camera.top(ends[0][1] + middle)) > 44)
    .sort((a, b) => b.room - a.room)
    .some(({ x, y }) => placeTag(scene, text, x, y, colour));
}

/**
 * @param {Scene} scene
 * @param {number} row
 */
export function ringUnit(scene, row) {
  const { context, camera, crowd } = scene;
  context.beginPath();
  context.arc(camera.left(crowd.x[row]), camera.top(crowd.y[row]), radiusInPixels(scene, row) + 4, 0, 2 * Math.PI);
  strokeChosen(scene);
}

/**
 * @param {Surface} scene
 * @param {number[][]} cells
 * @param {number} range How far it shoots.
 */
export function ringCells(scene, cells, range) {
  const { context, camera } = scene;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    cells.reduce(([least, most], cell) => [Math.min(least, cell[axis]), Math.max(most, cell[axis] + 1)], [Infinity, 0]),
  );
  context.beginPath();
  for (const reach of [2, range * camera.scale].filter(Boolean)) {
    const [width, height] = [right - left, bottom - top].map((it) => it * camera.scale + 2 * reach);
    context.roundRect(camera.left(left) - reach, camera.top(top) - reach, width, height, reach);
  }
  strokeChosen(scene);
}

/** @param {Surface} scene */
export function strokeChosen({ context, theme }) {
  Object.assign(context, { lineWidth: 5, strokeStyle: css(theme.panel) });
  context.stroke();
  Object.assign(context, { lineWidth: 2, strokeStyle: css(theme.text) });
  context.stroke();
}
