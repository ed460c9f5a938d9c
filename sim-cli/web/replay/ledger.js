// The structures that something happened to, the fronts, and the spots where units stuck.

import { latest } from "./reel.js";

/** @typedef {[number, number]} Point */
/** @typedef {{tick: number, health: number, crew: number, capacity: number, left: number | null}} PieceState */
/**
 * @typedef {object} Piece
 * @property {number} kind
 * @property {number} health When whole.
 * @property {number | null} built
 * @property {Point[]} cells
 * @property {number} gone
 * @property {boolean} isBroken
 * @property {PieceState[]} states
 * @property {{tick: number, isOpen: boolean}[]} [swings] When it was opened or shut.
 */
/** @typedef {[[number, number, number, number], number, number]} Front Corners, crew and capacity. */
/**
 * @typedef {object} Entry
 * @property {{kind: number, health: number | null, built: number | null, cells: Point[]}[]} pieces
 * @property {[number, number, boolean][]} gone
 * @property {[number, number, boolean][]} doors
 * @property {[number, number | null, number, number, number | null][]} states
 * @property {Front[] | null} fronts
 * @property {Point[]} stuck
 */

export class Ledger {
  /** @param {import("./reel.js").Take[]} takes */
  constructor(takes) {
    /** @type {Piece[]} */
    this.pieces = [];
    /** @type {{tick: number, fronts: Front[]}[]} */
    this.fronts = [];
    /** @type {Map<string, {cell: Point, ticks: {tick: number}[]}>} */
    this.stuck = new Map();
    const decoder = new TextDecoder();
    for (const { tick, bytes } of takes) this.enter(tick, JSON.parse(decoder.decode(bytes)));
  }

  /**
   * @param {number} tick
   * @param {Entry} entry
   */
  enter(tick, entry) {
    for (const piece of entry.pieces) {
      this.pieces.push({ ...piece, health: piece.health ?? Infinity, gone: Infinity, isBroken: false, states: [] });
    }
    for (const [place, gone, isBroken] of entry.gone) Object.assign(this.pieces[place], { gone, isBroken });
    for (const [place, tick, isOpen] of entry.doors) (this.pieces[place].swings ??= []).push({ tick, isOpen });
    for (const [place, health, crew, capacity, left] of entry.states) {
      this.pieces[place].states.push({ tick, health: health ?? Infinity, crew, capacity, left });
    }
    if (entry.fronts) this.fronts.push({ tick, fronts: entry.fronts });
    for (const cell of entry.stuck) {
      const spot = this.stuck.get(`${cell}`) ?? { cell, ticks: [] };
      spot.ticks.push({ tick });
      this.stuck.set(`${cell}`, spot);
    }
  }

  /**
   * The piece that stands on a cell, or else the last that did.
   * @param {Point} cell
   * @param {number} tick
   */
  pieceAt([x, y], tick) {
    return this.pieces.findLast((piece) => (piece.built ?? 0) <= tick && piece.cells.some((it) => it[0] === x && it[1] === y));
  }
}

/**
 * @param {Piece} piece
 * @param {number} tick
 * @returns {PieceState}
 */
export function stateOf(piece, tick) {
  return piece.states[latest(piece.states, tick)] ?? { tick, health: piece.health, crew: 0, capacity: 0, left: null };
}

/**
 * @param {Piece} piece
 * @param {number} tick
 */
export function healthShare(piece, tick) {
  return piece.health === Infinity ? 1 : Math.min(1, stateOf(piece, tick).health / piece.health);
}

/**
 * @param {Piece} piece
 * @param {number} tick
 */
export function standsOpen({ swings = [] }, tick) {
  return swings[latest(swings, tick)]?.isOpen ?? false;
}
