// Bringing the horde onto the map.

import { troopIndex, TROOPS } from "./catalogue.js";
import { TICK_RATE } from "./combat.js";
import { entrances } from "./land.js";

/** @typedef {import("./field.js").Field} Field */

/** Each entrance lets a unit in this often, unless the wave is too large to be in by `LONGEST_ENTRY_TICKS`. */
const ENTRY_TICKS = 45;
const LONGEST_ENTRY_TICKS = 600;

/** The most that join or leave the sandbox in one tick. */
const SANDBOX_BATCH = 1000;

export const SANDBOX_TROOP = "raider";

/**
 * A point in a cell, a little off its middle, so that a crowd does not stand in ranks.
 * @param {import("breachwork").Cell} cell
 * @param {number} serial
 */
function pointIn([x, y], serial) {
  return [x + 0.35 + ((serial * 0.7548777) % 0.3), y + 0.35 + ((serial * 0.5698403) % 0.3)];
}

/** A level's waves, as a timetable. */
export class Waves {
  /** @param {import("./levels.js").Level} level */
  constructor(level) {
    this.cells = entrances(level, 0);
    this.sent = 0;
    this.timetable = level.waves.flatMap(({ time, troops }) => {
      const total = Object.values(troops).reduce((sum, count) => sum + count);
      const ticks = Math.min(LONGEST_ENTRY_TICKS, (ENTRY_TICKS * total) / this.cells.length);
      return Object.entries(troops).flatMap(([name, count]) =>
        Array.from({ length: count }, (_, place) => ({ tick: time * TICK_RATE + (ticks * place) / count, troop: troopIndex(name) })),
      );
    });
    this.timetable.sort((one, other) => one.tick - other.tick);
  }

  toCome() {
    return this.timetable.length - this.sent;
  }

  /** When the next unit comes in, or 0 if all have. */
  nextTick() {
    return this.timetable[this.sent]?.tick ?? 0;
  }

  /**
   * @param {Field} field
   * @param {number} tick
   */
  send(field, tick) {
    for (; this.timetable[this.sent]?.tick <= tick; this.sent++) {
      // A step of the golden ratio never picks neighbours in a row.
      const cell = this.cells[Math.floor(((this.sent * 0.618034) % 1) * this.cells.length)];
      field.enlist(this.timetable[this.sent].troop, pointIn(cell, this.sent));
    }
  }
}

/** The sandbox's horde, which is kept at one size. */
export class Flood {
  /**
   * @param {import("./levels.js").Level} level
   * @param {number} size
   */
  constructor(level, size) {
    this.cells = entrances(level, Infinity);
    this.size = size;
    this.sent = 0;
  }

  toCome() {
    return Infinity;
  }

  /** @param {Field} field */
  send(field) {
    const wanted = Math.min(this.size - field.attackers, SANDBOX_BATCH);
    for (let count = 0; count < wanted; count++, this.sent++) {
      // Newcomers go outside those who are there; replacements are strewn over the next thousand cells.
      const spread = wanted < SANDBOX_BATCH / 10 ? (this.sent * 619) % 1000 : 0;
      field.enlist(troopIndex(SANDBOX_TROOP), pointIn(this.cells[field.attackers + spread], this.sent));
    }
    if (wanted >= 0) return;
    const attackers = [...field.troops].filter(([, troop]) => !TROOPS[troop].symbol);
    for (const [id] of attackers.slice(Math.max(wanted, -SANDBOX_BATCH))) field.dismiss(id);
  }
}
