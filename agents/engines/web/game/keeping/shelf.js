// What the browser keeps between visits: a base for each level, the wins, and the last level played.

import { checkedBase, firstBase } from "../rules/base.js";

/** @typedef {import("../rules/levels.js").Level} Level */

const PREFIX = "breachwork.";

/**
 * Nothing, if the browser's settings forbid storage.
 * @param {string} key
 */
export function recall(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser took it.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {import("../rules/base.js").Base} base */
export function storeBase(base) {
  return remember(`base.${base.level}`, JSON.stringify(base));
}

/**
 * The player's base, or else the level's own, with what is wrong with the stored one.
 * @param {Level} level
 */
export function storedBase(level) {
  const text = recall(`base.${level.id}`);
  try {
    return { base: text === null ? firstBase(level) : checkedBase(JSON.parse(text)) };
  } catch (error) {
    return { base: firstBase(level), fault: error instanceof SyntaxError ? "it is damaged" : /** @type {Error} */ (error).message };
  }
}
