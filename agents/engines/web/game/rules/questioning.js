// What a unit or a piece has to say for itself.

import { sortOf } from "breachwork";
import { inSeconds } from "../replay.js";
import { TOWER, TROOPS } from "./catalogue.js";
import { centreOf, keyOf } from "./land.js";

/** @typedef {import("./field.js").Field} Field */
/** @typedef {import("breachwork").Plan} Plan */
/** @typedef {NonNullable<ReturnType<typeof questionUnit>>} Testimony */
/** @typedef {NonNullable<ReturnType<typeof surveyPiece>>} Survey */

/** @type {Partial<Record<import("breachwork").Task["kind"], string>>} */
const TASKS = { attackMove: "advances", move: "runs, and fights nothing", patrol: "patrols", hold: "stands fast" };

/**
 * @param {Field} field
 * @param {bigint | null | undefined} id
 */
function nameOf(field, id) {
  if (id === field.keep) return "keep";
  const name = id && (sortOf(id) === "unit" ? TROOPS[field.troops.get(id) ?? -1] : field.builtById.get(id)?.piece)?.name;
  return name || "target";
}

/** @param {string} noun */
function one(noun) {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/**
 * The opening in a wall that a way passes through, if any.
 * @param {Field} field
 * @param {import("breachwork").Cell[]} cells
 */
function openingOn({ built, breaches }, cells) {
  const isBuilt = (/** @type {number} */ x, /** @type {number} */ y) => built.has(keyOf([x, y]));
  if (cells.some((cell) => breaches.has(keyOf(cell)))) return "a breach";
  if (cells.some((cell) => built.get(keyOf(cell))?.isOpen)) return "an open door";
  return cells.some(([x, y]) => (isBuilt(x - 1, y) && isBuilt(x + 1, y)) || (isBuilt(x, y - 1) && isBuilt(x, y + 1))) ? "a gap" : "";
}

/**
 * A plan as something to do: "break a palisade".
 * @param {Field} field
 * @param {Plan} plan
 * @param {boolean} hasWall Whether another plan breaks something, which this one may go round or slip through.
 */
function wayOf(field, { legs, cells }, hasWall) {
  const broken = legs.flatMap((leg) => (leg.action === "break" ? [nameOf(field, leg.structure)] : []));
  const more = broken.length > 1 ? ` and ${broken.length - 1} more` : "";
  const deeds = [legs.some(({ action }) => action === "link") && "climb a ladder", broken.length > 0 && `break ${one(broken[0])}${more}`];
  const walk = hasWall && !field.horde.sees(centreOf(cells[0]), centreOf(cells[cells.length - 1])) ? "go round" : "make for the keep";
  const opening = hasWall && openingOn(field, cells);
  return deeds.filter(Boolean).join(" and ") || (opening ? `use ${opening}` : walk);
}

/**
 * @param {Field} field
 * @param {import("breachwork").Reasons} reasons
 * @param {string[]} ways The plan and its rivals, in words.
 * @param {boolean} isGuard
 */
function sentenceOf(field, { motive, task, order, choice, explanation, text }, [way, ...others], isGuard) {
  const target = "target" in order ? nameOf(field, order.target) : "";
  if (choice) return `It goes for ${one(nameOf(field, choice.target))}, because ${text.split("; ")[0].replace("its enemy", "that")}.`;
  if (motive === "idleHands") return `The crowd holds it up, so it hacks at the ${target} beside it.`;
  if (task) return `It ${TASKS[task.kind]}, because you told it to.`;
  if (isGuard) return "It keeps watch, because no enemy is in reach.";
  if (!explanation?.plan) return `It waits, because ${text}.`;
  const { plan, rivals, rule } = explanation;
  if (target === "keep" && !plan.legs.length) return "It has reached the keep, and strikes it.";
  if (rule === "onlyWay") return `It will ${way}, because it sees no other way.`;
  // The most telling rival is of another kind, and not through a tower, which can mostly be walked round.
  const rank = rule === "quickest" ? Math.max(0, others.findIndex((words) => words !== way && !words.includes(TOWER.name))) : 0;
  const other = others[rank] === way ? "do so elsewhere" : others[rank];
  if (rule === "quickest") return `It will ${way}, because that takes ${inSeconds(plan.eta)}, and to ${other} takes ${inSeconds(rivals[rank].eta)}.`;
  return `It will ${way}, and not ${other}, because ${explanation.text.split("; ")[0]}.`;
}

/**
 * @param {Field} field
 * @param {bigint} id
 */
export function questionUnit(field, id) {
  const troop = field.troops.get(id);
  if (troop === undefined) return undefined;
  const reasons = field.horde.why(id);
  const passage = field.horde.unit(id)?.passage;
  // A climber has no plan until it is down, so it is asked as if it were.
  if (passage) reasons.explanation = field.horde.explain({ profile: field.profiles[troop], from: passage.to.map(Math.floor) });
  const { plan, rivals = [], setbacks = [] } = reasons.explanation ?? {};
  const plans = plan ? [plan, ...rivals] : [];
  const ways = plans.map((it) => wayOf(field, it, plans.some(({ isOpen }) => !isOpen)));
  return {
    id,
    troop,
    health: field.horde.health(id),
    sentence: (passage ? "It is on a ladder. " : "") + sentenceOf(field, reasons, ways, Boolean(TROOPS[troop].symbol)),
    plans,
    ways,
    tollCause: setbacks.some(({ cause }) => cause === "shut" || cause === "juggled") ? "queues and shut doors" : "queues",
    legs: (plan?.legs ?? []).map((leg) => {
      const words = { walk: TROOPS[troop].profile.flying ? "Fly" : "Walk", wait: "Wait for the way to open", link: "Climb the ladder" };
      const crew = leg.action === "break" && leg.crew > 1 ? `, in a crew of\u00a0${leg.crew}` : "";
      return { words: leg.action === "break" ? `Break the ${nameOf(field, leg.structure)}${crew}` : words[leg.action], seconds: leg.seconds };
    }),
    lessons: setbacks.slice(0, 3).map(({ structure, place, predicate }) => ({ place, words: `The ${structure ? nameOf(field, structure) : "way"} ${predicate}.` })),
  };
}

/**
 * @param {Field} field
 * @param {import("breachwork").Cell} cell
 */
export function surveyPiece(field, cell) {
  const built = field.built.get(keyOf(cell));
  return built && { ...built, front: field.horde.fronts().find(({ structures }) => structures.includes(built.id)) };
}

/**
 * Where some guards have been sent: each different list of points, in order, and where its group is now.
 * @param {Field} field
 * @param {bigint[]} squad
 */
export function marchesOf(field, squad) {
  /** @type {Map<string, import("breachwork").Point[]>} */
  const marches = new Map();
  for (const { task, queuedTasks, position } of squad.flatMap((id) => field.horde.unit(id) ?? [])) {
    const points = [task, ...queuedTasks].flatMap((it) => (it && "to" in it ? [it.to] : []));
    if (points.length && !marches.has(`${points}`)) marches.set(`${points}`, [position, ...points]);
  }
  return [...marches.values()];
}
