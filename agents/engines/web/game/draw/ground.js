// The land, which is drawn again only when the view or the theme changes.

import { sharpContext } from "../replay.js";
import { isInCamp } from "../rules/land.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {CanvasRenderingContext2D} Context */

const NAMES = /** @type {const} */ ([
  "grass", "mown", "tuft", "bloom", "dirt", "tracks", "bank", "water", "ripple", "thicket", "tree", "crown",
]);

/** Below this many pixels a cell, tufts and ripples would be noise. */
const DETAIL_PIXELS = 9;

/** The stylesheet's colours for the land. */
export function readLand() {
  const probe = document.body.appendChild(document.createElement("i"));
  const entries = NAMES.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return /** @type {Record<typeof NAMES[number], string>} */ (Object.fromEntries(entries));
}

/**
 * A number from 0 to 1 that looks random, and is always the same for a cell.
 * @param {number} x
 * @param {number} y
 */
function chance(x, y, draw = 0) {
  const mixed = Math.imul(x * 374761393 + y * 668265263 + draw * 1274126177, 1103515245);
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 8) / 2 ** 24;
}

/**
 * @param {Context} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function disc(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @param {ReturnType<typeof readLand>} land
 */
export function drawGround(canvas, view, land) {
  const { camera, level } = view;
  const context = sharpContext(canvas);
  context.fillStyle = land.thicket;
  context.fillRect(0, 0, camera.width, camera.height);
  context.transform(camera.scale, 0, 0, camera.scale, camera.left(0), camera.top(0));
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  const hasDetail = camera.scale >= DETAIL_PIXELS;

  /** @type {Record<string, number[][]>} The cells in view, by what they are. */
  const cells = { grass: [], camp: [], "~": [], "#": [], S: [] };
  const [[left, top], [right, bottom]] = [camera.toCells(0, 0), camera.toCells(camera.width, camera.height)];
  for (let y = Math.floor(top) - 1; y <= bottom + 1; y++) {
    for (let x = Math.floor(left) - 1; x <= right + 1; x++) {
      const cell = view.turn([x, y]);
      const symbol = level.rows[cell[1]]?.[cell[0]] ?? "#";
      if (hasDetail || symbol !== "#" || level.rows[cell[1]]?.[cell[0]]) (cells[symbol] ?? cells[!level.isSandbox && isInCamp(level, cell) ? "camp" : "grass"]).push([x, y]);
    }
  }
  /**
   * Fills what `shape` draws for each cell, or with a `width` strokes it.
   * @param {number[][]} some
   * @param {string} colour
   * @param {(x: number, y: number) => unknown} shape
   */
  const layer = (some, colour, shape, width = 0) => {
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: width || 1 });
    for (const [x, y] of some) {
      context.beginPath();
      shape(x, y);
      context[width ? "stroke" : "fill"]();
    }
  };
  const sprinkled = (/** @type {number[][]} */ some, /** @type {number} */ share, draw = 0) => (hasDetail ? some.filter(([x, y]) => chance(x, y, draw) < share) : []);
  const blob = (/** @type {number} */ grown) => (/** @type {number} */ x, /** @type {number} */ y) =>
    context.roundRect(x - grown, y - grown, 1 + 2 * grown, 1 + 2 * grown, 2.2 * grown);

  layer([[0, 0]], land.grass, () => context.rect(0, 0, camera.map[2], camera.map[3]));
  layer(hasDetail ? cells.grass.filter(([x, y]) => (x + y) % 2) : [], land.mown, (x, y) => context.rect(x, y, 1, 1));
  layer(sprinkled(cells.grass, 0.16), land.tuft, (x, y) => {
    const [rootX, rootY] = [x + 0.2 + 0.6 * chance(x, y, 1), y + 0.3 + 0.6 * chance(x, y, 2)];
    for (const lean of [-1, 0, 1]) {
      context.moveTo(rootX + 0.05 * lean, rootY);
      context.lineTo(rootX + 0.12 * lean, rootY - (lean ? 0.13 : 0.2));
    }
  }, 0.045);
  layer(sprinkled(cells.grass, 0.04, 3), land.bloom, (x, y) => [0, 1, 2].forEach((n) => disc(context, x + chance(x, y, 4 + n), y + chance(x, y, 7 + n), 0.05)));
  layer([...cells.camp, ...cells.S], land.dirt, (x, y) => disc(context, x + 0.5, y + 0.5, 0.72 + 0.1 * chance(x, y)));
  layer(sprinkled(cells.camp, 0.5), land.tracks, (x, y) => disc(context, x + chance(x, y, 1), y + chance(x, y, 2), 0.07));
  layer(cells.S, land.tracks, (x, y) => {
    const [dx, dy] = view.turn(view.turn([x, y])[0] === 0 ? [1, 0] : [0, -1]);
    for (const side of [-1, 0, 1]) context.lineTo(x + 0.5 + dx * (side ? 0 : 0.3) + dy * side * 0.28, y + 0.5 + dy * (side ? 0 : 0.3) + dx * side * 0.28);
  }, 0.14);
  layer(cells["~"], land.bank, blob(0.2));
  layer(cells["~"], land.water, blob(0.07));
  layer(sprinkled(cells["~"], 0.3), land.ripple, (x, y) => [0.36, 0.64].forEach((at) => context.arc(x + at, y + 0.3 + 0.3 * chance(x, y, 1), 0.16, 2.6, 0.5, true)), 0.05);
  layer(cells["#"], land.thicket, (x, y) => disc(context, x + 0.52, y + 0.6, 0.72));
  const tree = (/** @type {number} */ share, /** @type {number} */ lift) => (/** @type {number} */ x, /** @type {number} */ y) =>
    disc(context, x + 0.35 + 0.3 * chance(x, y, 1) - lift, y + 0.33 + 0.3 * chance(x, y, 2) - lift, share * (0.42 + 0.2 * chance(x, y, 3)));
  layer(cells["#"], land.tree, tree(1, 0));
  layer(sprinkled(cells["#"], 0.75), land.crown, tree(0.55, 0.1));
}
