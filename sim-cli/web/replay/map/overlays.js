// What can be laid over the map: ETA, flow, fronts, congestion and stuck spots.

import { bitmap, make, swatch } from "../elements.js";
import { drawOverMap } from "./ground.js";
import { latest, Reader } from "../data/reel.js";
import { trace } from "./structures.js";
import { placeTag } from "../tags.js";
import { css, mix } from "../theme.js";
import { counted, figure, inSeconds } from "../wording.js";

/** @typedef {import("../player.js").Scene} Scene */
/** @typedef {import("../data/fields.js").Leaf} Leaf */

/** From near to far. It falls steadily in lightness, so it reads without hue. */
const HEAT = [[253, 231, 37], [94, 201, 98], [33, 145, 140], [59, 82, 139], [68, 1, 84]];
const HEAT_BANDS = 20;
const ARROW_PIXELS = 22;

export const OVERLAYS = ["heat", "flow", "fronts", "congestion", "stuck"];

/** About this many squares are looked at to choose the scale. */
const HEAT_SAMPLES = 5000;

/** @type {WeakMap<Leaf, HTMLCanvasElement>} */
const heatMaps = new WeakMap();

/** @type {Map<number, number>} */
const heatScales = new Map();

/**
 * What the field makes of the way from a square, without the handicap that only ranks a raider's prizes.
 * @param {Leaf} leaf
 * @param {number} square
 */
function secondsFrom(leaf, square) {
  return leaf.hasWay(square) && leaf.at(square).fits ? leaf.cost(square, false) / leaf.rate : NaN;
}

/**
 * The seconds at the far end of the colours. A profile's first field sets them for the whole replay.
 * @param {import("../data/fields.js").Fields} fields
 * @param {number} profile
 */
function heatScale(fields, profile) {
  if (!heatScales.has(profile)) {
    const leaf = fields.leaf(fields.heads.findIndex((it) => it.profile === profile));
    const stride = Math.ceil(leaf.onward.length / HEAT_SAMPLES) | 1;
    const samples = Float64Array.from({ length: Math.ceil(leaf.onward.length / stride) }, (_, index) => secondsFrom(leaf, index * stride));
    const sorted = samples.filter(Number.isFinite).sort();
    // The farthest few are often behind something very strong, and would flatten all the rest.
    heatScales.set(profile, Math.ceil((sorted[Math.floor(sorted.length * 0.98)] || 1) / 4) * 4);
  }
  return heatScales.get(profile) ?? 1;
}

/**
 * Colours go by the square root of the time, so that they still tell cells apart when little is left.
 * @param {Leaf} leaf
 * @param {number} most
 */
function paintHeat(leaf, most) {
  const bands = Array.from({ length: HEAT_BANDS }, (_, band) => {
    const along = (band / HEAT_BANDS) * (HEAT.length - 1);
    return [...mix(HEAT[Math.floor(along)], HEAT[Math.floor(along) + 1], along % 1), 140];
  });
  const band = (/** @type {number} */ square) => Math.min(HEAT_BANDS - 1, Math.floor(Math.sqrt(secondsFrom(leaf, square) / most) * HEAT_BANDS));
  return bitmap(leaf.width, leaf.onward.length / leaf.width, (square) => bands[band(square)]);
}

/**
 * Each overlay draws itself, and returns its caption.
 * @param {Scene} scene
 */
export function drawHeat(scene) {
  const { recording, field: { profile, leaf } } = scene;
  const { name } = recording.profiles[profile];
  if (!leaf) return make("div", `ETA of ${name}: it reads no field at this time`);
  const most = heatScale(recording.fields, profile);
  const image = heatMaps.get(leaf) ?? paintHeat(leaf, most);
  heatMaps.set(leaf, image);
  drawOverMap(scene, image);
  drawOverMap(scene, scene.ground.solids());
  const ramp = (/** @type {number[][]} */ colours) => {
    const element = make("i.ramp");
    element.style.background = `linear-gradient(to right, ${colours.map((it) => css(it, 0.7))})`;
    return element;
  };
  return make("div", `ETA of ${name}, tolls counted: 0`, ramp(HEAT.slice(0, 3)), figure(most / 4), ramp(HEAT.slice(2)), `${figure(most)}\u00a0s or more`);
}

/** @param {Scene} scene */
export function drawFlow(scene) {
  const { recording, context, camera, theme, field: { profile, leaf } } = scene;
  const { name, width } = recording.profiles[profile];
  if (!leaf) return make("div", `Flow of ${name}: it reads no field at this time`);
  const skip = Math.ceil(ARROW_PIXELS / camera.scale);
  const [left, top, right, bottom] = camera.view().map((it) => Math.ceil(it / skip) * skip);
  const [half, middle] = [skip * 0.28, width / 2];
  context.beginPath();
  for (let row = top; row < bottom; row += skip) {
    for (let column = left; column < right; column += skip) {
      const square = row * leaf.width + column;
      if (leaf.direction(square) < 0 || !leaf.at(square).fits) continue;
      const angle = (leaf.direction(square) * Math.PI) / 4;
      const at = (/** @type {number} */ turn, reach = half) => [column + Math.cos(angle + turn) * reach, row + Math.sin(angle + turn) * reach];
      trace(scene, [at(Math.PI), at(0)], middle);
      trace(scene, [at(1.1, half / 2), at(0), at(-1.1, half / 2)], middle);
    }
  }
  context.strokeStyle = css(theme.text, 0.45);
  context.lineWidth = 1;
  context.stroke();
  return make("div", `Flow of ${name} at ${inSeconds(leaf.tick / recording.tickRate)}`);
}

/** @param {Scene} scene */
export function drawCongestion({ recording, context, camera, theme, tick }) {
  const reader = new Reader(recording.congestion[latest(recording.congestion, tick)]?.bytes ?? new Uint8Array(2));
  let last = 0;
  const [side, squares] = [reader.number(), reader.list(() => ({ square: (last += reader.signed()), lost: reader.number() / 4 }))];
  for (const { square, lost } of squares) {
    const [x, y] = [(square % recording.width) * side, Math.floor(square / recording.width) * side];
    context.fillStyle = css(theme.vermilion, Math.min(0.65, lost * 0.35));
    context.fillRect(camera.left(x), camera.top(y), side * camera.scale, side * camera.scale);
  }
  return make("div", swatch("square", css(theme.vermilion, 0.6)), squares.length ? "Speed lost to the crowd" : "Nobody is held up");
}

/**
 * The largest fronts are labelled first, and more of them as the view closes in.
 * @param {Scene} scene
 */
export function drawFronts(scene) {
  const { recording: { ledger }, context, camera, theme, tick } = scene;
  const fronts = ledger.fronts[latest(ledger.fronts, tick)]?.fronts ?? [];
  context.strokeStyle = css(theme.text);
  context.lineWidth = Math.min(1.5, camera.scale / 6);
  let tags = 0;
  for (const [[left, top, right, bottom], crew, capacity] of fronts) {
    const [x, y] = [camera.left(left) - 2, camera.top(top) - 2];
    const [width, height] = [right + 1 - left, bottom + 1 - top].map((it) => it * camera.scale + 4);
    context.strokeRect(x, y, width, height);
    const isInView = x > -width && x < camera.width && y > 0 && y < camera.height;
    if (isInView && tags < 2 * camera.scale && placeTag(scene, `${crew}/${capacity}`, x + width / 2, y - 11, theme.faint)) tags++;
  }
  return fronts.length > 0 && make("div", swatch("frame", css(theme.text)), "Front: units sent / room for");
}

/** @param {Scene} scene */
export function drawStuck({ recording, context, camera, theme, tick }) {
  let spots = 0;
  context.strokeStyle = css(theme.vermilion);
  context.lineWidth = 2.5;
  for (const { cell, ticks } of recording.ledger.stuck.values()) {
    const times = latest(ticks, tick) + 1;
    if (!times) continue;
    spots++;
    context.beginPath();
    context.arc(camera.left(cell[0] + 0.5), camera.top(cell[1] + 0.5), 4 + camera.scale / 2 + 2 * Math.log2(times), 0, 2 * Math.PI);
    context.stroke();
  }
  return make("div", swatch("ring", css(theme.vermilion)), spots ? `Stuck so far: ${counted(spots, "spot")}` : "Nobody has got stuck so far");
}
