// How orders, rules, names and figures are put into words.

/** @typedef {import("./data/recording.js").Recording} Recording */

export const ORDERS = /** @type {const} */ ({
  march: { words: "Marching", colour: "blue" },
  break: { words: "Breaking through", colour: "orange" },
  attack: { words: "Attacking", colour: "purple" },
  move: { words: "Moving", colour: "sky" },
  planning: { words: "Waiting for its plan", colour: "faint" },
  noWay: { words: "Holding: it has no way", colour: "faint" },
  hold: { words: "Holding", colour: "faint" },
  idle: { words: "Idle", colour: "faint" },
  follow: { words: "Following", colour: "sky" },
  aid: { words: "Aiding", colour: "green" },
});

export const STANCES = { holdGround: "It holds its ground: it strikes what is in reach, and never chases.", holdFire: "It holds its fire: it strikes no unit unless it is told to." };

/** @typedef {typeof ORDERS[keyof typeof ORDERS]["colour"]} Colour */

/** @type {Record<string, string>} Cases that the page tells apart, beyond the library's rules. */
export const FINER_RULES = {
  InReach: "its goal is in reach, or nearly",
  IdleHands: "the crowd holds it up, so it strikes what is beside it",
  Shunned: "the quicker way passes a place where units have been stuck, baited or shut out",
  QueueOrShunned: "the quicker way has a longer queue, or passes a place where units have been stuck, baited or shut out",
  Outdated: "the other way was not quicker at the prices that its field was last built with",
  NoGoal: "it has nothing left to go for",
  Awaited: "its field has no way from here yet",
};

/** @param {number} value */
export function figure(value) {
  return value === Infinity ? "∞" : value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
}

/** @param {number} seconds */
export function inSeconds(seconds) {
  return `${seconds.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 })}\u00a0s`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number[]} cell */
export function cellName([x, y]) {
  return `[${x},\u00a0${y}]`;
}

/**
 * The one name of a unit or a structure, wherever the page speaks of it. A structure goes by its first cell.
 * @param {Pick<Recording, "legend">} recording
 * @param {import("./data/lives.js").Who | import("./data/ledger.js").Piece} it
 */
export function nameOf({ legend }, it) {
  return "id" in it ? `${it.isGuard ? "guard" : "unit"} ${it.id}` : `the ${legend[it.kind].role} at ${cellName(it.cells[0])}`;
}

/** @param {string} words */
export function capitalised(words) {
  return words[0].toUpperCase() + words.slice(1);
}
