// The rule that decided between a plan and its rivals, from the figures that the panel shows.

/** @typedef {import("./survey.js").Way} Way */

/** Plans within this of each other are equally quick: fields round each step. */
const TIE_SECONDS = 0.01;

/**
 * Whether the rival loses only for its setbacks.
 * @param {Way} rival
 * @param {Way} plan
 */
function wouldWin(rival, plan) {
  const against = (/** @type {Way} */ way) => way.lessons.reduce((sum, it) => sum + Math.max(0, it.seconds), 0);
  return against(rival) > against(plan) && rival.eta - rival.repair + TIE_SECONDS < plan.eta - plan.repair;
}

/**
 * Which part of its toll weighs most against a quicker rival.
 * @param {Way} rival
 * @param {Way} plan
 * @param {import("../data/fields.js").Leaf} leaf
 */
function tollRule(rival, plan, leaf) {
  const [fire, futility] = [rival.fire - plan.fire, rival.futility - plan.futility];
  const ground = rival.toll - plan.toll - fire - futility;
  if (fire >= ground && fire >= futility) return "Caution";
  if (futility > ground || rival.lessons.some((it) => !it.piece)) return "Setback";
  return leaf.isFlank ? "Spread" : !leaf.hasQueues ? "Shunned" : leaf.shunsPlaces ? "QueueOrShunned" : "Queue";
}

/**
 * The name of one of the library's rules, or of one in wording.js that tells a case of it apart.
 * @param {import("../data/recording.js").Recording} recording
 * @param {import("../data/fields.js").Leaf} leaf
 * @param {Way[]} ways The plan, and then its rivals, quickest first.
 * @param {boolean} isKept Whether the unit breaks another structure than its field would.
 * @param {boolean} isCommitted
 */
export function decidingRule({ hysteresis, profiles }, leaf, [plan, ...rivals], isKept, isCommitted) {
  const [rival] = rivals;
  if (!rival) return "OnlyWay";
  const isGrudged = plan.lessons.some((it) => it.seconds < 0 && it.shared);
  if (!isKept && !isGrudged && rivals.some((it) => wouldWin(it, plan))) return "Setback";
  if (rival.eta + TIE_SECONDS >= plan.eta) return "Quickest";
  const saving = plan.eta + plan.toll - rival.eta - rival.toll;
  const isTooLittle = saving < Math.max((plan.eta + plan.toll) * (1 - hysteresis.ratio), hysteresis.margin);
  if (isKept) return isCommitted && isTooLittle ? "Hysteresis" : "AtHand";
  if (rival.handicap > plan.handicap) return "Raid";
  if (saving < 0) return tollRule(rival, plan, leaf);
  if (isGrudged) return "Grudge";
  if (profiles[leaf.profile].isReluctant) return "Reluctance";
  return isTooLittle ? "Hysteresis" : "Outdated";
}
