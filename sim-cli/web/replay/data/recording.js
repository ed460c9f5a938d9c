// All that the file holds, unpacked.

import { Fields } from "./fields.js";
import { Ledger } from "./ledger.js";
import { Lives } from "./lives.js";
import { Motion } from "./motion.js";
import { Notes } from "./notes.js";
import { unpack } from "./reel.js";

/** @typedef {"floor" | "spawn" | "rock" | "hidden" | "wall" | "door" | "tower" | "core"} Role */
/**
 * JSON has `null` for an infinite terrain or health.
 * @typedef {{symbol: string, role: Role, ground: number, groundName: string, terrain: number | null, health: number | null, isLow: boolean, range: number, dps: number}} Kind
 */
/** @typedef {{kind: string, ends: import("./ledger.js").Point[], isOneWay: boolean, width: number, seconds: number, interval: number}} Link `ends` are their middles. */
/**
 * Times are in ticks, save those of `arrivals` and `links`; lengths are in cells.
 * @typedef {object} Header
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number} tickRate
 * @property {number} first
 * @property {number} last
 * @property {number} parts
 * @property {number} keyFrames
 * @property {Kind[]} legend
 * @property {Link[]} links
 * @property {{name: string, radius: number, width: number, flying: boolean, isRanged: boolean, isReluctant: boolean, givesAid: boolean}[]} profiles
 * @property {string[]} groups
 * @property {Record<string, string>} rules
 * @property {{ratio: number, margin: number}} hysteresis
 * @property {[number, number, number, number | null][]} chart Tick, alive, arrived and core health.
 * @property {string | null} outcome
 * @property {number} spawned
 * @property {{count: number, first: number | null, half: number | null, all: number | null}} arrivals
 * @property {number} destroyed
 * @property {string} hash
 * @property {{oneIn: [number, number], mapSide: number}} thinning
 * @property {Record<"map" | "motion" | "ledger" | "fields" | "notes" | "fights" | "congestion", import("./reel.js").Packed>} reels
 */
/** @typedef {Awaited<ReturnType<typeof openRecording>>} Recording */

/** @param {Header} header */
export async function openRecording(header) {
  const { reels, width, legend } = header;
  const packed = [reels.map, reels.motion, reels.ledger, reels.fields, reels.notes, reels.fights, reels.congestion];
  const [[{ bytes: kinds }], motion, entries, fields, notes, fights, congestion] = await Promise.all(packed.map(unpack));
  const ledger = new Ledger(entries, { width, kinds, legend });
  return {
    ...header,
    kinds,
    tallies: header.chart.map(([tick, alive, arrived, core]) => ({ tick, alive, arrived, core: core ?? Infinity })),
    motion: new Motion(motion, header.parts, header.keyFrames),
    ledger,
    coreCount: ledger.pieces.filter((it) => legend[it.kind].role === "core").length,
    fields: new Fields(fields, width),
    notes: new Notes(notes, ledger.pieces),
    lives: new Lives(fights, ledger.pieces, header.groups),
    congestion,
  };
}
