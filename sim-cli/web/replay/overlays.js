// What can be laid over the map: ETA, flow, fronts, congestion and stuck spots.

import { bitmap, make, swatch } from "./elements.js";
import { drawOverMap } from "./ground.js";
import { readCongestion } from "./minds.js";
import { latest, Reader } from "./reel.js";
import { trace } from "./structures.js";
import { placeTag } from "./tags.js";
import { css, mix } from "./theme.js";
import { counted, inSeconds } from "./wording.js";

/** @typedef {import("./player.js").Scene} Scene */
/** @typedef {import("./fields.js").Field} Field */

/** From near to far. It falls steadily in lightness, so it reads without hue. */
const HEAT = [[253, 231, 37], [94, 201, 98], [33, 145, 140], [59, 82, 139], [68, 1, 84]];
const HEAT_BANDS = 20;
const ARROW_PIXELS = 22;

/** @type {WeakMap<Field, {image: HTMLCanvasElement, most: number}>} */
const heatMaps = new WeakMap();

/**
 * @param {import("./recording.js").Recording} recording
 * @param {Field} field
 */
function paintHeat({ fields, thinning }, { seconds }) {
  const sorted = seconds.filter((it) => !Number.isNaN(it)).sort();
  // The farthest few are often behind something very strong, and would flatten all the rest.
  const most = sorted[Math.floor(sorted.length * 0.98)] || 1;
  const bands = Array.from({ length: HEAT_BANDS }, (_, band) => {
    const along = (band / HEAT_BANDS) * (HEAT.length - 1);
    return [...mix(HEAT[Math.floor(along)], HEAT[Math.floor(along) + 1], along % 1), 140];
  });
  // A sample that fell on a wall also stands for open cells beside it, so it takes a neighbour's value.
  const offsets = thinning.fieldStride > 1 ? [0, 1, fields.columns, fields.columns + 1] : [0];
  const image = bitmap(fields.columns, fields.rows, (index) => {
    const sample = seconds[index + (offsets.find((offset) => seconds[index + offset] >= 0) ?? 0)];
    return bands[Math.min(HEAT_BANDS - 1, Math.floor((sample / most) * HEAT_BANDS))];
  });
  return { image, most };
}

/**
 * Each overlay draws itself, and returns its caption.
 * @param {Scene} scene
 */
export function drawHeat(scene) {
  const { recording, field } = scene;
  if (!field) return make("div", "ETA: no field at this time");
  const heat = heatMaps.get(field) ?? paintHeat(recording, field);
  heatMaps.set(field, heat);
  drawOverMap(scene, heat.image, recording.thinning.fieldStride);
  drawOverMap(scene, scene.ground.solids());
  const ramp = make("i.ramp");
  ramp.style.background = `linear-gradient(to right, ${HEAT.map((it) => css(it, 0.7))})`;
  return make("div", "To the core, queues counted: 0", ramp, inSeconds(heat.most));
}

/** @param {Scene} scene */
export function drawFlow(scene) {
  const { recording, context, camera, theme, field } = scene;
  if (!field) return make("div", "Flow: no field at this time");
  const stride = recording.thinning.fieldStride;
  const skip = Math.ceil(ARROW_PIXELS / camera.scale / stride);
  const [left, top, right, bottom] = camera.view().map((it) => Math.ceil(it / stride / skip) * skip);
  const [half, middle] = [skip * stride * 0.28, recording.profiles[field.profile].width / 2];
  context.beginPath();
  for (let row = top; row < bottom; row += skip) {
    for (let column = left; column < right; column += skip) {
      const heading = field.headings[row * recording.fields.columns + column];
      if (!heading) continue;
      const angle = ((heading - 1) * Math.PI) / 8;
      const at = (/** @type {number} */ turn, reach = half) => [column * stride + Math.cos(angle + turn) * reach, row * stride + Math.sin(angle + turn) * reach];
      trace(scene, [at(Math.PI), at(0)], middle);
      trace(scene, [at(1.1, half / 2), at(0), at(-1.1, half / 2)], middle);
    }
  }
  context.strokeStyle = css(theme.text, 0.45);
  context.lineWidth = 1;
  context.stroke();
  return make("div", `Flow of ${recording.profiles[field.profile].name} at ${inSeconds(field.tick / recording.tickRate)}`);
}

/** @param {Scene} scene */
export function drawCongestion({ recording, context, camera, theme, tick }) {
  const take = recording.minds.takes[latest(recording.minds.takes, tick)];
  const { side, squares } = take ? readCongestion(new Reader(take.bytes)) : { side: 1, squares: [] };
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
