// The map: its ground, and the structures that nothing ever happens to.

import { bitmap } from "../elements.js";
import { isStructure } from "../data/ledger.js";

/** @typedef {import("../player.js").Scene} Scene */

/**
 * @param {import("../data/recording.js").Recording} recording
 * @param {import("../theme.js").Theme} theme
 */
export function paintGround({ width, height, kinds, legend, ledger }, theme) {
  const isBuilt = legend.map(isStructure);
  /** The kind of each structure that the ledger does not list, or 0. */
  const unlisted = kinds.map((kind) => (isBuilt[kind] ? kind : 0));
  for (const piece of ledger.pieces) for (const [x, y] of piece.cells) unlisted[y * width + x] = 0;
  const colour = (/** @type {number} */ index) => (isBuilt[kinds[index]] && !unlisted[index] ? theme.grounds : theme.kinds)[kinds[index]];
  const solid = (/** @type {number} */ index) => (unlisted[index] || legend[kinds[index]].role === "rock" ? colour(index) : undefined);
  /** @type {HTMLCanvasElement | undefined} */
  let solids;
  return { unlisted, image: bitmap(width, height, colour), solids: () => (solids ??= bitmap(width, height, solid)) };
}

/**
 * Stretches an image of one pixel for each cell over the map.
 * @param {Scene} scene
 * @param {HTMLCanvasElement} image
 */
export function drawOverMap({ context, camera }, image) {
  const { scale } = camera;
  context.imageSmoothingEnabled = scale * devicePixelRatio < 2;
  context.drawImage(image, camera.left(0), camera.top(0), image.width * scale, image.height * scale);
}

/**
 * The area round every structure, with room for those who besiege it.
 * @param {import("../data/recording.js").Recording} recording
 * @returns {import("../camera.js").Area}
 */
export function baseArea({ width, height, kinds, legend }) {
  const isBuilt = legend.map(isStructure);
  let [left, top, right, bottom] = [width, height, 0, 0];
  kinds.forEach((kind, index) => {
    if (!isBuilt[kind]) return;
    const [x, y] = [index % width, Math.floor(index / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  });
  if (left > right) return [0, 0, width, height];
  const room = 2 + Math.max(right - left, bottom - top) / 5;
  return [left - room, top - room, right + room, bottom + room];
}
