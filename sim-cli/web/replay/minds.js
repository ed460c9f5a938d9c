// One unit's own plan, rivals and reason in one frame, worked out when it is asked for.

import { stateOf } from "./data/ledger.js";
import { COMMITTED, isDiverted, motiveOf, orderOf, squareOf, STRIKING } from "./data/motion.js";
import { Openings } from "./why/openings.js";
import { firstBreak } from "./why/plan.js";
import { decidingRule } from "./why/rule.js";
import { Survey } from "./why/survey.js";

/** @typedef {import("./why/plan.js").Plan} Plan */
/** @typedef {import("./why/survey.js").Way} Way */
/** @typedef {import("./data/ledger.js").Piece} Piece */
/** @typedef {import("./data/recording.js").Recording} Recording */
/**
 * @typedef {object} Mind
 * @property {import("./data/notes.js").Note} note
 * @property {import("./data/fields.js").Leaf} [leaf] The field that it reads.
 * @property {Way[]} ways Its plan, and then the rivals, quickest first. None if it has no plan.
 * @property {string} [rule] Empty if it follows no plan. `undefined` if it reads no field, or rivals were not asked for.
 */

/**
 * @param {Recording} recording
 * @param {import("./data/motion.js").Crowd} frame
 * @param {number} row
 * @param {boolean} withRivals They cost a search of the map.
 * @returns {Mind}
 */
export function mindOf(recording, frame, row, withRivals) {
  const { tick } = frame;
  const note = recording.notes.of(frame.ids[row], tick);
  const leaf = recording.fields.at(frame.field[row] - 1, tick);
  if (!leaf) return { note, ways: [] };
  const [state, [x, y]] = [frame.state[row], squareOf(frame, row)];
  const [start, order, motive] = [y * leaf.width + x, orderOf(state), motiveOf(state)];
  // A unit that walks a route, or keeps its place, reads no field meanwhile.
  if (!isDiverted(state) && ["move", "follow", "hold"].includes(order)) return { note, leaf, ways: [], rule: "" };
  // What it strikes in a fight is no part of the plan that it goes back to afterwards.
  const aimedAt = isDiverted(state) ? undefined : recording.ledger.pieces[frame.target[row] - 1];
  const target = aimedAt && tick < aimedAt.gone ? aimedAt : undefined;
  const survey = new Survey(recording, leaf, tick, state & COMMITTED ? target : undefined);
  const squares = leaf.descend(start);
  const own = survey.along(squares);
  const openings = withRivals ? new Openings(survey, start) : undefined;
  if (target && order === "attack" && (state & STRIKING || own?.prize !== target || firstBreak(own))) {
    const approach = state & STRIKING ? undefined : openings?.openWay(target);
    return { note, leaf, ways: [approach ?? { ...standStill([x, y]), prize: target }], rule: "InReach" };
  }
  const kept = target && order === "break" && (!own || firstBreak(own) !== target) ? wayThrough(survey, openings, target, [x, y], squares) : undefined;
  const plan = kept ?? own;
  if (!plan) return { note, leaf, ways: [], rule: order === "noWay" ? "NoWay" : leaf.ends.size ? "Awaited" : "NoGoal" };
  if (target && state & STRIKING) plan.legs = brokenFirst(plan.legs);
  if (!openings) return { note, leaf, ways: [plan] };
  const rivals = openings.rivalsOf(plan);
  // The field's own way may be on the same front, and is then the rival that matters most.
  if (kept && own && rivals.every((rival) => firstBreak(rival) !== firstBreak(own))) rivals.push(own);
  const ways = [plan, ...rivals.sort((a, b) => a.eta - b.eta)];
  const rule = motive === "idleHands" ? "IdleHands" : decidingRule(recording, leaf, ways, kept !== undefined, (state & COMMITTED) !== 0);
  return { note, leaf, ways, rule };
}

/**
 * @param {import("./why/plan.js").Point} point
 * @returns {Way}
 */
function standStill(point) {
  return { points: [point], legs: [], eta: 0, toll: 0, fire: 0, futility: 0, repair: 0, handicap: 0, lessons: [] };
}

/**
 * The way of a unit that breaks a structure which its field would not begin with.
 * @param {Survey} survey
 * @param {Openings | undefined} openings
 * @param {Piece} piece
 * @param {import("./why/plan.js").Point} point
 * @param {number[]} squares Those of the field's own way.
 * @returns {Way}
 */
function wayThrough(survey, openings, piece, point, squares) {
  const standing = survey.standingOf(piece);
  const known = standing && (openings?.through(standing) ?? survey.along(squares, standing));
  if (known) return known;
  // It was built after the leaf was taken, so only the ledger knows how long it will stand.
  const [rest, { crew, capacity, left }] = [survey.along(squares) ?? standStill(point), stateOf(piece, survey.tick)];
  const leg = { seconds: left ?? Infinity, strike: { crew, capacity, cell: piece.cells[0] }, piece };
  return { ...rest, legs: [leg, ...rest.legs], eta: rest.eta + leg.seconds };
}

/**
 * A plan is timed from beside each structure. For a unit that strikes the first from where it stands,
 * the walk there comes after the break.
 * @param {import("./why/plan.js").Leg[]} legs
 */
function brokenFirst(legs) {
  const isWalk = (/** @type {import("./why/plan.js").Leg | undefined} */ leg) => leg && !leg.piece && !leg.crossing;
  const [walk, strike, ...rest] = legs;
  if (!isWalk(walk) || !strike?.strike) return legs;
  return [strike, { seconds: walk.seconds + (isWalk(rest[0]) ? (rest.shift()?.seconds ?? 0) : 0) }, ...rest];
}
