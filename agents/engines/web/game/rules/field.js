// The battlefield: the horde, and what the game knows of each thing in it.

import { Faction } from "breachwork";
import { OPEN_DOOR, pieceOf, TROOPS, WATER } from "./catalogue.js";
import { cellsOf, keyOf } from "./land.js";
import { LADDER } from "./levels.js";

/** @typedef {import("breachwork").Cell} Cell */
/** @typedef {import("breachwork").Horde} Horde */
/** @typedef {import("./catalogue.js").Piece} Piece */
/** @typedef {{id: bigint, piece: Piece, cell: Cell, health: number, isOpen: boolean}} Built */
/**
 * Something to be seen. It flies `from` one point `to` another, or happens `at` one.
 * @typedef {{kind: "shot", from: Cell, to: Cell, isOurs: boolean}
 *   | {kind: "blow" | "fall" | "build" | "mend", at: Cell, symbol?: string}
 *   | {kind: "death", at: Cell, troop: number}} Effect
 */

/** More than this in one frame could not be told apart. */
const MOST_EFFECTS = 160;

export class Field {
  /**
   * @param {import("breachwork").HordeClass} Horde
   * @param {import("./levels.js").Level} level
   * @param {boolean} teamwork
   */
  constructor(Horde, level, teamwork) {
    const horde = new Horde({ rows: level.rows }, { planner: { teamwork } });
    for (const cell of cellsOf(level, "~")) horde.setGround(cell, WATER, Infinity);
    for (const [from, to] of level.ladders ?? []) horde.addLink({ from, to, ...LADDER });
    this.horde = horde;
    this.level = level;
    this.keep = horde.addCore(cellsOf(level, "C"), Faction.DEFENDERS);
    horde.setHealth(this.keep, level.keep);
    this.keepHealth = level.keep;
    this.profiles = TROOPS.map(({ profile, swims, shunsLadders }) => {
      const locomotion = horde.addLocomotion({ terrain: swims ? { [WATER]: swims } : {}, links: shunsLadders ? [] : undefined });
      return horde.addProfile({ ...profile, locomotion });
    });
    /** @type {Map<number, Built>} By the key of its cell. */
    this.built = new Map();
    /** @type {Map<bigint, Built>} */
    this.builtById = new Map();
    /** @type {Map<bigint, number>} Each living unit's troop. */
    this.troops = new Map();
    /** @type {Set<number>} The keys of the cells where a piece has fallen, and none stands. */
    this.breaches = new Set();
    this.attackers = 0;
    /** @type {Effect[]} */
    this.effects = [];
  }

  /**
   * @param {string} symbol
   * @param {Cell} cell
   * @param {number} [health]
   */
  raise(symbol, cell, health) {
    const piece = /** @type {Piece} */ (pieceOf(symbol));
    const id = addPiece(this.horde, symbol, cell, health);
    const built = { id, piece, cell, health: health ?? piece.health, isOpen: symbol === OPEN_DOOR };
    this.built.set(keyOf(cell), built);
    this.builtById.set(id, built);
    this.breaches.delete(keyOf(cell));
  }

  /** @param {Built} built */
  raze({ id, cell }) {
    this.horde.removeStructure(id);
    this.built.delete(keyOf(cell));
    this.builtById.delete(id);
  }

  /**
   * @param {Built} built
   * @param {number} health
   */
  setHealth(built, health) {
    this.horde.setHealth(built.id, (built.health = health));
  }

  /**
   * @param {number} troop
   * @param {import("breachwork").Point} position
   */
  enlist(troop, position) {
    const id = this.horde[TROOPS[troop].symbol ? "spawnWaiting" : "spawn"](this.profiles[troop], position);
    this.troops.set(id, troop);
    if (!TROOPS[troop].symbol) this.attackers++;
    return id;
  }

  /** @param {bigint} id */
  dismiss(id) {
    const troop = this.troops.get(id);
    if (troop === undefined) return;
    this.horde.despawn(id);
    this.troops.delete(id);
    if (!TROOPS[troop].symbol) this.attackers--;
  }

  /** @param {() => Effect} effect Called only if there is room to show it. */
  show(effect) {
    if (this.effects.length < MOST_EFFECTS) this.effects.push(effect());
  }

  /** @param {bigint} id */
  positionOf(id) {
    return this.horde.unit(id)?.position ?? [0, 0];
  }
}

/**
 * @param {Horde} horde
 * @param {string} symbol
 * @param {Cell} cell
 * @param {number} [health]
 */
export function addPiece(horde, symbol, cell, health) {
  const piece = /** @type {Piece} */ (pieceOf(symbol));
  const doorFor = piece.isDoor ? [Faction.DEFENDERS] : [];
  const id = horde.addStructure({ cells: [cell], health: health ?? piece.health, tower: piece.tower, doorFor, owner: Faction.DEFENDERS });
  if (symbol === OPEN_DOOR) horde.setOpen(id, true);
  return id;
}

/** @param {Built} built */
export function symbolOf({ piece, isOpen }) {
  return isOpen ? OPEN_DOOR : piece.symbol;
}
