// The attackers' fields, sampled on a lattice.

import { latest, Reader, remembered } from "./reel.js";

/**
 * @typedef {object} Field
 * @property {number} tick
 * @property {number} profile
 * @property {Uint8Array} headings In sixteenths of a turn, from 1; or 0 where there is no way.
 * @property {Float32Array} seconds
 */

export class Fields {
  /**
   * @param {import("./reel.js").Take[]} takes
   * @param {number} columns
   * @param {number} rows
   */
  constructor(takes, columns, rows) {
    this.takes = takes;
    this.columns = columns;
    this.rows = rows;
    this.moment = remembered(2, (index) => {
      const reader = new Reader(takes[index].bytes);
      return reader.list(() => {
        const profile = reader.number();
        const headings = reader.bytes.subarray(reader.at, (reader.at += columns * rows));
        let fifths = 0;
        const seconds = Float32Array.from(headings, (heading) => (heading ? (fifths += reader.signed()) / 5 : NaN));
        return { tick: takes[index].tick, profile, headings, seconds };
      });
    });
  }

  /**
   * @param {number} tick
   * @returns {Field[]}
   */
  at(tick) {
    return this.takes.length ? this.moment(Math.max(0, latest(this.takes, tick))) : [];
  }
}
