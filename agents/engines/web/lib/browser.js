// The package, wherever a file is fetched. index.d.ts documents it.

import start, { Horde } from "./glue.js";

export const Faction = Object.freeze({ ATTACKERS: 0, DEFENDERS: 1 });
export const Material = Object.freeze({ STONE: 0, CORE: 1 });

export const State = Object.freeze({
  ORDER: 15,
  IDLE: 0,
  MOVE: 1,
  HOLD: 2,
  ATTACK_MOVE: 3,
  ATTACK: 4,
  BREAK_BLOCKER: 5,
  FOLLOW: 6,
  AID: 7,
  STRIKING: 16,
  MAKING_WAY: 32,
  ON_LINK: 64,
  COMMANDED: 128,
});

/** @type {readonly (import("./index.js").Sort | undefined)[]} By an id's top four bits. */
const SORTS = [undefined, "unit", "structure", "quarry", "link", "profile"];

/** @param {bigint} id */
export function sortOf(id) {
  return SORTS[Number(id >> 60n)];
}

/** @param {bigint} id */
export function indexOf(id) {
  return Number(id & 0xfffffffn);
}

/** @type {Promise<unknown> | undefined} One instance serves all: a second would orphan the first's hordes. */
let started;

/** @param {import("./index.js").Source} [source] */
export async function load(source = new URL("./breachwork.wasm", import.meta.url)) {
  started ??= start({ module_or_path: source }).catch((error) => {
    started = undefined;
    throw error;
  });
  await started;
  return { Horde };
}
