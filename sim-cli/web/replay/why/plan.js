// A way to the goal, as it is drawn and listed.

/** @typedef {import("../data/ledger.js").Point} Point */
/** @typedef {{seconds: number, isWait?: boolean, crossing?: Point[], strike?: {crew: number, capacity: number, cell: Point}, piece?: import("../data/ledger.js").Piece}} Leg */
/** @typedef {{points: Point[], eta: number, toll: number, legs: Leg[]}} Plan */

/** @param {Plan} plan */
export function strikesOf(plan) {
  return plan.legs.flatMap((leg) => leg.strike ?? []);
}

/**
 * What it breaks first.
 * @param {Plan} plan
 */
export function firstBreak(plan) {
  return plan.legs.find((leg) => leg.strike)?.piece;
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
