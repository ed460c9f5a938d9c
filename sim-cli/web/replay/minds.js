// Plans and rivals, as they were recorded at some moments of the run.

import { latest, Reader, remembered } from "./reel.js";

/** @typedef {import("./ledger.js").Point} Point */
/** @typedef {{seconds: number, isWait?: boolean, isLink?: boolean, strike?: {crew: number, capacity: number, cell: Point}}} Leg */
/** @typedef {{points: Point[], eta: number, toll: number, legs: Leg[]}} Plan */
/** @typedef {{id: number, profile: number, rule: number, friend: number, setbacks: string[], plans: Plan[]}} Speaker The first plan is its own. It makes way for `friend`, unless that is -1. */
/**
 * @typedef {object} Mind
 * @property {number} tick
 * @property {Point[]} route
 * @property {Plan | undefined} plan
 * @property {Speaker | undefined} speaker The unit itself, or the one most like it.
 */

/** In a plan's steps, the byte for a link. */
const JUMP = 127;

/**
 * @param {Reader} reader
 * @returns {Point}
 */
function readCell(reader) {
  return [reader.number(), reader.number()];
}

/**
 * @param {Reader} reader
 * @returns {Plan}
 */
function readPlan(reader) {
  let [x, y] = readCell(reader);
  const [eta, toll] = [reader.seconds(), reader.seconds()];
  /** @type {Point[]} */
  const points = [[x, y]];
  for (let byte = reader.byte(); byte; byte = reader.byte()) {
    if (byte === JUMP) {
      [x, y] = readCell(reader).map((it) => it - 1);
      points.push([x, y]);
      continue;
    }
    const [step, run] = [(byte - 1) % 9, Math.floor((byte - 1) / 9) + 1];
    points.push([(x += ((step % 3) - 1) * run), (y += (Math.floor(step / 3) - 1) * run)]);
  }
  const legs = reader.list(() => {
    const [seconds, crew] = [reader.seconds(), reader.number() - 3];
    return crew < 0 ? { seconds, isWait: crew === -2, isLink: crew === -1 } : { seconds, strike: { crew, capacity: reader.number(), cell: readCell(reader) } };
  });
  return { points, eta, toll, legs };
}

/**
 * The squares in which units are held up, and how badly.
 * @param {Reader} reader
 */
export function readCongestion(reader) {
  let square = 0;
  const side = reader.number();
  return { side, squares: reader.list(() => ({ square: (square += reader.signed()), lost: reader.number() / 4 })) };
}

/** @param {Reader} reader */
function readText(reader) {
  const length = reader.number();
  return new TextDecoder().decode(reader.bytes.subarray(reader.at, (reader.at += length)));
}

/** @param {Reader} reader */
function readIntent(reader) {
  const route = reader.list(() => /** @type {Point} */ (readCell(reader).map((eighths) => eighths / 8)));
  return { route, plan: reader.list(() => readPlan(reader)).at(0) };
}

/**
 * Passes over what `readIntent` reads. Decoding ten thousand plans would be seen as a stutter.
 * @param {Reader} reader
 */
function skipIntent(reader) {
  reader.skip(2 * reader.number());
  if (!reader.number()) return;
  reader.skip(4);
  reader.at = reader.bytes.indexOf(0, reader.at) + 1;
  for (let legs = reader.number(); legs > 0; legs--) {
    reader.skip(1);
    if (reader.number() > 2) reader.skip(3);
  }
}

/**
 * Finds where each unit's part of a moment starts. Only the one asked for is kept decoded.
 * @param {Uint8Array} bytes
 */
function readMoment(bytes) {
  const reader = new Reader(bytes);
  readCongestion(reader);
  /** @type {Map<number, number>} */
  const starts = new Map();
  let id = 0;
  reader.list(() => {
    starts.set((id += reader.number()), reader.at);
    skipIntent(reader);
  });
  const speakers = reader.list(() => {
    const [id, profile, rule, friend] = [reader.number(), reader.number(), reader.number(), reader.number() - 1];
    const setbacks = reader.list(() => readText(reader));
    return { id, profile, rule, friend, setbacks, plans: reader.list(() => readPlan(reader)) };
  });
  return { starts, speakers: speakers.filter((speaker) => speaker.plans.length) };
}

/** @param {Plan} plan */
export function strikesOf(plan) {
  return plan.legs.flatMap((leg) => leg.strike ?? []);
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/**
 * The speaker of the same profile that stands nearest, and begins by breaking nearest.
 * @param {Speaker[]} speakers
 * @param {number} profile
 * @param {Point} point
 * @param {Plan | undefined} plan
 */
function mostAlike(speakers, profile, point, plan) {
  const own = plan && strikesOf(plan).at(0);
  const unlikeness = (/** @type {Speaker} */ { plans: [theirs] }) => {
    const other = strikesOf(theirs).at(0);
    return apart(theirs.points[0], plan?.points[0] ?? point) + (own && other ? apart(own.cell, other.cell) : 0);
  };
  return speakers.filter((it) => it.profile === profile).sort((a, b) => unlikeness(a) - unlikeness(b)).at(0);
}

export class Minds {
  /** @param {import("./reel.js").Take[]} takes */
  constructor(takes) {
    this.takes = takes;
    this.moment = remembered(3, (index) => readMoment(takes[index].bytes));
  }

  /**
   * A unit's mind at the last moment recorded or, if it had nothing in mind yet, at the next.
   * @param {number} id
   * @param {number} profile
   * @param {Point} point
   * @param {number} tick
   */
  of(id, profile, point, tick) {
    const index = latest(this.takes, tick);
    const own = (/** @type {number} */ at) => this.takes[at] && this.moment(at).starts.has(id);
    const at = [index, index + 1].find(own) ?? index;
    if (!this.takes[at]) return undefined;
    const { starts, speakers } = this.moment(at);
    const start = starts.get(id);
    const intent = start === undefined ? undefined : readIntent(new Reader(this.takes[at].bytes, start));
    const hasNoPlan = intent && !intent.plan;
    const speaker = speakers.find((it) => it.id === id) ?? (hasNoPlan ? undefined : mostAlike(speakers, profile, point, intent?.plan));
    const plan = speaker?.id === id ? speaker.plans[0] : intent?.plan;
    return /** @type {Mind} */ ({ tick: this.takes[at].tick, route: intent?.route ?? [], plan, speaker });
  }
}
