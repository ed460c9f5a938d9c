// The units at any tick, from the frames on either side of it.

import { latest, Reader, remembered } from "./reel.js";

/**
 * Columns, by rising unit number. A target above 0 is a piece, and below it a unit, each from 1.
 * @typedef {object} Crowd
 * @property {number[]} ids
 * @property {Float32Array} x
 * @property {Float32Array} y
 * @property {Float32Array} state
 * @property {Float32Array} health
 * @property {Float32Array} target
 * @property {Float32Array} profile
 */

export const STRIKING = 64;
export const GUARD = 128;
export const MAKING_WAY = 256;
const COLUMNS = /** @type {const} */ (["x", "y", "state", "health", "target", "profile"]);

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
 * @param {Uint8Array} bytes
 * @param {Crowd | null} before
 * @param {number} parts
 */
function readFrame(bytes, before, parts) {
  const reader = new Reader(bytes);
  let id = 0;
  const ids = reader.list(() => (id += reader.number()));
  const rows = matchRows(ids, before?.ids ?? []);
  const [x, y, state, health, target, profile] = COLUMNS.map((name, column) => {
    const [values, earlier, scale] = [new Float32Array(ids.length), before?.[name], column < 2 ? parts : 1];
    for (let row = 0; row < ids.length; row++) {
      values[row] = reader.signed() / scale + (earlier && rows[row] >= 0 ? earlier[rows[row]] : 0);
    }
    return values;
  });
  return { ids, x, y, state, health, target, profile };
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
      readFrame(takes[index].bytes, index % keyFrames ? this.frame(index - 1) : null, parts),
    );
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
