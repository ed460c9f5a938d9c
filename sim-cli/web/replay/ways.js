// The chosen unit or structure on the map: its ring, its plan, and the rivals of that plan.

import { radiusInPixels } from "./map/crowd.js";
import { trace } from "./map/structures.js";
import { placeTag } from "./tags.js";
import { css } from "./theme.js";
import { apart, strikesOf } from "./why/plan.js";
import { inSeconds } from "./wording.js";

/** @typedef {import("./player.js").Scene} Scene */
/** @typedef {import("./tags.js").Surface} Surface */
/** @typedef {import("./minds.js").Plan} Plan */

export const RIVAL_COLOURS = /** @type {const} */ (["vermilion", "purple", "green", "faint", "orange"]);
export const RIVAL_LETTERS = "ABCDE";

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {import("./minds.js").Mind} mind
 */
export function drawMind(scene, row, { ways, note: { route, place, task } }) {
  const { recording, crowd, theme } = scene;
  const [[own, ...rivals], middle] = [ways, recording.profiles[crowd.profile[row]].width / 2];
  rivals.forEach((rival, rank) => drawWay(scene, rival, middle, theme[RIVAL_COLOURS[rank]], true));
  if (own) drawWay(scene, own, middle, theme.text, false);
  const gaps = route.map((gate) => apart(gate, [crowd.x[row], crowd.y[row]]));
  const ahead = route.slice(gaps.reduce((nearest, gap, index) => (gap < gaps[nearest] ? index : nearest), 0) + (route.length > 1 ? 1 : 0));
  strokeWay(scene, [[crowd.x[row], crowd.y[row]], ...ahead], 0, theme.sky, false);
  if (place) {
    const arm = Math.max(0.4, 5 / scene.camera.scale);
    strokeWay(scene, [[-arm, 0], [0, -arm], [arm, 0], [0, arm], [-arm, 0]].map(([x, y]) => [place[0] + x, place[1] + y]), 0, theme.sky, false);
  }
  if (task?.to) placeTag(scene, "⚑", scene.camera.left(task.to[0]), scene.camera.top(task.to[1]), theme.blue);
  ways.forEach((way, rank) => {
    const [letter, colour] = rank ? [`${RIVAL_LETTERS[rank - 1]}  `, theme[RIVAL_COLOURS[rank - 1]]] : ["", theme.text];
    labelWay(scene, way, ways.filter((it) => it !== way), middle, `${letter}${inSeconds(way.eta)}`, colour);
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
    /** @type {import("./data/ledger.js").Point[]} */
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
  const breaks = [plan, ...others].flatMap(strikesOf).map((it) => it.cell);
  const spots = samplesOf(plan).map((point) => ({
    x: camera.left(point[0] + middle),
    y: camera.top(point[1] + middle),
    room: Math.min(...avoided.map((it) => apart(it, point))),
    hidesBreak: breaks.some((it) => apart(it, point) * camera.scale < 60),
  }));
  spots
    .filter(({ x, y }) => x > 40 && x < camera.width - 40 && y > 12 && y < camera.height - 12)
    .filter(({ x, y }) => Math.hypot(x - camera.left(ends[0][0] + middle), y - camera.top(ends[0][1] + middle)) > 44)
    .sort((a, b) => Number(a.hidesBreak) - Number(b.hidesBreak) || b.room - a.room)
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
