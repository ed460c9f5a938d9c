// One game, from the first wall to the win or the loss.

import { goldFor, levelOf } from "./base.js";
import { fight, TICK_RATE } from "./combat.js";
import { Field } from "./field.js";
import { Flood, Waves } from "./muster.js";
import { Works } from "./works.js";

/** @typedef {import("./base.js").Base} Base */
/** @typedef {import("breachwork").Cell} Cell */
/** @typedef {{kind: "order", units: bigint[], task: import("breachwork").Task, options?: import("breachwork").TaskOptions}} Orders */
/**
 * What a player does.
 * @typedef {{kind: "edit", draft: import("./works.js").Draft}
 *   | {kind: "undo" | "send"}
 *   | {kind: "door", cell: Cell}
 *   | {kind: "size", size: number}
 *   | Orders} Act
 */

export class Siege {
  /**
   * @param {import("breachwork").HordeClass} Horde
   * @param {Base} base
   */
  constructor(Horde, base) {
    this.base = base;
    this.level = levelOf(base);
    this.field = new Field(Horde, this.level, base.teamwork);
    this.works = new Works(this.field, base.parts, goldFor(base));
    this.muster = this.level.isSandbox ? new Flood(this.level, base.size) : new Waves(this.level);
    /** @type {"building" | "siege" | "won" | "lost"} */
    this.phase = "building";
    /** Since the horde was sent. */
    this.ticks = 0;
    /** @type {number | undefined} The time at which the keep was first reached. */
    this.reached = undefined;
  }

  time() {
    return this.ticks / TICK_RATE;
  }

  /** The index of the last wave that has set out, or -1. */
  wave() {
    return this.phase === "building" ? -1 : this.level.waves.findLastIndex(({ time }) => time <= this.time());
  }

  /** Whether every attacker so far is dead, with a wave still to set out. */
  isLull() {
    return this.phase === "siege" && this.muster instanceof Waves && !this.field.attackers && this.muster.nextTick() > this.ticks + TICK_RATE;
  }

  /** Begins the siege, or cuts a lull short. */
  send() {
    if (this.phase === "building") this.phase = "siege";
    else if (this.muster instanceof Waves && this.isLull()) this.ticks = Math.ceil(this.muster.nextTick());
  }

  /**
   * Returns why nothing was done, if so.
   * @param {Act} act
   */
  act(act) {
    const { works } = this;
    let refusal = "";
    if (act.kind === "edit") refusal = works.carryOut(act.draft);
    else if (act.kind === "undo") refusal = works.undo();
    else if (act.kind === "door") works.swingDoor(act.cell);
    else if (act.kind === "send") this.send();
    else if (act.kind === "size" && this.muster instanceof Flood) this.muster.size = act.size;
    else if (act.kind === "order") refusal = this.order(act);
    this.base = { ...this.base, parts: works.parts(), size: act.kind === "size" ? act.size : this.base.size };
    return refusal;
  }

  /**
   * The page is a frame behind, so the guards that it names may have died. Returns why nothing was done, if so.
   * @param {Orders} orders
   */
  order({ units, task, options }) {
    const { horde, troops } = this.field;
    const living = units.filter((id) => troops.has(id));
    if (!living.length) return "";
    try {
      horde.order(living, task, options);
      return "";
    } catch (error) {
      if (/** @type {import("breachwork").BreachworkError} */ (error).code === "tooManyTasks") return "They can remember no more orders";
      throw error;
    }
  }

  tick() {
    const { field } = this;
    if (this.phase === "lost") return;
    if (this.phase === "siege") this.muster.send(field, this.ticks++);
    field.horde.step(1 / TICK_RATE);
    if (this.phase !== "siege") return;
    if (this.reached === undefined && field.horde.strikes().targets.includes(field.keep)) this.reached = this.time();
    this.works.gold += fight(field, this.ticks);
    if (!field.keepHealth) this.phase = "lost";
    else if (!field.attackers && !this.muster.toCome()) this.phase = "won";
  }
}
