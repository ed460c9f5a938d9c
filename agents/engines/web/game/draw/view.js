// Which part of the map is in view. On an upright screen the map is turned, so that it fills it.

import { Camera } from "../replay.js";
import { sizeOf } from "../rules/land.js";

/** @typedef {import("breachwork").Point} Point */

/** How much of the sandbox is in view at first, each way from its middle. */
const SANDBOX_REACH = [30, 21];

export class View {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("../rules/levels.js").Level} level
   */
  constructor(canvas, level) {
    this.level = level;
    this.isTurned = false;
    this.camera = new Camera(canvas, [0, 0, 1, 1]);
    this.fit();
  }

  /**
   * From the map's cells to the camera's, and back.
   * @param {Point} point
   * @returns {[number, number]}
   */
  turn([x, y]) {
    return this.isTurned ? [y, x] : [x, y];
  }

  fit() {
    const { camera } = this;
    this.isTurned = camera.canvas.clientHeight > camera.canvas.clientWidth;
    const [width, height] = this.turn(sizeOf(this.level));
    const [across, down] = this.level.isSandbox ? this.turn(SANDBOX_REACH) : [width / 2, height / 2];
    camera.map = [0, 0, width, height];
    camera.fitted = [width / 2 - across, height / 2 - down, width / 2 + across, height / 2 + down];
    camera.measure();
  }

  /** Catches up with the canvas's size. */
  measure() {
    if (this.camera.fitted) this.fit();
    else this.camera.measure();
  }

  /** @param {Point} point */
  toPixels(point) {
    const [x, y] = this.turn(point);
    return [this.camera.left(x), this.camera.top(y)];
  }

  /** @param {Point} pixel */
  toMap([x, y]) {
    return this.turn(this.camera.toCells(x, y));
  }

  /**
   * The nearest point that is on the map.
   * @param {Point} point
   */
  onMap(point) {
    return sizeOf(this.level).map((side, axis) => Math.min(Math.max(point[axis], 0), side - 0.01));
  }

  /** The map's cells that are in view. */
  area() {
    const [left, top, right, bottom] = this.camera.view();
    return { min: this.turn([left, top]), max: this.turn([right, bottom]) };
  }

  /**
   * Moves as little as brings a point well into view.
   * @param {Point} point
   */
  reveal(point) {
    const { camera } = this;
    const [dx, dy] = this.toPixels(point).map((at, axis) => {
      const margin = camera.scale / 2;
      return Math.min(Math.max(at, margin), (axis ? camera.height : camera.width) - margin) - at;
    });
    if (dx || dy) camera.pan(dx, dy);
  }
}
