// Every way to begin from one square: the open way, and the best way through each structure.
// It picks rivals as planner/src/explain/rivals.rs does, and test/minds.test.js holds it to that.

import { DIRECTIONS } from "../data/fields.js";
import { firstBreak } from "./plan.js";
import { Walks } from "./walks.js";

/** @typedef {import("./survey.js").Standing} Standing */
/** @typedef {import("./survey.js").Way} Way */
/** @typedef {{cost: number, standing: Standing, from: number, push: number[]}} Opening After `from` it takes the squares of `push`, and then follows the field. */

const MOST_FRONTS = 3;

/** How many cells a rival is pushed straight into a wall, in search of the far side. */
const MOST_DEPTH = 16;

/**
 * @param {Opening} one
 * @param {Opening} other
 */
function byCost(one, other) {
  return one.cost - other.cost || one.standing.quote.number - other.standing.quote.number;
}

/**
 * A way through the prize itself, to a place from which to strike it, is nothing that a unit could do.
 * @param {Way} way
 */
function breaksItsPrize({ legs, prize }) {
  return legs.some((leg) => leg.strike && leg.piece === prize);
}

export class Openings {
  /**
   * @param {import("./survey.js").Survey} survey
   * @param {number} start
   */
  constructor(survey, start) {
    this.survey = survey;
    this.leaf = survey.leaf;
    this.walks = new Walks(survey, start);
    /** @type {Map<Standing, Opening>} */
    this.best = new Map();
    for (const { from, direction, standing } of this.walks.shores) this.breakIn(from, direction, standing);
    for (const { square, blows, cost } of this.leaf.ends.values()) {
      const standing = survey.blocker(square, blows);
      if (standing) this.offer({ cost: this.walks.costs[square] + cost, standing, from: square, push: [] });
    }
  }

  /** @param {Opening} opening */
  offer(opening) {
    if (opening.cost < (this.best.get(opening.standing)?.cost ?? Infinity)) this.best.set(opening.standing, opening);
  }

  /**
   * Inside a thick wall the field may lead straight back out, so the way is pushed on until it gains
   * something by having broken in.
   * @param {number} from
   * @param {number} direction
   * @param {Standing} standing
   */
  breakIn(from, direction, standing) {
    const { leaf, walks } = this;
    if (leaf.cost(from) === 0) return;
    let [cost, walked, square] = [walks.costs[from], walks.costs[from], from];
    const push = [];
    while (push.length < MOST_DEPTH) {
      cost += leaf.weight(square, direction);
      walked += leaf.at(square).steps[direction]?.travel ?? 0;
      push.push((square += leaf.offsets[direction]));
      if (cost === Infinity || !leaf.hasWay(square)) return;
      if (this.gains(square, walked)) return this.offer({ cost: cost + leaf.cost(square), standing, from, push });
      if (walks.costs[square] < Infinity) return;
    }
  }

  /**
   * False if the field leads from `inside` to where walking would have been as quick.
   * @param {number} inside
   * @param {number} walked
   */
  gains(inside, walked) {
    const { leaf, walks } = this;
    for (const square of leaf.descend(inside)) {
      if (walks.costs[square] < Infinity) return walked < walks.costs[square];
      const link = leaf.linkFrom(square);
      walked += link ? link.cost - link.toll : (leaf.at(square).steps[leaf.direction(square)]?.travel ?? 0);
    }
    return true;
  }

  /**
   * The best way that breaks this structure first.
   * @param {Standing} standing
   */
  through(standing) {
    const opening = this.best.get(standing);
    if (!opening) return undefined;
    const { from, push } = opening;
    return this.survey.along([...this.walks.to(from), ...push.slice(0, -1), ...(push.length ? this.leaf.descend(push[push.length - 1]) : [])]);
  }

  /**
   * The best way that breaks nothing: to any prize, or to this one.
   * @param {import("../data/ledger.js").Piece} [prize]
   */
  openWay(prize) {
    let [least, best] = [Infinity, -1];
    for (const end of this.leaf.ends.values()) {
      const cost = this.walks.costs[end.square] + end.handicap;
      const isWanted = !prize || this.survey.standing(end.prize)?.piece === prize;
      if (cost < least && isWanted && !this.survey.blocker(end.square, end.blows)) [least, best] = [cost, end.square];
    }
    return best < 0 ? undefined : this.survey.along(this.walks.to(best));
  }

  /**
   * The structure, and those that touch it and are just as strong.
   * @param {Standing} standing
   */
  sameFront({ piece, quote }) {
    const { structures, width } = this.leaf;
    const around = piece.cells.flatMap(([x, y]) => [[0, 0], ...DIRECTIONS].map(([dx, dy]) => (x + dx >= 0 && x + dx < width && structures[(y + dy) * width + x + dx]) || 0));
    return [...new Set(around)].flatMap((number) => this.survey.standing(number) ?? []).filter((it) => it.quote.health === quote.health);
  }

  /**
   * The open way and the best few fronts, other than those of `chosen`.
   * @param {Way} chosen
   */
  rivalsOf(chosen) {
    const taken = firstBreak(chosen);
    // A front that was given up for what happened there is the one that a designer asks about.
    const isGivenUp = (/** @type {Opening} */ { standing }) => standing.piece !== taken && standing.quote.isGivenUp;
    const leadsItsFront = (/** @type {Opening} */ opening) =>
      this.sameFront(opening.standing).every((other) => other.piece !== taken && byCost(opening, this.best.get(other) ?? opening) <= 0);
    /** @type {Way[]} */
    const rivals = [];
    for (const opening of [...this.best.values()].sort((a, b) => Number(isGivenUp(b)) - Number(isGivenUp(a)) || byCost(a, b))) {
      const way = (isGivenUp(opening) || leadsItsFront(opening)) && this.through(opening.standing);
      if (way && !breaksItsPrize(way) && rivals.push(way) === MOST_FRONTS) break;
    }
    const open = this.openWay();
    // An open plan has no open rival, unless a shorter way keeps being shut.
    return open && (taken || (open.eta < chosen.eta && open.lessons.length)) ? [...rivals, open] : rivals;
  }
}
