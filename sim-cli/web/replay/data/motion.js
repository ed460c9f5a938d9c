// The units at any tick, from the frames on either side of it.

import { lastUpTo, latest, Reader, remembered } from "./reel.js";

/**
 * Columns, by rising unit number. A target above 0 is a piece, and below it a unit, each from 1.
 * @typedef {object} Crowd
 * @property {number} tick That of the frame.
 * @property {number[]} ids
 * @property {Float32Array} x
 * @property {Float32Array} y
 * @property {Float32Array} state
 * @property {Float32Array} health
 * @property {Float32Array} target
 * @property {Float32Array} profile
 * @property {Float32Array} field The one that it reads, from 1.
 * @property {Float32Array} square See `squareOf`.
 */

/** A state has four bits of order, four of motive, and these flags. */
export const STRIKING = 1 << 8;
export const GUARD = 1 << 9;
export const MAKING_WAY = 1 << 10;
export const COMMITTED = 1 << 11;
export const ON_LINK = 1 << 12;
export const AIDING = 1 << 13;
const ORDER_NAMES = /** @type {const} */ (["march", "break", "attack", "move", "planning", "noWay", "hold", "idle", "follow", "aid"]);
const MOTIVE_NAMES = /** @type {const} */ (["plan", "commanded", "enemy", "hittingBack", "idleHands", "task", "noise", "waiting", "aid"]);

const COLUMNS = /** @type {const} */ (["x", "y", "state", "health", "target", "profile", "field", "square"]);

/** A unit's square is less than this many cells from its centre, each way. */
const SQUARE_REACH = 64;

/** @param {number} state */
export function orderOf(state) {
  return ORDER_NAMES[state & 15];
}

/** @param {number} state */
export function motiveOf(state) {
  return MOTIVE_NAMES[(state >> 4) & 15];
}

/**
 * Whether it has set its plan aside, for an enemy or a hurt friend.
 * @param {number} state
 */
export function isDiverted(state) {
  return ["enemy", "hittingBack", "aid"].includes(motiveOf(state));
}

/**
 * The square that a unit plans from. The crowd must be a frame, and not a glide between two.
 * @param {Crowd} frame
 * @param {number} row
 * @returns {[number, number]}
 */
export function squareOf({ x, y, square }, row) {
  const [across, down] = [square[row] % (2 * SQUARE_REACH), Math.floor(square[row] / (2 * SQUARE_REACH))];
  return [Math.floor(x[row]) + across - SQUARE_REACH, Math.floor(y[row]) + down - SQUARE_REACH];
}

/**
 * A unit's row, or -1.
 * @param {Crowd} crowd
 * @param {number} id
 */
export function rowOf({ ids }, id) {
  const row = lastUpTo(ids.length, (index) => ids[index], id);
  return ids[row] === id ? row : -1;
}

/**
 * @param {Crowd} crowd
 * @param {number} row
 * @returns {import("./lives.js").Who}
 */
export function whoIs({ ids, profile, state }, row) {
  return { id: ids[row], profile: profile[row], isGuard: (state[row] & GUARD) !== 0 };
}

/**
 * For each of `ids`, its row in `others`, or -1.
 * @param {number[]} ids
 * @param {number[]} others
 */
function matchRows(ids, others) {
  let row = 0;
  return ids.map((id) => {
    while (others[row] < id) row++;
    return others[row] === id ? row : -1;
  });
}

/**
 * @param {import("./reel.js").Take} take
 * @param {Crowd | null} before
 * @param {number} parts
 */
function readFrame({ tick, bytes }, before, parts) {
  const reader = new Reader(bytes);
  let id = 0;
  const ids = reader.list(() => (id += reader.number()));
  const rows = matchRows(ids, before?.ids ?? []);
  const [x, y, state, health, target, profile, field, square] = COLUMNS.map((name, column) => {
    const [values, earlier, scale] = [new Float32Array(ids.length), before?.[name], column < 2 ? parts : 1];
    for (let row = 0; row < ids.length; row++) {
      values[row] = reader.signed() / scale + (earlier && rows[row] >= 0 ? earlier[rows[row]] : 0);
    }
    return values;
  });
  return { tick, ids, x, y, state, health, target, profile, field, square };
}

export class Motion {
  /**
   * @param {import("./reel.js").Take[]} takes
   * @param {number} parts
   * @param {number} keyFrames
   */
  constructor(takes, parts, keyFrames) {
    this.takes = takes;
    /** @type {(index: number) => Crowd} */
    this.frame = remembered(keyFrames + 2, (index) =>
      readFrame(takes[index], index % keyFrames ? this.frame(index - 1) : null, parts),
    );
  }

  /**
   * The last frame by this tick.
   * @param {number} tick
   */
  frameAt(tick) {
    return this.frame(Math.max(0, latest(this.takes, tick)));
  }

  /**
   * @param {number} tick
   * @returns {Crowd}
   */
  at(tick) {
    const index = Math.max(0, latest(this.takes, tick));
    const [from, start, end] = [this.frame(index), this.takes[index].tick, this.takes[index + 1]?.tick];
    if (end === undefined || tick <= start) return from;
    const [to, share] = [this.frame(index + 1), (tick - start) / (end - start)];
    const [x, y, rows] = [from.x.slice(), from.y.slice(), matchRows(from.ids, to.ids)];
    for (let row = 0; row < rows.length; row++) {
      if (rows[row] < 0) continue;
      x[row] += (to.x[rows[row]] - x[row]) * share;
      y[row] += (to.y[rows[row]] - y[row]) * share;
    }
    return { ...from, x, y };
  }
}
