// The structures that something happened to, the fronts, the spots where units stuck, noises and orders.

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
 * @property {[number, [number | null, number, number, number | null]][]} states
 * @property {Front[] | null} fronts
 * @property {Point[]} stuck
 * @property {[number, Point, number | null][]} noises
 * @property {number[]} orders
 */

export class Ledger {
  /**
   * @param {import("./reel.js").Take[]} takes
   * @param {{width: number, kinds: Uint8Array, legend: import("./recording.js").Kind[]}} map As the recording began.
   */
  constructor(takes, map) {
    this.map = map;
    /** @type {Map<number, Piece[]>} What stands on each cell that has been listed or asked about, oldest first. */
    this.byCell = new Map();
    /** @type {Piece[]} */
    this.pieces = [];
    /** @type {{tick: number, fronts: Front[]}[]} */
    this.fronts = [];
    /** @type {Map<string, {cell: Point, ticks: {tick: number}[]}>} */
    this.stuck = new Map();
    /** @type {{tick: number, cell: Point, radius: number}[]} */
    this.noises = [];
    /** @type {number[]} */
    this.orders = [];
    const decoder = new TextDecoder();
    for (const { tick, bytes } of takes) this.enter(tick, JSON.parse(decoder.decode(bytes)));
  }

  /**
   * @param {number} tick
   * @param {Entry} entry
   */
  enter(tick, entry) {
    for (const listed of entry.pieces) {
      const piece = freshPiece(listed);
      this.pieces.push(piece);
      for (const index of piece.cells.map(([x, y]) => y * this.map.width + x)) {
        (this.byCell.get(index) ?? this.byCell.set(index, []).get(index))?.push(piece);
      }
    }
    for (const [place, gone, isBroken] of entry.gone) Object.assign(this.pieces[place], { gone, isBroken });
    for (const [place, tick, isOpen] of entry.doors) (this.pieces[place].swings ??= []).push({ tick, isOpen });
    for (const [place, [health, crew, capacity, left]] of entry.states) {
      this.pieces[place].states.push({ tick, health: health ?? Infinity, crew, capacity, left });
    }
    if (entry.fronts) this.fronts.push({ tick, fronts: entry.fronts });
    for (const [tick, cell, radius] of entry.noises) this.noises.push({ tick, cell, radius: radius ?? Infinity });
    this.orders.push(...entry.orders);
    for (const cell of entry.stuck) {
      const spot = this.stuck.get(`${cell}`) ?? { cell, ticks: [] };
      spot.ticks.push({ tick });
      this.stuck.set(`${cell}`, spot);
    }
  }

  /**
   * All that ever stands on a cell. One that nothing happens to is known only by its symbol.
   * @param {Point} cell
   */
  piecesOn([x, y]) {
    const { width, kinds, legend } = this.map;
    const [index, kind] = [y * width + x, kinds[y * width + x]];
    if (!this.byCell.has(index) && isStructure(legend[kind])) {
      this.byCell.set(index, [freshPiece({ kind, health: legend[kind].health, built: null, cells: [[x, y]] })]);
    }
    return this.byCell.get(index) ?? [];
  }

  /**
   * The piece that stands on a cell, or else the last that did.
   * @param {Point} cell
   * @param {number} tick
   */
  pieceAt(cell, tick) {
    return this.piecesOn(cell).findLast((piece) => (piece.built ?? 0) <= tick);
  }
}

/** @param {import("./recording.js").Kind} kind */
export function isStructure(kind) {
  return ["wall", "door", "tower", "core"].includes(kind.role);
}

/**
 * @param {Entry["pieces"][0]} listed
 * @returns {Piece}
 */
function freshPiece(listed) {
  return { ...listed, health: listed.health ?? Infinity, gone: Infinity, isBroken: false, states: [] };
}

/**
 * @param {Piece} piece
 * @param {number} tick
 * @returns {PieceState}
 */
export function stateOf(piece, tick) {
  return piece.states[latest(piece.states, tick)] ?? { tick: -1, health: piece.health, crew: 0, capacity: 0, left: null };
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
