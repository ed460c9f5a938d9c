// The player's hand on the map: what a click or a drag means, whether by mouse, finger or keys.

import { find } from "../replay.js";
import { guardOf, pieceOf, STONE, TROOPS } from "../rules/catalogue.js";

/** @typedef {import("breachwork").Point} Point */
/** @typedef {import("breachwork").Cell} Cell */

/** A click this near a unit's rim picks it: in pixels if it could mean nothing else, and otherwise in cells. */
const PICK_PIXELS = 16;
const PICK_CELLS = 0.3;

/**
 * @param {Cell} from
 * @param {Cell} to
 */
export function line(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return Array.from({ length: steps + 1 }, (_, step) => from.map((it, axis) => Math.round(it + ((to[axis] - it) * step) / (steps || 1))));
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function box(from, to) {
  return line(from, [from[0], to[1]]).flatMap(([x, y]) => line([x, y], [to[0], y]));
}

export class Hand {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    /** "select", "repair", "sell", or the symbol of what to build. */
    this.tool = STONE.symbol;
    /** @type {Point | undefined} Where it is. */
    this.point = undefined;
    /** @type {Point | undefined} Where the drag began, if there is one. */
    this.anchor = undefined;
    this.isByKeyboard = false;
    /** After a unit is picked, its plan is shown in place of a forecast until the hand moves off. */
    this.isResting = false;
  }

  isBox() {
    return !pieceOf(this.tool) && !guardOf(this.tool);
  }

  /** @param {Point} point */
  moveTo(point) {
    this.point = this.game.view.onMap(point);
  }

  /** @param {Point} from */
  dragFrom(from) {
    [this.anchor, this.isResting] = [this.game.view.onMap(from), false];
  }

  cancel() {
    this.anchor = undefined;
    if (!this.isByKeyboard) this.point = undefined;
  }

  /** @param {string} tool */
  take(tool) {
    [this.tool, this.anchor, this.isResting] = [tool, undefined, false];
    if (tool !== "select") this.game.squad.clear();
  }

  /** @param {Point} point */
  pieceAt(point) {
    const [x, y] = point.map(Math.floor);
    return pieceOf(this.game.frame?.pieces.find((it) => it.x === x && it.y === y && it.share)?.symbol ?? "");
  }

  /** The edit that letting go would make. */
  edit() {
    if (!this.point || this.tool === "select") return undefined;
    const [from, to] = [this.anchor ?? this.point, this.point].map((point) => point.map(Math.floor));
    return { tool: this.tool, cells: (this.isBox() ? box : line)(from, to) };
  }

  /** The edit to show a forecast of. */
  draft() {
    const isAsking = this.isResting && this.game.chosen !== undefined;
    return this.anchor || !(isAsking || this.subject() !== undefined) ? this.edit() : undefined;
  }

  /**
   * What a click would ask about, or swing, in place of using the tool.
   * @returns {bigint | Cell | undefined}
   */
  subject() {
    const { point, tool, game: { frame, view, squad } } = this;
    if (!point || !frame) return undefined;
    if (tool === "sell" || tool === "repair") return undefined;
    const piece = this.pieceAt(point);
    if (piece) return tool === "select" || piece.isDoor || piece === pieceOf(tool) ? point.map(Math.floor) : undefined;
    const { ids, positions, troops } = frame.units;
    let [nearest, least] = [-1, tool === "select" && !squad.size ? PICK_PIXELS / view.camera.scale : PICK_CELLS];
    for (let row = 0; row < ids.length; row++) {
      const gap = Math.sqrt((positions[2 * row] - point[0]) ** 2 + (positions[2 * row + 1] - point[1]) ** 2) - TROOPS[troops[row]].profile.radius;
      if (gap < least) [nearest, least] = [row, gap];
    }
    return ids[nearest];
  }

  /**
   * Ends a drag, or clicks.
   * @param {boolean} isAdded Whether a selection or an order comes on top of the last.
   * @param {ReturnType<Hand["subject"]>} subject What was under the hand when it pressed.
   */
  release(isAdded, subject = this.subject()) {
    const { game, point, anchor } = this;
    const draft = this.edit();
    this.anchor = undefined;
    if (!point) return;
    if (!anchor && subject !== undefined) this.pick(subject, isAdded);
    else if (draft) game.act({ kind: "edit", draft });
    else if (anchor) this.select(([x, y]) => (x - anchor[0]) * (x - point[0]) <= 0 && (y - anchor[1]) * (y - point[1]) <= 0, isAdded);
    else if (game.squad.size) this.order(isAdded);
    else game.chosen = undefined;
    if (draft && (anchor || subject === undefined)) game.chosen = undefined;
  }

  /**
   * @param {bigint | Cell} subject
   * @param {boolean} isAdded
   */
  pick(subject, isAdded) {
    const { game } = this;
    const units = game.frame?.units;
    if (typeof subject !== "bigint") {
      if (this.pieceAt(subject)?.isDoor) return game.act({ kind: "door", cell: subject });
    } else if (units && TROOPS[units.troops[units.ids.indexOf(subject)]]?.symbol) {
      this.select((_, id) => id === subject, isAdded);
    }
    [game.chosen, this.isResting] = [subject, true];
  }

  /**
   * Selects the guards that pass a test.
   * @param {(point: Point, id: bigint) => boolean} test
   */
  select(test, isAdded = false) {
    const { squad, frame } = this.game;
    if (!isAdded) squad.clear();
    frame?.units.troops.forEach((troop, row) => {
      const { ids, positions } = frame.units;
      if (TROOPS[troop].symbol && test([positions[2 * row], positions[2 * row + 1]], ids[row])) squad.add(ids[row]);
    });
    if (squad.size) this.take("select");
  }

  /**
   * Sends the selected guards to the hand.
   * @param {boolean} queued
   */
  order(queued) {
    const { game, point } = this;
    if (!point || !game.squad.size) return;
    const [task, formation] = [find("task", HTMLSelectElement), find("formation", HTMLSelectElement)];
    const orders = { kind: "order", units: [...game.squad], task: { kind: task.value, to: point }, options: { formation: formation.value, queued } };
    game.act(/** @type {import("../rules/siege.js").Orders} */ (orders));
  }
}
