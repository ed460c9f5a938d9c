// What only some units have in mind. The reel is searched for one unit at a time.

import { readTarget, readWho } from "./lives.js";
import { latest, Reader, remembered } from "./reel.js";

/** @typedef {import("./lives.js").Who} Who */
/** @typedef {import("./ledger.js").Piece} Piece */
/** @typedef {import("./ledger.js").Point} Point */
/**
 * @typedef {object} Note
 * @property {number} tick
 * @property {string} [guardState] Its name, a colon, and what it means.
 * @property {{enemy: Who | Piece | undefined, dps: number, seconds: number, isPressing: boolean}} [choice]
 * @property {Who} [friend] Whom it makes way for.
 * @property {number} [wastedSeconds] On chases, if it has given up chasing for that.
 * @property {{words: string, to?: Point, subject?: Who | Piece, queued: number}} [task]
 * @property {Point} [place] Where its task has it make for, or stay.
 * @property {"holdGround" | "holdFire"} [stance]
 * @property {Point[]} route As it was when it was found.
 */

/**
 * @param {Reader} reader
 * @param {Piece[]} pieces
 * @returns {Partial<Note>}
 */
function readItem(reader, pieces) {
  /** @type {(() => Partial<Note>)[]} */
  const topics = [
    () => ({ guardState: reader.text() }),
    () => ({ choice: { enemy: readTarget(reader, pieces), dps: reader.thousandths(), seconds: reader.thousandths(), isPressing: reader.number() === 1 } }),
    () => ({ friend: readWho(reader) }),
    () => ({ wastedSeconds: reader.thousandths() }),
    () => ({ route: reader.list(() => reader.point()) }),
    () => ({ task: { words: reader.text(), to: reader.list(() => reader.point()).at(0), subject: readTarget(reader, pieces), queued: reader.number() } }),
    () => ({ place: reader.point() }),
    () => ({ stance: reader.number() ? "holdFire" : "holdGround" }),
  ];
  return topics[reader.number()]();
}

export class Notes {
  /**
   * @param {import("./reel.js").Take[]} takes
   * @param {Piece[]} pieces
   */
  constructor(takes, pieces) {
    this.takes = takes;
    this.ofUnit = remembered(2, (id) => {
      /** @type {Note[]} */
      const notes = [];
      for (const { tick, bytes } of takes) {
        for (const reader = new Reader(bytes); reader.at < bytes.length; ) {
          const [number, length] = [reader.number(), reader.number()];
          if (number > id) break;
          reader.at += length;
          if (number < id) continue;
          const note = new Reader(bytes.subarray(reader.at - length, reader.at));
          notes.push(Object.assign({ tick, route: notes.at(-1)?.route ?? [] }, ...note.rest(() => readItem(note, pieces))));
        }
      }
      return notes;
    });
  }

  /**
   * A unit's note in a frame. If the reel had no room for that frame, there is none: an older one may be wrong.
   * @param {number} id
   * @param {number} tick
   * @returns {Note}
   */
  of(id, tick) {
    const notes = this.takes[latest(this.takes, tick)]?.tick === tick ? this.ofUnit(id) : [];
    return notes[latest(notes, tick)] ?? { tick, route: [] };
  }
}
