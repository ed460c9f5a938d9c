// The player's edits and what they cost. A thing is worth its price times the share of its health
// that is left, and every edit pays the difference, so selling or undoing never makes gold.

import { MOST_PARTS } from "./base.js";
import { DOOR, guardOf, OPEN_DOOR, pieceOf, TROOPS } from "./catalogue.js";
import { symbolOf } from "./field.js";
import { centreOf, keyOf, obstacleAt } from "./land.js";

/** @typedef {import("breachwork").Cell} Cell */
/** @typedef {import("./base.js").Part} Part */
/** @typedef {{tool: string, cells: Cell[]}} Draft The tool is "repair", "sell", or the symbol of what to build. */
/** @typedef {{symbol: string, health: number}} Stock */
/** @typedef {{part: Part, id: bigint, troop: number}} Post A guard's. */
/**
 * One edit. A piece's `planned` is what the base then lists for its cell, standing or not.
 * @typedef {{cost: number, cell: Cell} & (
 *   | {kind: "put", stock?: Stock, planned?: string}
 *   | {kind: "mend", gain: number}
 *   | {kind: "hire", post: Post, health: number}
 *   | {kind: "dismiss", post: Post})} Edit
 */

/** What sums of fractions may be off by. */
const ROUNDING = 1e-6;
const MOST_UNDONE = 200;

export class Works {
  /**
   * @param {import("./field.js").Field} field
   * @param {Part[]} parts
   * @param {number} gold
   */
  constructor(field, parts, gold) {
    this.field = field;
    /** @type {Map<number, Part>} The pieces of the base. One that has fallen is still listed. */
    this.plan = new Map();
    /** @type {Set<Post>} */
    this.posts = new Set();
    /** @type {(() => Edit | undefined)[][]} For each thing done, how to take each of its edits back as things then stand. */
    this.history = [];
    this.gold = 0;
    for (const [symbol, x, y] of parts.toSorted((one, other) => Number(!pieceOf(one[0])) - Number(!pieceOf(other[0])))) {
      this.apply(this.fresh(symbol, [x, y]));
    }
    this.gold = gold;
    field.effects.length = 0;
  }

  /** @returns {Part[]} */
  parts() {
    return [...this.plan.values(), ...[...this.posts].map(({ part }) => part)];
  }

  /**
   * The edits that a draft comes to, as far as the gold goes, and why any were left out.
   * @param {Draft} draft
   */
  quote({ tool, cells }) {
    /** @type {Edit[]} */
    const edits = [];
    let [cost, refusal, room] = [0, "", MOST_PARTS - this.plan.size - this.posts.size];
    const wanted = cells.map((cell) => this.editAt(tool, cell));
    for (const edit of tool === "sell" ? [...wanted, ...this.dismissals(cells)] : wanted) {
      if (typeof edit === "string") refusal ||= edit;
      else if (!this.affords(cost + edit.cost)) refusal = "Not enough gold";
      else if (tool.length === 1 && (edit.kind === "hire" || !this.plan.has(keyOf(edit.cell))) && room-- <= 0) refusal = `A base has at most ${MOST_PARTS} pieces`;
      else {
        edits.push(edit);
        cost += edit.cost;
      }
    }
    return { edits, cost, refusal };
  }

  /**
   * Returns why nothing was done, if so.
   * @param {Draft} draft
   */
  carryOut(draft) {
    const { edits, refusal } = this.quote(draft);
    if (!edits.length) return refusal;
    this.history = [...this.history.slice(1 - MOST_UNDONE), edits.map((edit) => this.apply(edit))];
    return "";
  }

  /** Returns why nothing was done, if so. */
  undo() {
    const edits = this.history.at(-1)?.flatMap((inverse) => inverse() ?? []);
    if (!edits) return "There is nothing to undo";
    if (!this.affords(edits.reduce((sum, { cost }) => sum + cost, 0))) return "Not enough gold to undo that";
    this.history.pop();
    for (const edit of edits) this.apply(edit);
    return edits.length ? "" : "That has fallen since";
  }

  /** @param {Cell} cell */
  swingDoor(cell) {
    const door = this.field.built.get(keyOf(cell));
    if (door?.piece !== DOOR) return;
    this.field.horde.setOpen(door.id, (door.isOpen = !door.isOpen));
    this.plan.set(keyOf(cell), [door.isOpen ? OPEN_DOOR : DOOR.symbol, cell[0], cell[1]]);
  }

  /** @param {number} cost */
  affords(cost) {
    return cost <= Math.max(0, this.gold) + ROUNDING;
  }

  /**
   * @param {string} tool
   * @param {Cell} cell
   * @returns {Edit | string} Or why there is none.
   */
  editAt(tool, cell) {
    const [built, planned] = [this.field.built.get(keyOf(cell)), this.plan.get(keyOf(cell))?.[0]];
    if (tool === "sell") return planned ? this.put(cell) : "There is nothing to sell there";
    if (tool === "repair") {
      if (built && built.health < built.piece.health) return this.mend(cell, built.piece.health - built.health) ?? "";
      return planned && !built ? this.fresh(planned, cell) : "There is nothing to repair there";
    }
    if (built && (guardOf(tool) || built.piece === pieceOf(tool))) return `There is a ${built.piece.name} there`;
    return obstacleAt(this.field.level, cell) ?? this.fresh(tool, cell);
  }

  /**
   * @param {string} symbol
   * @param {Cell} cell
   */
  fresh(symbol, cell) {
    const guard = guardOf(symbol);
    if (!guard) return this.put(cell, { symbol, health: pieceOf(symbol)?.health ?? 0 }, symbol);
    return hire({ part: [symbol, cell[0], cell[1]], id: 0n, troop: TROOPS.indexOf(guard) }, cell, guard.profile.health);
  }

  /**
   * @param {Cell} cell
   * @param {Stock} [stock]
   * @param {string} [planned]
   * @returns {Edit}
   */
  put(cell, stock, planned) {
    return { kind: "put", cell, stock, planned, cost: worth(stock) - worth(this.stockAt(cell)) };
  }

  /**
   * @param {Cell} cell
   * @param {number} wanted Taking a repair back never brings a piece down.
   * @returns {Edit | undefined}
   */
  mend(cell, wanted) {
    const stock = this.stockAt(cell);
    if (!stock) return undefined;
    const gain = Math.max(wanted, Math.min(0, 1 - stock.health));
    return { kind: "mend", cell, gain, cost: worth({ ...stock, health: gain }) };
  }

  /**
   * The guards who stand on these cells, and those who were posted there and have died.
   * @param {Cell[]} cells
   */
  dismissals(cells) {
    const keys = new Set(cells.map(keyOf));
    return [...this.posts].map((post) => this.dismissal(post)).filter(({ cell }) => keys.has(keyOf(cell)));
  }

  /**
   * @param {Post} post
   * @returns {Edit}
   */
  dismissal(post) {
    const unit = this.field.horde.unit(post.id);
    const cell = unit?.position.map(Math.floor) ?? [post.part[1], post.part[2]];
    return { kind: "dismiss", post, cell, cost: -hire(post, cell, unit?.health ?? 0).cost };
  }

  /** @param {Cell} cell */
  stockAt(cell) {
    const built = this.field.built.get(keyOf(cell));
    return built && { symbol: symbolOf(built), health: built.health };
  }

  /**
   * @param {Edit} edit
   * @returns {() => Edit | undefined} Its inverse.
   */
  apply(edit) {
    const { field } = this;
    const { cell } = edit;
    const [key, at] = [keyOf(cell), centreOf(cell)];
    const built = field.built.get(key);
    this.gold -= edit.cost;
    field.show(() => ({ kind: edit.kind === "mend" ? "mend" : "build", at }));
    switch (edit.kind) {
      case "put": {
        const [stock, planned] = [this.stockAt(cell), this.plan.get(key)?.[0]];
        if (built) field.raze(built);
        if (edit.stock) field.raise(edit.stock.symbol, cell, edit.stock.health);
        if (edit.planned) this.plan.set(key, [edit.planned, cell[0], cell[1]]);
        else this.plan.delete(key);
        return () => this.put(cell, stock, planned);
      }
      case "mend":
        if (built) field.setHealth(built, built.health + edit.gain);
        return () => this.mend(cell, -edit.gain);
      case "hire":
        this.posts.add(edit.post);
        if (edit.health > 0) field.horde.setHealth((edit.post.id = field.enlist(edit.post.troop, at)), edit.health);
        return () => this.dismissal(edit.post);
      case "dismiss": {
        const health = field.horde.unit(edit.post.id)?.health ?? 0;
        this.posts.delete(edit.post);
        field.dismiss(edit.post.id);
        return () => hire(edit.post, cell, health);
      }
    }
  }
}

/**
 * @param {Post} post
 * @param {Cell} cell
 * @param {number} health
 * @returns {Edit}
 */
function hire(post, cell, health) {
  const { gold, profile } = TROOPS[post.troop];
  return { kind: "hire", post, cell, health, cost: (gold * health) / profile.health };
}

/** @param {Stock | undefined} stock */
function worth(stock) {
  const piece = stock && pieceOf(stock.symbol);
  return piece ? (piece.price * stock.health) / piece.health : 0;
}
