// All that the file holds, unpacked.

import { Fields } from "./fields.js";
import { Ledger } from "./ledger.js";
import { Minds } from "./minds.js";
import { Motion } from "./motion.js";
import { unpack } from "./reel.js";

/** @typedef {"floor" | "spawn" | "rock" | "hidden" | "wall" | "door" | "tower" | "core"} Role */
/**
 * JSON has `null` for an infinite terrain or health.
 * @typedef {{symbol: string, role: Role, ground: number, groundName: string, terrain: number | null, health: number | null, isLow: boolean, range: number}} Kind
 */
/**
 * Times are in ticks, save those of `arrivals`; lengths are in cells.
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
 * @property {{kind: string, ends: number[][], isOneWay: boolean}[]} links
 * @property {{name: string, radius: number, width: number, flying: boolean}[]} profiles
 * @property {string[]} rules
 * @property {[number, number, number, number | null][]} chart Tick, alive, arrived and core health.
 * @property {string | null} outcome
 * @property {number} spawned
 * @property {{count: number, first: number | null, half: number | null, all: number | null}} arrivals
 * @property {number} destroyed
 * @property {string} hash
 * @property {Thinning} thinning
 * @property {Record<"map" | "motion" | "ledger" | "minds" | "flow", import("./reel.js").Packed>} reels
 */
/**
 * @typedef {object} Thinning
 * @property {[number, number]} oneIn
 * @property {[number, number] | null} speakers
 * @property {boolean} lacksPlans
 * @property {number} mapSide
 * @property {number} fieldStride
 * @property {number | null} mostFields
 */
/** @typedef {Awaited<ReturnType<typeof openRecording>>} Recording */

/** @param {Header} header */
export async function openRecording(header) {
  const { reels, width, height, thinning } = header;
  const packed = [reels.map, reels.motion, reels.ledger, reels.minds, reels.flow];
  const [map, motion, ledger, minds, flow] = await Promise.all(packed.map(unpack));
  return {
    ...header,
    kinds: map[0].bytes,
    tallies: header.chart.map(([tick, alive, arrived, core]) => ({ tick, alive, arrived, core: core ?? Infinity })),
    motion: new Motion(motion, header.parts, header.keyFrames),
    ledger: new Ledger(ledger),
    minds: new Minds(minds),
    fields: new Fields(flow, Math.ceil(width / thinning.fieldStride), Math.ceil(height / thinning.fieldStride)),
  };
}

/** @param {Kind} kind */
export function isStructure(kind) {
  return ["wall", "door", "tower", "core"].includes(kind.role);
}
