// When each unit appeared, how it ended, and what the towers shot at.

import { latest, Reader } from "./reel.js";

/** @typedef {import("./ledger.js").Piece} Piece */
/** @typedef {import("./ledger.js").Point} Point */
/** @typedef {{id: number, profile: number, isGuard: boolean}} Who */
/** @typedef {{tick: number, who: Who, point: Point, killer: Who | Piece | undefined}} Exit With no killer, a core absorbed it. */
/** @typedef {Who & {born: number, group?: string, exit?: Exit}} Life */

/**
 * @param {Reader} reader
 * @returns {Who}
 */
export function readWho(reader) {
  const [id, kind] = [reader.number(), reader.number()];
  return { id, profile: kind >> 1, isGuard: (kind & 1) === 1 };
}

/**
 * @param {Reader} reader
 * @param {Piece[]} pieces
 * @returns {Who | Piece | undefined}
 */
export function readTarget(reader, pieces) {
  const code = reader.number();
  return code === 1 ? readWho(reader) : pieces[code - 2];
}

export class Lives {
  /**
   * @param {import("./reel.js").Take[]} takes
   * @param {Piece[]} pieces
   * @param {string[]} groups
   */
  constructor(takes, pieces, groups) {
    this.pieces = pieces;
    /** @type {Map<number, Life>} */
    this.byId = new Map();
    /** @type {Exit[]} */
    this.exits = [];
    /** @type {Map<number | Piece, {tick: number, who?: Who}[]>} By a tower, or by a unit's number. */
    this.kills = new Map();
    this.volleys = takes.map(({ tick, bytes }) => {
      const reader = new Reader(bytes);
      for (const life of reader.list(() => ({ ...readWho(reader), born: tick, group: groups[reader.number() - 1] }))) this.byId.set(life.id, life);
      for (const exit of reader.list(() => ({ tick: reader.number(), who: readWho(reader), point: reader.point(), killer: readTarget(reader, pieces) }))) {
        this.exits.push(exit);
        this.byId.set(exit.who.id, { born: exit.tick, ...exit.who, ...this.byId.get(exit.who.id), exit });
        this.credit(exit.killer, exit);
      }
      reader.list(() => this.credit(pieces[reader.number()], { tick }));
      return { tick, bytes: bytes.subarray(reader.at) };
    });
  }

  /**
   * @param {Who | Piece | undefined} killer
   * @param {{tick: number, who?: Who}} kill
   */
  credit(killer, kill) {
    if (!killer) return;
    const key = "id" in killer ? killer.id : killer;
    (this.kills.get(key) ?? this.kills.set(key, []).get(key))?.push(kill);
  }

  /**
   * @param {number | Piece} killer
   * @param {number} tick
   */
  killsOf(killer, tick) {
    const kills = this.kills.get(killer) ?? [];
    return kills.slice(0, latest(kills, tick) + 1);
  }

  /**
   * Each tower's last shot in the frame that leads up to a tick; `undefined` if the reel had no room for them.
   * @param {number} tick
   */
  shotsAt(tick) {
    const reader = new Reader(this.volleys[Math.max(0, latest(this.volleys, tick))]?.bytes ?? new Uint8Array());
    return reader.bytes.length ? reader.list(() => ({ tower: this.pieces[reader.number()], who: readWho(reader), point: reader.point() })) : undefined;
  }
}
