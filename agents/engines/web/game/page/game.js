// What the page knows and wants, and the frames that it asks the worker for.

import { View } from "../draw/view.js";
import { remember, storeBase } from "../keeping/shelf.js";
import { find } from "../replay.js";
import { levelOf } from "../rules/base.js";
import { CAMPAIGN } from "../rules/levels.js";
import { Hand } from "./hand.js";
import { tell } from "./notice.js";

/** @typedef {import("../worker.js").Frame} Frame */
/** @typedef {import("../rules/base.js").Base} Base */

/** A longer gap between frames is a hidden tab or a stall, and is not made up for. */
const LONGEST_FRAME_SECONDS = 0.2;

/** The worker may spend this long on a frame's ticks, or as long as drawing takes if that is longer. */
const LEAST_BUDGET_MS = 30;

const INPUTS = ["pointermove", "pointerup", "wheel", "keydown", "click"];

/** How long the first siege has been under way when the page opens. */
export const HEAD_START_SECONDS = 7;

export class Game {
  /** @param {Base} base */
  constructor(base) {
    this.base = base;
    this.view = new View(find("map", HTMLCanvasElement), levelOf(base));
    this.hand = new Hand(this);
    /** @type {Frame | undefined} The last one of this game. */
    this.frame = undefined;
    /** @type {Pick<import("../worker.js").Request, "start" | "acts">} What the next request carries. */
    this.pending = { acts: [] };
    /** @type {bigint | import("breachwork").Cell | undefined} The unit or piece that is being asked about. */
    this.chosen = undefined;
    /** @type {Set<bigint>} The selected guards. */
    this.squad = new Set();
    /** @type {Set<string>} */
    this.overlays = new Set();
    this.isPaused = false;
    this.speed = 1;
    /** The game's seconds since the page opened. */
    this.clock = 0;
    this.onStart = () => {};
  }

  /**
   * Begins a base's level anew.
   * @param {Base} base
   * @param {number} [headStart] Without one, the horde waits to be sent, except in the sandbox.
   */
  start(base, headStart) {
    const level = levelOf(base);
    if (level !== this.view.level) this.view = new View(this.view.camera.canvas, level);
    this.pending = { start: { base, headStart: headStart ?? (level.isSandbox ? 0 : undefined) }, acts: [] };
    [this.base, this.frame, this.chosen, this.isPaused] = [base, undefined, undefined, false];
    this.squad.clear();
    this.hand.cancel();
    remember("level", level.id);
    this.onStart();
  }

  /** The level after this one. */
  next() {
    return CAMPAIGN[CAMPAIGN.indexOf(this.view.level) + 1];
  }

  /** @param {import("../rules/siege.js").Act} act */
  act(act) {
    this.pending.acts.push(act);
  }

  /**
   * Makes a base the player's own. A link that it came from no longer describes it.
   * @param {Base} base
   */
  keep(base) {
    this.base = base;
    if (!storeBase(base)) tell("This browser will not store your base. Use Share to keep it as a link.");
    else if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }

  /**
   * Asks for frames for ever, one at a time, so that a slow machine never piles them up.
   * @param {Worker} worker
   * @param {(frame: Frame, seconds: number) => void} present
   */
  run(worker, present) {
    let [then, seconds, isAwaited] = [performance.now(), 0, false];
    /** @type {Frame | undefined} */
    let fresh;
    worker.addEventListener("message", (/** @type {MessageEvent<Frame>} */ { data }) => {
      isAwaited = false;
      if (this.pending.start) return;
      this.frame = fresh = data;
      if (data.base) this.keep({ ...data.base, name: this.base.name });
      if (data.refusal) tell(`${data.refusal}.`);
    });
    let [isStirred, painted, budgetMs] = [false, then, LEAST_BUDGET_MS];
    for (const name of INPUTS) addEventListener(name, () => (isStirred = true));
    const loop = (/** @type {number} */ now) => {
      requestAnimationFrame(loop);
      const gap = Math.min(now - painted, 1000 * LONGEST_FRAME_SECONDS);
      [painted, budgetMs] = [now, Math.max(LEAST_BUDGET_MS, 0.9 * budgetMs, gap)];
      // While the worker is late, the view and the buttons answer from its last frame.
      if (isAwaited && isStirred && this.frame) present(this.frame, 0);
      isStirred = false;
      if (isAwaited) return;
      const [frame, shown] = [this.pending.start ? undefined : fresh, seconds];
      const isHeld = this.isPaused || !frame || document.querySelector("dialog:modal");
      seconds = isHeld ? 0 : this.speed * Math.min(Math.max(0, now - then) / 1000, LONGEST_FRAME_SECONDS);
      const questions = { chosen: this.chosen, draft: this.hand.draft(), overlays: [...this.overlays], squad: [...this.squad], area: this.view.area() };
      worker.postMessage({ ...this.pending, seconds, budgetMs, questions });
      [this.pending, then, isAwaited, fresh] = [{ acts: [] }, now, true, undefined];
      this.clock += shown;
      if (frame) present(frame, shown);
    };
    requestAnimationFrame(loop);
  }
}
