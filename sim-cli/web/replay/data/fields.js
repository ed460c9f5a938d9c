// The fields that units read, each copied now and then as a leaf. A square is an index into the map.

import { latest, Reader, remembered } from "./reel.js";

/** @typedef {import("./ledger.js").Point} Point */
/** @typedef {{offset: number, face: number}} Blow A structure is struck on the cell this far from the square. */
/** @typedef {{travel: number, blows: Blow[]}} Step */
/** @typedef {{seconds: number, crew: number, capacity: number}} Face */
/** @typedef {{words: string, min: Point, max: Point, seconds: number, shared: string}} Setback `shared` names a cause that holds for a whole neighbourhood. */
/** @typedef {{square: number, prize: number, cost: number, handicap: number, toll: number, blows: Blow[]}} End */
/** @typedef {{from: number, to: number, seconds: number, cost: number, toll: number, isTaken: boolean}} Crossing */
/** @typedef {ReturnType<typeof readQuote>} Quote */

/** East first, and then clockwise. The even ones are straight. */
export const DIRECTIONS = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/** The library's costs of a straight step and a diagonal one on plain ground, and of what cannot be passed. */
const STEP_COSTS = [408, 577];
const IMPASSABLE = 2 ** 32 - 1;

/** A field leads nowhere from a square, in a direction (from 1), to its end, or over a link. */
const [NOWHERE, END, LINK] = [0, 9, 10];

/** Quotes come in blocks of this many. */
const QUOTE_BLOCK = 16;

/**
 * @param {Reader} reader
 * @param {number} width
 * @returns {Blow[]}
 */
function readBlows(reader, width) {
  return reader.list(() => ({ offset: reader.signed() + reader.signed() * width, face: reader.number() }));
}

/**
 * @param {Reader} reader
 * @returns {Setback}
 */
function readSetback(reader) {
  return { words: reader.text(), min: reader.cell(), max: reader.cell(), seconds: reader.signed() / 1000, shared: reader.text() };
}

/**
 * What one structure is to a field. Structures are numbered from 1.
 * @param {Reader} reader
 */
function readQuote(reader) {
  /** @type {<T>(item: () => T) => T[]} */
  const byFace = (item) => {
    const faces = reader.list(item);
    return faces.length === 1 ? [0, 0, 0, 0].map(() => faces[0]) : faces;
  };
  const face = () => ({ seconds: reader.thousandths(), crew: reader.number(), capacity: reader.number() });
  return {
    number: reader.number(),
    cell: reader.cell(),
    health: reader.thousandths(),
    weights: byFace(() => reader.number()).map((it) => (it === IMPASSABLE ? Infinity : it)),
    stays: byFace(() => reader.number()),
    faces: byFace(face),
    ownFaces: byFace(face),
    waitSeconds: reader.thousandths(),
    repairSeconds: reader.thousandths(),
    isGivenUp: reader.number() === 1,
    setbacks: reader.list(() => readSetback(reader)),
  };
}

/** The chunks that leaves are made of. */
class Shelf {
  /** @param {number} width */
  constructor(width) {
    /** @type {Uint8Array[]} */
    this.chunks = [];
    /** @type {{fits: boolean, steps: (Step | null)[]}[]} */
    this.squares = [];
    this.width = width;
    this.plane = remembered(10, (chunk) => {
      const rows = this.list(chunk);
      const plane = new Uint32Array(rows.length * width);
      rows.forEach((row, y) => this.runs(row).reduce((at, [value, count]) => (plane.fill(value, at, at + count), at + count), y * width));
      return plane;
    });
  }

  /**
   * @template T
   * @param {number} chunk
   * @param {(reader: Reader) => T} item
   */
  all(chunk, item) {
    const reader = new Reader(this.chunks[chunk]);
    return reader.rest(() => item(reader));
  }

  /** @param {number} chunk */
  runs(chunk) {
    return this.all(chunk, (reader) => [reader.number(), reader.number()]);
  }

  /** @param {number} chunk */
  list(chunk) {
    return this.runs(chunk).flatMap(([value, count]) => Array.from({ length: count }, () => value));
  }

  /** @param {number} chunk */
  square(chunk) {
    return (this.squares[chunk] ??= this.all(chunk, (reader) => ({
      fits: reader.number() === 1,
      steps: DIRECTIONS.map(() => {
        const travel = reader.number() - 1;
        return travel < 0 ? null : { travel, blows: readBlows(reader, this.width) };
      }),
    }))[0]);
  }
}

/** One field as it was at one tick. Costs are in the field's own units, of which `rate` make a second. */
export class Leaf {
  /**
   * @param {Shelf} shelf
   * @param {{tick: number, field: number, profile: number, bytes: Uint8Array}} head
   */
  constructor(shelf, { tick, profile, bytes }) {
    const [reader, { width }] = [new Reader(bytes), shelf];
    const square = (/** @type {Reader} */ from) => from.number() + from.number() * width;
    this.shelf = shelf;
    this.width = width;
    this.tick = tick;
    this.profile = profile;
    this.rate = reader.thousandths();
    const flags = reader.number();
    this.hasQueues = (flags & 1) !== 0;
    this.isFlank = (flags & 2) !== 0;
    this.shunsPlaces = (flags & 4) !== 0;
    this.kinds = shelf.plane(reader.number());
    this.structures = shelf.plane(reader.number());
    this.onward = shelf.plane(reader.number());
    this.tolls = shelf.plane(reader.number());
    this.fire = shelf.plane(reader.number());
    this.offsets = DIRECTIONS.map(([x, y]) => x + y * width);
    const blocks = shelf.list(reader.number());
    /** @type {Quote[][]} */
    const quotes = [];
    this.quote = (/** @type {number} */ number) => {
      const block = Math.floor((number - 1) / QUOTE_BLOCK);
      return number ? (quotes[block] ??= shelf.all(blocks[block], readQuote)).find((it) => it.number === number) : undefined;
    };
    /** @type {End[]} */
    const ends = shelf.all(reader.number(), (it) => ({ square: square(it), prize: it.number(), cost: it.number(), handicap: it.number(), toll: it.number(), blows: readBlows(it, width) }));
    this.ends = new Map(ends.map((end) => [end.square, end]));
    /** @type {Map<number, Crossing[]>} */
    this.links = new Map();
    for (const link of shelf.all(reader.number(), (it) => ({ from: square(it), to: square(it), seconds: it.thousandths(), cost: it.number(), toll: it.number(), isTaken: it.number() === 1 }))) {
      this.links.set(link.from, [...(this.links.get(link.from) ?? []), link]);
    }
    this.shutWays = shelf.all(reader.number(), readSetback);
    /** @type {Float64Array[]} */
    this.costs = [];
  }

  /**
   * @param {number} square
   * @returns {Point}
   */
  cellOf(square) {
    return [square % this.width, Math.floor(square / this.width)];
  }

  /** @param {number} square */
  at(square) {
    return this.shelf.square(this.kinds[square]);
  }

  /** @param {number} square */
  hasWay(square) {
    return (this.onward[square] ?? NOWHERE) !== NOWHERE;
  }

  /**
   * The direction in which the field leads, or -1 if it takes no step from here.
   * @param {number} square
   */
  direction(square) {
    return this.onward[square] < END ? this.onward[square] - 1 : -1;
  }

  /** @param {number} square */
  linkFrom(square) {
    return this.onward[square] === LINK ? this.links.get(square)?.find((it) => it.isTaken) : undefined;
  }

  /**
   * Where the field leads next, or -1.
   * @param {number} square
   */
  next(square) {
    const direction = this.direction(square);
    return direction >= 0 ? square + this.offsets[direction] : (this.linkFrom(square)?.to ?? -1);
  }

  /**
   * The squares from here to the field's end.
   * @param {number} square
   */
  descend(square) {
    const squares = [];
    for (let at = square; this.hasWay(at) && squares.length <= this.onward.length; at = this.next(at)) squares.push(at);
    return squares;
  }

  /**
   * What a plane of tolls asks for a step.
   * @param {Uint32Array} plane
   * @param {number} from
   * @param {number} direction
   */
  toll(plane, from, direction) {
    return Math.floor(((plane[from + this.offsets[direction]] ?? 0) * STEP_COSTS[direction % 2]) / STEP_COSTS[0]);
  }

  /**
   * The toll for the fire that is taken on a square, while a structure is broken from there.
   * @param {number} square
   * @param {Quote} quote
   * @param {number} face
   */
  standingToll(square, quote, face) {
    return Math.floor(((this.fire[square] ?? 0) * quote.stays[face]) / STEP_COSTS[0]);
  }

  /**
   * What a step weighed when the field was built.
   * @param {number} from
   * @param {number} direction
   */
  weight(from, direction) {
    const step = this.at(from).steps[direction];
    let weight = step ? step.travel + this.toll(this.tolls, from, direction) : Infinity;
    for (const { offset, face } of step?.blows ?? []) {
      const quote = this.quote(this.structures[from + offset]);
      weight += quote ? quote.weights[face] + this.standingToll(from, quote, face) : Infinity;
    }
    return weight;
  }

  /**
   * What the rest of the way weighs from a square.
   * @param {number} square
   * @param {boolean} withHandicap
   */
  cost(square, withHandicap = true) {
    const costs = (this.costs[Number(withHandicap)] ??= new Float64Array(this.onward.length).fill(-1));
    const unknown = [];
    let at = square;
    // Each is marked on the way down, so that even a damaged file cannot lead round in a ring.
    for (; this.hasWay(at) && costs[at] < 0; at = this.next(at)) (unknown.push(at), (costs[at] = Infinity));
    let rest = this.hasWay(at) ? costs[at] : 0;
    for (const from of unknown.reverse()) {
      const direction = this.direction(from);
      const end = direction < 0 ? this.ends.get(from) : undefined;
      const ending = end ? end.cost - (withHandicap ? 0 : end.handicap) : Infinity;
      costs[from] = rest += direction >= 0 ? this.weight(from, direction) : (this.linkFrom(from)?.cost ?? ending);
    }
    return this.hasWay(square) ? costs[square] : Infinity;
  }
}

export class Fields {
  /**
   * @param {import("./reel.js").Take[]} takes
   * @param {number} width
   */
  constructor(takes, width) {
    const shelf = new Shelf(width);
    this.heads = takes.map(({ tick, bytes }, index) => {
      const reader = new Reader(bytes);
      reader.list(() => shelf.chunks.push(reader.chunk()));
      return { tick, index, field: reader.number(), profile: reader.number(), bytes: bytes.subarray(reader.at) };
    });
    /** @type {(typeof this.heads)[]} */
    this.byField = [];
    for (const head of this.heads) (this.byField[head.field] ??= []).push(head);
    this.profiles = [...new Set(this.heads.map((it) => it.profile))].sort((a, b) => a - b);
    this.leaf = remembered(4, (index) => new Leaf(shelf, this.heads[index]));
  }

  /**
   * The last copy of a field by this tick.
   * @param {number} field
   * @param {number} tick
   */
  at(field, tick) {
    const heads = this.byField[field] ?? [];
    const head = heads[latest(heads, tick)];
    return head ? this.leaf(head.index) : undefined;
  }
}
