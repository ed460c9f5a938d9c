// A level's map: what is where, and where one may build.

/** @typedef {import("breachwork").Cell} Cell */
/** @typedef {import("./levels.js").Level} Level */

/** Nothing is built this near to where the horde comes in. */
const CAMP_CELLS = 2;

/** The sandbox's horde appears outside this distance from the keep. */
const CLEARING_CELLS = 24;

/**
 * The cells that hold one of these symbols, in reading order.
 * @param {Level} level
 * @param {string} symbols
 * @returns {Cell[]}
 */
export function cellsOf({ rows }, symbols) {
  return rows.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbols.includes(symbol) ? [[x, y]] : [])));
}

/** @param {Level} level */
export function sizeOf({ rows }) {
  return [rows[0].length, rows.length];
}

/**
 * @param {Level} level
 * @param {Cell} cell
 */
export function isInCamp({ rows }, [x, y]) {
  const near = rows.slice(Math.max(0, y - CAMP_CELLS), y + CAMP_CELLS + 1);
  return near.some((row) => row.slice(Math.max(0, x - CAMP_CELLS), x + CAMP_CELLS + 1).includes("S"));
}

/**
 * Why nothing can be built on a cell, if that is so.
 * @param {Level} level
 * @param {Cell} cell
 */
export function obstacleAt(level, [x, y]) {
  const symbol = level.rows[y]?.[x] ?? "#";
  if (symbol === "#") return "That is forest";
  if (symbol === "~") return "That is water";
  if (symbol === "C") return "That is your keep";
  if (level.ladders?.flat().some((end) => end[0] === x && end[1] === y)) return "A ladder ends there";
  return isInCamp(level, [x, y]) ? "That is the horde's camp" : undefined;
}

/**
 * Where the horde comes in. In the sandbox that is a ring with a cell for each, from the inside out.
 * @param {Level} level
 * @param {number} size The sandbox's horde.
 */
export function entrances(level, size) {
  if (!level.isSandbox) return cellsOf(level, "S");
  const [width, height] = sizeOf(level);
  const reach = (/** @type {Cell} */ [x, y]) => (x + 0.5 - width / 2) ** 2 + (y + 0.5 - height / 2) ** 2;
  const outside = cellsOf(level, ".").filter((cell) => reach(cell) > CLEARING_CELLS ** 2);
  return outside.sort((one, other) => reach(one) - reach(other)).slice(0, size);
}

/** @param {Cell} cell */
export function centreOf([x, y]) {
  return [x + 0.5, y + 0.5];
}

/**
 * One number for a cell, to look things up by.
 * @param {Cell} cell
 */
export function keyOf([x, y]) {
  return y * 4096 + x;
}
