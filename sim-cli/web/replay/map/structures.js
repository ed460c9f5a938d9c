// Walls, doors, towers and cores, with their damage; and the rubble of those that fell.

import { healthShare, standsOpen } from "../data/ledger.js";
import { css, mix } from "../theme.js";
import { apart } from "../why/plan.js";

/** @typedef {import("../player.js").Scene} Scene */

/** Below this many pixels a cell there is no room for joints, marks or cracks. */
const DETAILED_CELL = 7;

/** Across a cell. One more shows for each quarter of the health that is lost. */
const CRACKS = [
  [[0.55, 0], [0.42, 0.28], [0.58, 0.5]],
  [[0.58, 0.5], [0.38, 0.72], [0.46, 1]],
  [[0, 0.42], [0.25, 0.52], [0.58, 0.5], [0.78, 0.36], [1, 0.46]],
];

/** @param {Scene} scene */
export function drawStructures(scene) {
  const { recording, camera, theme, ground, tick } = scene;
  const [left, top, right, bottom] = camera.view();
  for (let y = top; y < bottom && camera.scale >= DETAILED_CELL; y++) {
    for (let x = left; x < right; x++) {
      const kind = ground.unlisted[y * recording.width + x];
      if (kind) drawBlocks(scene, [[x, y]], kind, theme.kinds[kind], 1);
    }
  }
  for (const piece of recording.ledger.pieces) {
    const [x, y] = piece.cells[0];
    if ((piece.built ?? 0) > tick || (piece.cells.length === 1 && (x < left || x >= right || y < top || y >= bottom))) continue;
    const isCore = recording.legend[piece.kind].role === "core";
    if (tick < piece.gone) {
      const share = healthShare(piece, tick);
      const damage = share < 1 && !isCore ? 1 - 0.7 * share : 0;
      const colour = mix(theme.kinds[piece.kind], theme.vermilion, damage);
      drawBlocks(scene, piece.cells, piece.kind, mix(colour, theme.floor, standsOpen(piece, tick) ? 0.75 : 0), share);
    } else if (piece.isBroken) {
      drawRubble(scene, piece.cells, isCore ? theme.green : theme.vermilion);
    }
  }
}

/**
 * @param {Scene} scene
 * @param {number[][]} cells
 * @param {number} kind
 * @param {number[]} colour
 * @param {number} health
 */
function drawBlocks(scene, cells, kind, colour, health) {
  const { context, camera, theme, recording } = scene;
  const { role, isLow } = recording.legend[kind];
  const isDetailed = camera.scale >= DETAILED_CELL;
  context.fillStyle = css(colour);
  context.strokeStyle = css(theme.floor);
  for (const [x, y] of cells) {
    const [left, top] = [Math.round(camera.left(x)), Math.round(camera.top(y))];
    const [width, height] = [Math.round(camera.left(x + 1)) - left || 1, Math.round(camera.top(y + 1)) - top || 1];
    context.fillRect(left, top, width, height);
    if (!isDetailed) continue;
    context.lineWidth = 1;
    if (cells.length === 1) context.strokeRect(left, top, width, height);
    context.beginPath();
    if (role === "tower") context.arc(left + width / 2, top + height / 2, width / 4, 0, 2 * Math.PI);
    if (role === "door") context.rect(left + width * 0.36, top + height * 0.25, width * 0.28, height * 0.5);
    if (isLow) trace(scene, [[x + 0.25, y + 0.5], [x + 0.75, y + 0.5]]);
    for (const crack of CRACKS.slice(0, Math.floor((1 - health) * 4))) trace(scene, crack.map(([dx, dy]) => [x + dx, y + dy]));
    context.lineWidth = Math.max(1, camera.scale / 16);
    context.stroke();
  }
}

/**
 * @param {Scene} scene
 * @param {number[][]} cells
 * @param {number[]} colour
 */
function drawRubble(scene, cells, colour) {
  const { context, camera } = scene;
  context.strokeStyle = css(colour, 0.6);
  context.lineWidth = Math.max(1, camera.scale / 12);
  context.beginPath();
  for (const [x, y] of cells) {
    trace(scene, [[x + 0.3, y + 0.3], [x + 0.7, y + 0.7]]);
    trace(scene, [[x + 0.7, y + 0.3], [x + 0.3, y + 0.7]]);
  }
  context.stroke();
}

/**
 * The point of some cells, a little inside their edge, that is nearest to another.
 * @param {number[][]} cells
 * @param {import("../why/plan.js").Point} from
 */
export function nearestPointOf(cells, from) {
  const within = (/** @type {number} */ value, /** @type {number} */ cell) => Math.min(Math.max(value, cell + 0.2), cell + 0.8);
  /** @type {import("../why/plan.js").Point[]} */
  const points = cells.map(([x, y]) => [within(from[0], x), within(from[1], y)]);
  return points.reduce((best, point) => (apart(point, from) < apart(best, from) ? point : best));
}

/**
 * Adds a line through points, in cells, to the current path.
 * @param {import("../tags.js").Surface} scene
 * @param {number[][]} points
 */
export function trace({ context, camera }, points, offset = 0) {
  points.forEach(([x, y], index) => context[index ? "lineTo" : "moveTo"](camera.left(x + offset), camera.top(y + offset)));
}
