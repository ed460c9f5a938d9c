// A base: all that a player has made of a level. It is what is stored, shared and exported.

import { guardOf, pieceOf, priceOf, troopIndex, TROOPS } from "./catalogue.js";
import { cellsOf, keyOf, obstacleAt } from "./land.js";
import { LEVELS } from "./levels.js";

/** @typedef {import("./levels.js").Level} Level */
/** @typedef {[symbol: string, x: number, y: number]} Part A piece, or a guard's post. */
/**
 * @typedef {object} Base
 * @property {1} format
 * @property {string} level Its id.
 * @property {string} name
 * @property {Part[]} parts
 * @property {number} size Of the sandbox's horde.
 * @property {boolean} teamwork
 */

export const MOST_PARTS = 4000;
export const LONGEST_NAME = 60;
export const SIZES = { least: 100, usual: 2000, most: 20_000 };

/** @param {{level: string}} base */
export function levelOf(base) {
  const level = LEVELS.find(({ id }) => id === base.level);
  if (!level) throw new Error("it is for a level that this game does not have");
  return level;
}

/**
 * @param {Level} level
 * @returns {Base}
 */
export function firstBase(level) {
  const parts = cellsOf(level, "PWIDdTkr").map(([x, y]) => /** @type {Part} */ ([level.rows[y][x], x, y]));
  return { format: 1, level: level.id, name: "", parts, size: SIZES.usual, teamwork: true };
}

/** @param {Base} base */
function costOf({ parts }) {
  return parts.reduce((sum, [symbol]) => sum + priceOf(symbol), 0);
}

/**
 * What is left of the level's budget. It is a debt if the base was built with a siege's takings.
 * @param {Base} base
 */
export function goldFor(base) {
  const level = levelOf(base);
  return level.gold + costOf(firstBase(level)) - costOf(base);
}

/**
 * The base that untrusted data describes. What is wrong with it is thrown, as a clause.
 * @param {any} data
 * @returns {Base}
 */
export function checkedBase(data) {
  const { format, name, parts, size, teamwork } = data ?? {};
  if (format !== 1) throw new Error(format > 1 ? "it is from a newer version of the game" : "it holds no base");
  const level = levelOf(data);
  if (typeof name !== "string" || name.length > LONGEST_NAME) throw new Error(`its name is not a text of at most ${LONGEST_NAME} characters`);
  if (!Number.isInteger(size) || size < SIZES.least || size > SIZES.most) throw new Error(`its horde is not of ${SIZES.least} to ${SIZES.most} units`);
  if (typeof teamwork !== "boolean" || !(teamwork || level.isSandbox)) throw new Error("its teamwork is not as the level allows");
  if (!Array.isArray(parts) || parts.length > MOST_PARTS) throw new Error(`it does not list at most ${MOST_PARTS} pieces`);
  const taken = new Set();
  parts.forEach((part, index) => {
    const [symbol, x, y] = Array.isArray(part) && part.length === 3 ? part : [];
    const isKnown = typeof symbol === "string" && (pieceOf(symbol) || (level.hasGuards && guardOf(symbol)));
    if (!isKnown || !Number.isInteger(x) || !Number.isInteger(y)) throw new Error(`piece ${index + 1} is not one of this level`);
    if (obstacleAt(level, [x, y]) || (pieceOf(symbol) && taken.has(keyOf([x, y])))) throw new Error(`piece ${index + 1} cannot stand at [${x}, ${y}]`);
    if (pieceOf(symbol)) taken.add(keyOf([x, y]));
  });
  /** @type {Base} */
  const base = { format, level: level.id, name, parts, size, teamwork };
  const takings = level.waves.flatMap(({ troops }) => Object.entries(troops)).reduce((sum, [troop, count]) => sum + count * TROOPS[troopIndex(troop)].gold, 0);
  if (goldFor(base) + takings < 0) throw new Error("it costs more than the level can ever pay");
  return base;
}
