// The quickest walk from one square to every other, breaking nothing: Dijkstra's search.

/** A binary heap of squares, cheapest first. */
class Frontier {
  constructor() {
    /** @type {number[]} */
    this.costs = [];
    /** @type {number[]} */
    this.squares = [];
  }

  /**
   * @param {number} cost
   * @param {number} square
   */
  push(cost, square) {
    const { costs, squares } = this;
    let at = costs.length;
    for (let above = (at - 1) >> 1; at > 0 && costs[above] > cost; at = above, above = (at - 1) >> 1) {
      costs[at] = costs[above];
      squares[at] = squares[above];
    }
    costs[at] = cost;
    squares[at] = square;
  }

  dropFirst() {
    const { costs, squares } = this;
    const cost = costs.pop() ?? 0;
    const square = squares.pop() ?? 0;
    if (!costs.length) return;
    let at = 0;
    for (let below = 1; below < costs.length; at = below, below = 2 * at + 1) {
      if (below + 1 < costs.length && costs[below + 1] < costs[below]) below++;
      if (costs[below] >= cost) break;
      costs[at] = costs[below];
      squares[at] = squares[below];
    }
    costs[at] = cost;
    squares[at] = square;
  }
}

export class Walks {
  /**
   * @param {import("./survey.js").Survey} survey
   * @param {number} start
   */
  constructor(survey, start) {
    const { leaf } = survey;
    const costs = (this.costs = new Float64Array(leaf.onward.length).fill(Infinity));
    const before = (this.before = new Int32Array(costs.length));
    /** @type {{from: number, direction: number, standing: import("./survey.js").Standing}[]} Each straight step into a structure. */
    this.shores = [];
    const frontier = new Frontier();
    const offer = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ cost) => {
      if (cost >= costs[to]) return;
      costs[to] = cost;
      before[to] = from;
      frontier.push(cost, to);
    };
    offer(-1, start, 0);
    while (frontier.costs.length) {
      const cost = frontier.costs[0];
      const from = frontier.squares[0];
      frontier.dropFirst();
      if (cost > costs[from]) continue;
      const { steps } = leaf.at(from);
      for (let direction = 0; direction < steps.length; direction++) {
        const step = steps[direction];
        if (!step) continue;
        const standing = step.blows.length ? survey.blocker(from, step.blows) : undefined;
        if (!standing) offer(from, from + leaf.offsets[direction], cost + step.travel);
        else if (direction % 2 === 0) this.shores.push({ from, direction, standing });
      }
      if (leaf.links.size) for (const link of leaf.links.get(from) ?? []) offer(from, link.to, cost + link.cost - link.toll);
    }
  }

  /**
   * The squares from the start to this one.
   * @param {number} square
   */
  to(square) {
    const squares = [];
    for (let at = square; at >= 0; at = this.before[at]) squares.push(at);
    return squares.reverse();
  }
}
