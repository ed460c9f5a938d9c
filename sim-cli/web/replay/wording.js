// How orders, motives and figures are put into words.

/** By the low three bits of a unit's state. */
export const ORDERS = /** @type {const} */ ([
  { words: "Marching", colour: "blue" },
  { words: "Breaking through", colour: "orange" },
  { words: "Attacking", colour: "purple" },
  { words: "Moving", colour: "sky" },
  { words: "Waiting for its plan", colour: "faint" },
  { words: "Holding: it has no way", colour: "faint" },
  { words: "Holding", colour: "faint" },
  { words: "Idle", colour: "faint" },
]);

/** By the next three. */
export const MOTIVES = [
  "",
  "The game gives its orders.",
  "An enemy is in sight.",
  "It is hitting back.",
  "The crowd holds it up, so it strikes what is beside it.",
];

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
