// A unit in words: what it does and why, or else when it comes or how it ended.

import { AIDING, isDiverted, MAKING_WAY, motiveOf, ON_LINK, orderOf, rowOf, STRIKING, whoIs } from "../data/motion.js";
import { make, swatch } from "../elements.js";
import { css } from "../theme.js";
import { capitalised, cellName, figure, FINER_RULES, inSeconds, nameOf, ORDERS, STANCES } from "../wording.js";
import { actionButton, fullLinkTo, goToButton, killsSoFar, linkTo } from "./parts.js";
import { lessonLines, planTable, rivalsTable } from "./plans.js";

/** @typedef {import("../player.js").Scene} Scene */
/** @typedef {import("../minds.js").Mind} Mind */
/** @typedef {import("../data/recording.js").Recording} Recording */
/** @typedef {import("./parts.js").Panel} Panel */

/**
 * @param {Recording} recording
 * @param {import("../data/lives.js").Who} who
 * @param {string | false} [more]
 */
function unitTitle(recording, who, more) {
  const group = recording.lives.byId.get(who.id)?.group;
  const facts = [recording.profiles[who.profile].name, group && `of ${group}`, more];
  return [`${capitalised(nameOf(recording, who))} `, make("span.faint", facts.filter(Boolean).join(", "))];
}

/**
 * For a unit that is not on the map at this time.
 * @param {Scene} scene
 * @param {number} id
 * @returns {Panel}
 */
export function absentPanel({ recording, tick }, id) {
  const life = recording.lives.byId.get(id);
  const when = (/** @type {number} */ at) => inSeconds(at / recording.tickRate);
  if (!life) return { title: [`Unit ${id}`], actions: [], details: [make("p.faint", "This replay does not show it.")] };
  const { born, exit } = life;
  const title = unitTitle(recording, life);
  if (tick < born) return { title, actions: [goToButton(recording, born)], details: [make("p", `It appears at ${when(born)}.`)] };
  if (!exit || tick < exit.tick) return { title, actions: [], details: [make("p.faint", "It is not recorded at this time.")] };
  const where = cellName(exit.point.map(Math.floor));
  const words = exit.killer ? [`It died at ${when(exit.tick)} on ${where}, killed by `, fullLinkTo(recording, exit.killer), "."] : [`It reached a core at ${when(exit.tick)}, and left the map.`];
  return { title, actions: [goToButton(recording, Math.max(born, exit.tick - recording.tickRate))], details: [make("p", ...words), killsSoFar(recording, id, tick)] };
}

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {Mind} mind
 * @param {boolean} isFollowed
 * @returns {Panel}
 */
export function unitPanel(scene, row, mind, isFollowed) {
  const { recording, crowd, theme, tick } = scene;
  const [who, state, health, { note }] = [whoIs(crowd, row), crowd.state[row], crowd.health[row], mind];
  const order = ORDERS[orderOf(state)];
  const isWaiting = motiveOf(state) === "waiting" && order === ORDERS.idle;
  return {
    title: unitTitle(recording, who, health > 0 && health < 100 && `${health}% health`),
    actions: [actionButton(isFollowed ? "Stop following" : "Follow", "follow", 1)],
    details: [
      make("p.doing", swatch("disc", css(theme[order.colour])), make("b", isWaiting ? "Waiting" : order.words), ...targetWords(scene, row), (state & ON_LINK) !== 0 && ", over a link"),
      note.guardState && make("p", make("b", "State: "), note.guardState.split(":")[0]),
      (state & MAKING_WAY) !== 0 && make("p", make("b", "Making way"), " for ", note.friend ? linkTo(recording, note.friend) : "a friend", "."),
      note.wastedSeconds !== undefined && make("p", `It has given up chasing, as ${figure(note.wastedSeconds)}\u00a0s of it brought nothing.`),
      ...reasoning(scene, row, mind),
      killsSoFar(recording, who.id, tick),
    ],
  };
}

/**
 * @param {Scene} scene
 * @param {number} row
 */
function targetWords({ recording, crowd }, row) {
  const code = crowd.target[row];
  const other = code < 0 ? rowOf(crowd, -code - 1) : -1;
  const target = other >= 0 ? whoIs(crowd, other) : code < 0 ? recording.lives.byId.get(-code - 1) : recording.ledger.pieces[code - 1];
  const state = crowd.state[row];
  const verb = state & STRIKING ? ": striking " : state & AIDING || orderOf(state) === "follow" ? " " : ": closing on ";
  return code ? [verb, target ? linkTo(recording, target) : "one that the replay does not show"] : [];
}

/** @param {...import("../elements.js").Child} words */
function whyLine(...words) {
  return make("p.why", make("b", "Why: "), ...words, ".");
}

/**
 * @param {Recording} recording
 * @param {import("../data/notes.js").Note} note
 * @param {boolean} isHittingBack
 */
function fightWords(recording, { choice }, isHittingBack) {
  if (!choice?.enemy) return [isHittingBack ? "it hits back at what hurt it" : "it has seen an enemy, and goes after it"];
  const { enemy, dps, seconds, isPressing } = choice;
  const danger = dps ? `deals ${figure(dps)} a second${isPressing ? ", has it under fire," : ""}` : "is harmless";
  const kill = seconds < Infinity ? `takes ${inSeconds(seconds)} to reach and kill` : "cannot be killed";
  return [isHittingBack ? "it hits back at " : "it fights ", linkTo(recording, enemy), `, which ${danger} and ${kill}`];
}

/**
 * Why it does what it does, if that is for more than its plan.
 * @param {Recording} recording
 * @param {number} state
 * @param {import("../data/notes.js").Note} note
 */
function motiveWords(recording, state, note) {
  const heard = note.task?.to ? ` at ${cellName(note.task.to.map(Math.floor))}` : "";
  return {
    plan: undefined,
    idleHands: undefined,
    commanded: [note.guardState ? note.guardState.split(": ").at(-1) : "the game gives its orders"],
    enemy: fightWords(recording, note, false),
    hittingBack: fightWords(recording, note, true),
    task: ["it does as it was told"],
    noise: [`it heard a noise or a friend's alarm${heard}, and goes to look`],
    waiting: [orderOf(state) === "idle" ? "it waits for an enemy, a noise or an order" : "it keeps near the place where it waits"],
    aid: ["it tends to the friend in sight that is worst hurt"],
  }[motiveOf(state)];
}

/**
 * @param {Recording} recording
 * @param {number} state
 * @param {import("../data/notes.js").Note} note
 */
function taskLines(recording, state, { task, place, stance }) {
  const aim = task?.subject ? linkTo(recording, task.subject) : task?.to && cellName(task.to.map(Math.floor));
  return [
    task && motiveOf(state) !== "noise" && make("p.task", make("b", "Task: "), task.words, aim && " ", aim, task.queued > 0 && `, and ${task.queued} more after it`, "."),
    place && make("p", make("b", "Its place: "), `${cellName(place.map(Math.floor))}.`),
    stance && make("p.faint", STANCES[stance]),
  ];
}

/**
 * The reason comes first, so that it is in view on a small screen.
 * @param {Scene} scene
 * @param {number} row
 * @param {Mind} mind
 */
function reasoning(scene, row, { note, leaf, ways, rule }) {
  const { recording, crowd } = scene;
  const state = crowd.state[row];
  const motive = motiveWords(recording, state, note);
  const reason = rule && (recording.rules[rule] ?? FINER_RULES[rule]);
  const idleness = orderOf(state) === "idle" ? FINER_RULES.NoGoal : orderOf(state) === "noWay" ? recording.rules.NoWay : "its own field is still being worked out";
  const why = motive ?? [crowd.field[row] ? reason : idleness];
  return [
    why[0] && whyLine(...why),
    ...taskLines(recording, state, note),
    !leaf && crowd.field[row] > 0 && make("p.faint", "The file had no room for the field that it reads."),
    leaf && ways[0] && planTable(recording, ways[0], leaf, isDiverted(state) ? "Its plan, afterwards" : "Its plan"),
    leaf && ways.length > 1 && rivalsTable(scene, ways, leaf),
    motive && reason && make("p", make("b", ways[0] ? "Why that plan: " : "It has no plan: "), `${reason}.`),
    leaf && rule === undefined && make("p.faint", "The map is large, so its rivals and its reason are shown while paused."),
    ...lessonLines(recording, ways),
    leaf && ways[0] && make("p", make("small", `From where it stands now, with crews and queues as they were at ${inSeconds(leaf.tick / recording.tickRate)}.`)),
  ];
}
