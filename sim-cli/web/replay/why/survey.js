// Timing a way on a leaf, leg by leg. The leaf says what each step breaks and what that takes.

import { stateOf } from "../data/ledger.js";

/** @typedef {import("../data/ledger.js").Piece} Piece */
/** @typedef {import("../data/fields.js").Quote} Quote */
/** @typedef {import("../data/fields.js").Blow} Blow */
/** @typedef {import("../data/fields.js").Setback & {piece?: Piece}} Lesson */
/** @typedef {{quote: Quote, piece: Piece, share: number}} Standing `share` is its health now over that in the quote. */
/**
 * `fire` and `futility` are parts of the toll. `repair` is the part of the ETA that repair adds.
 * @typedef {import("./plan.js").Plan & {prize?: Piece, handicap: number, fire: number, futility: number, repair: number, lessons: Lesson[]}} Way
 */

/** A leaf, brought up to date with what the ledger says has been damaged or has fallen since. */
export class Survey {
  /**
   * @param {import("../data/recording.js").Recording} recording
   * @param {import("../data/fields.js").Leaf} leaf
   * @param {number} tick
   * @param {Piece | undefined} crewed The structure whose crew the unit is of already.
   */
  constructor(recording, leaf, tick, crewed) {
    this.ledger = recording.ledger;
    this.leaf = leaf;
    this.tick = tick;
    this.crewed = crewed;
    this.bodyWidth = recording.profiles[leaf.profile].width;
    /** @type {Map<number, Standing | undefined>} */
    this.known = new Map();
  }

  /** @param {number} number */
  standing(number) {
    if (!this.known.has(number)) {
      const quote = this.leaf.quote(number);
      const piece = quote && this.ledger.pieceAt(quote.cell, this.leaf.tick);
      const state = piece && stateOf(piece, this.tick);
      const share = quote && state && state.tick > this.leaf.tick && quote.health < Infinity ? state.health / quote.health : 1;
      this.known.set(number, quote && piece && this.tick < piece.gone ? { quote, piece, share } : undefined);
    }
    return this.known.get(number);
  }

  /** @param {Piece} piece */
  standingOf(piece) {
    const [x, y] = piece.cells[0];
    const standing = this.standing(this.leaf.structures[y * this.leaf.width + x]);
    return standing?.piece === piece ? standing : undefined;
  }

  /**
   * The first of the structures struck from a square that still stands.
   * @param {number} square
   * @param {Blow[]} blows
   */
  blocker(square, blows) {
    for (const { offset } of blows) {
      const standing = this.standing(this.leaf.structures[square + offset]);
      if (standing) return standing;
    }
    return undefined;
  }

  /**
   * The way over these squares, unless it cannot be gone. With `first`, it breaks that before it sets out.
   * @param {number[]} squares
   * @param {Standing} [first]
   * @returns {Way | undefined}
   */
  along(squares, first) {
    const { leaf } = this;
    const end = leaf.ends.get(squares[squares.length - 1]);
    if (!end) return undefined;
    const tally = new Tally(this);
    if (first) tally.strikeFromAfar(squares[0], first);
    squares.slice(1).forEach((to, index) => tally.go(squares[index], to));
    tally.strikeAll(end.square, end.blows);
    tally.endWalk();
    if (!tally.isPossible) return undefined;
    const points = squares.map((square) => leaf.cellOf(square));
    const isUnderFire = (leaf.fire[end.square] ?? 0) > 0;
    return {
      points,
      legs: tally.legs,
      eta: tally.legs.reduce((sum, leg) => sum + leg.seconds, 0),
      toll: (tally.toll + end.toll) / leaf.rate,
      fire: (tally.fire + (isUnderFire ? end.toll : 0)) / leaf.rate,
      futility: isUnderFire ? 0 : end.toll / leaf.rate,
      repair: tally.broken.reduce((sum, { quote, share }) => sum + quote.repairSeconds * share, 0),
      prize: this.standing(end.prize)?.piece,
      handicap: end.handicap,
      lessons: this.lessonsOn(points, tally.broken),
    };
  }

  /**
   * What has been learnt of the structures that a way breaks, and of the places that it passes.
   * @param {number[][]} points
   * @param {Standing[]} broken
   * @returns {Lesson[]}
   */
  lessonsOn(points, broken) {
    const lessons = broken.flatMap(({ quote, piece }) => quote.setbacks.map((it) => ({ ...it, piece })));
    const meets = (/** @type {Lesson} */ way, /** @type {number[]} */ min, /** @type {number[]} */ max) =>
      [0, 1].every((axis) => min[axis] <= way.max[axis] && max[axis] >= way.min[axis]);
    const isPassed = (/** @type {Lesson} */ way) => points.some((point) => meets(way, point, point.map((it) => it + this.bodyWidth - 1)));
    return [...lessons, ...this.leaf.shutWays.filter((way) => isPassed(way) && !lessons.some((it) => meets(way, it.min, it.max)))];
  }
}

/** The legs and tolls of a way, as they are added up. */
class Tally {
  /** @param {Survey} survey */
  constructor(survey) {
    this.survey = survey;
    this.leaf = survey.leaf;
    /** @type {import("./plan.js").Leg[]} */
    this.legs = [];
    /** @type {Standing[]} */
    this.broken = [];
    this.walked = this.toll = this.fire = 0;
    this.isPossible = true;
  }

  endWalk() {
    if (this.walked > 0) this.legs.push({ seconds: this.walked / this.leaf.rate });
    this.walked = 0;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  go(from, to) {
    const { leaf } = this;
    const { steps } = leaf.at(from);
    const direction = leaf.offsets.findIndex((offset, it) => from + offset === to && steps[it]);
    const link = leaf.links.get(from)?.find((it) => it.to === to);
    const step = steps[direction];
    if (link && (!step || link.cost < leaf.weight(from, direction))) {
      this.endWalk();
      this.toll += link.toll;
      this.legs.push({ seconds: link.seconds, crossing: [leaf.cellOf(from), leaf.cellOf(to)] });
    } else if (step) {
      this.strikeAll(from, step.blows);
      this.walked += step.travel;
      this.toll += leaf.toll(leaf.tolls, from, direction);
      this.fire += leaf.toll(leaf.fire, from, direction);
    } else {
      this.isPossible = false;
    }
  }

  /**
   * @param {number} square
   * @param {Blow[]} blows
   */
  strikeAll(square, blows) {
    for (const { offset, face } of blows) {
      const standing = this.survey.standing(this.leaf.structures[square + offset]);
      if (standing) this.strike(square, standing, this.leaf.cellOf(square + offset), face);
    }
  }

  /**
   * @param {number} square
   * @param {Standing} standing
   */
  strikeFromAfar(square, standing) {
    const times = standing.quote.faces.map((face) => face.seconds);
    this.strike(square, standing, standing.quote.cell, Math.max(0, times.indexOf(Math.min(...times))));
  }

  /**
   * @param {number} square
   * @param {Standing} standing
   * @param {import("./plan.js").Point} cell
   * @param {number} side
   */
  strike(square, standing, cell, side) {
    if (this.broken.includes(standing)) return;
    const { quote, piece, share } = standing;
    const face = (piece === this.survey.crewed && quote.ownFaces[side]) || quote.faces[side];
    this.endWalk();
    if (quote.waitSeconds < Infinity) {
      this.legs.push({ seconds: quote.waitSeconds, isWait: true, piece });
    } else if (face?.seconds < Infinity) {
      const toll = this.leaf.standingToll(square, quote, side);
      [this.toll, this.fire] = [this.toll + toll, this.fire + toll];
      this.broken.push(standing);
      this.legs.push({ seconds: face.seconds * share, strike: { crew: face.crew, capacity: face.capacity, cell }, piece });
    } else {
      this.isPossible = false;
    }
  }
}
