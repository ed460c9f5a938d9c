// Which part of the map is in view.

/** @typedef {import("./data/ledger.js").Point} Point */
/** @typedef {[number, number, number, number]} Area Left, top, right and bottom, in cells. */

const LARGEST_CELL = 96;
const LARGEST_FITTED_CELL = 56;
const MARGIN = 12;

export class Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Area} map
   */
  constructor(canvas, map) {
    this.canvas = canvas;
    this.map = map;
    /** @type {Area | null} What to keep in view as the window changes, until the user moves. */
    this.fitted = map;
    this.width = this.height = 1;
    /** The cell in the middle, and the pixels a cell. */
    this.x = this.y = this.scale = 1;
  }

  /** Catches up with the canvas's size. */
  measure() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (!this.fitted) return;
    const [left, top, right, bottom] = this.fitted;
    [this.x, this.y, this.scale] = [(left + right) / 2, (top + bottom) / 2, this.scaleFor(this.fitted)];
  }

  /** @param {Area} area */
  scaleFor([left, top, right, bottom]) {
    const [width, height] = [this.width, this.height].map((it) => Math.max(1, it - 2 * MARGIN));
    return Math.min(width / (right - left), height / (bottom - top), LARGEST_FITTED_CELL);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centreOn(x, y) {
    this.fitted = null;
    [this.x, this.y] = [Math.min(Math.max(x, 0), this.map[2]), Math.min(Math.max(y, 0), this.map[3])];
  }

  /**
   * Drags the map by this many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.centreOn(this.x - dx / this.scale, this.y - dy / this.scale);
  }

  /**
   * Zooms about a pixel, which stays over the same cell.
   * @param {number} factor
   */
  zoom(factor, pixelX = this.width / 2, pixelY = this.height / 2) {
    const [x, y] = this.toCells(pixelX, pixelY);
    this.scale = Math.min(Math.max(this.scale * factor, this.scaleFor(this.map) / 2), LARGEST_CELL);
    this.pan(pixelX - this.left(x), pixelY - this.top(y));
  }

  /** @param {number} x */
  left(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  top(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  /**
   * @param {number} pixelX
   * @param {number} pixelY
   * @returns {Point}
   */
  toCells(pixelX, pixelY) {
    return [this.x + (pixelX - this.width / 2) / this.scale, this.y + (pixelY - this.height / 2) / this.scale];
  }

  /**
   * The whole cells of the map that are in view.
   * @returns {Area}
   */
  view() {
    const [left, top] = this.toCells(0, 0).map((it) => Math.max(0, Math.floor(it)));
    const [right, bottom] = this.toCells(this.width, this.height).map((it, axis) => Math.min(this.map[axis + 2], Math.ceil(it)));
    return [left, top, right, bottom];
  }
}
