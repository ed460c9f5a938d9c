// The game runs here, off the page's thread, so the page answers at once however long a tick takes.
// The page asks for one frame at a time, and gets one answer.

import { load } from "breachwork";
import { TICK_RATE } from "./rules/combat.js";
import { symbolOf } from "./rules/field.js";
import { forecast, mainTroop, waysIn } from "./rules/forecast.js";
import { keyOf } from "./rules/land.js";
import { marchesOf, questionUnit, surveyPiece } from "./rules/questioning.js";
import { Siege } from "./rules/siege.js";

/**
 * What the page wants to know, besides where everything is.
 * @typedef {object} Questions
 * @property {bigint | import("breachwork").Cell} [chosen] A unit, or a piece's cell.
 * @property {import("./rules/works.js").Draft} [draft]
 * @property {bigint[]} squad
 * @property {string[]} overlays
 * @property {import("breachwork").Bounds} area What is in view.
 */
/**
 * @typedef {object} Request
 * @property {{base: import("./rules/base.js").Base, headStart?: number}} [start] A new game, and the seconds for which it has been under way.
 * @property {import("./rules/siege.js").Act[]} acts
 * @property {number} seconds
 * @property {number} budgetMs The most to spend on ticks. Past it the game slows down, and owes nothing.
 * @property {Questions} questions
 */
/** @typedef {ReturnType<typeof answer>} Frame */

/** How long an answer stands while its question stays the same. */
const ANSWER_MS = 400;

/** Over how many ticks their time is averaged. */
const TIMED_TICKS = 60;

const loading = load();
/** @type {Siege} */
let siege;
let ticksDue = 0;
/** @type {number[]} */
let tickTimes = [];
/** @type {Map<string, {question: string, time: number, value: any}>} */
const answers = new Map();

/**
 * Works something out, unless it was lately and for the same question.
 * @template T
 * @param {string} name
 * @param {unknown} question
 * @param {() => T} work
 * @returns {T}
 */
function lately(name, question, work) {
  const asked = JSON.stringify(question, (_, value) => (typeof value === "bigint" ? `${value}` : value));
  const known = answers.get(name);
  if (known?.question === asked && performance.now() - known.time < ANSWER_MS) return known.value;
  const value = work();
  answers.set(name, { question: asked, time: performance.now(), value });
  return value;
}

/**
 * Returns whether it kept up.
 * @param {number} seconds
 * @param {number} budgetMs
 */
function advance(seconds, budgetMs) {
  const start = performance.now();
  for (ticksDue += seconds * TICK_RATE; ticksDue >= 1; ticksDue--) {
    const before = performance.now();
    if (before - start > budgetMs) {
      ticksDue = 0;
      return false;
    }
    siege.tick();
    tickTimes.push(performance.now() - before);
  }
  return true;
}

/** @param {Questions} questions */
function insights({ chosen, draft, squad, overlays, area }) {
  const { field } = siege;
  const troop = (typeof chosen === "bigint" ? field.troops.get(chosen) : undefined) ?? mainTroop(siege);
  return {
    testimony: typeof chosen === "bigint" ? lately("unit", chosen, () => questionUnit(field, chosen)) : undefined,
    survey: typeof chosen === "object" ? surveyPiece(field, chosen) : undefined,
    marches: lately("marches", squad, () => marchesOf(field, squad)),
    forecast: draft && lately("draft", draft, () => forecast(siege, draft)),
    ways: siege.phase === "building" ? lately("ways", 0, () => waysIn(siege)) : [],
    flow: overlays.includes("flow") ? lately("flow", troop, () => ({ troop, ...field.horde.arrows(field.profiles[troop], area) })) : undefined,
    fronts: overlays.includes("fronts") ? lately("fronts", 0, () => field.horde.fronts()) : undefined,
    queues: overlays.includes("queues") ? lately("queues", 0, () => field.horde.queues(area)) : undefined,
  };
}

/**
 * @param {import("breachwork").HordeClass} Horde
 * @param {Request} request
 */
function answer(Horde, { start, acts, seconds, budgetMs, questions }) {
  if (start) {
    siege?.field.horde.free();
    [siege, tickTimes] = [new Siege(Horde, start.base), []];
    if (start.headStart !== undefined) siege.act({ kind: "send" });
    while (siege.phase === "siege" && siege.time() < (start.headStart ?? 0)) siege.tick();
    siege.field.effects.length = 0;
  }
  if (start || acts.length) answers.clear();
  const refusals = acts.map((act) => siege.act(act));
  const isKeepingUp = advance(seconds, budgetMs);
  tickTimes = tickTimes.slice(-TIMED_TICKS);
  const { field, works } = siege;
  const { horde } = field;
  const pieces = [...works.plan.values()].map(([planned, x, y]) => {
    const built = field.built.get(keyOf([x, y]));
    return { x, y, symbol: built ? symbolOf(built) : planned, share: built ? built.health / built.piece.health : 0 };
  });
  return {
    phase: siege.phase,
    time: siege.time(),
    wave: siege.wave(),
    isLull: siege.isLull(),
    reached: siege.reached,
    gold: works.gold,
    keep: field.keepHealth,
    attackers: field.attackers,
    canUndo: works.history.length > 0,
    base: acts.some(({ kind }) => kind !== "send" && kind !== "order") ? siege.base : undefined,
    refusal: refusals.findLast(Boolean),
    tickMs: tickTimes.reduce((sum, ms) => sum + ms, 0) / (tickTimes.length || 1),
    isKeepingUp,
    pieces,
    units: {
      ids: horde.ids(),
      positions: horde.positions(),
      facings: horde.facings(),
      healths: horde.healths(),
      troops: horde.profileIndices(),
      states: horde.states(),
    },
    effects: field.effects.splice(0),
    ...insights(questions),
  };
}

addEventListener("message", ({ data }) => {
  loading.then(({ Horde }) => postMessage(answer(Horde, data))).catch(reportError);
});
