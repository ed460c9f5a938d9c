// Towers' shots, where units have just died, and noises.

import { rowOf } from "../data/motion.js";
import { latest } from "../data/reel.js";
import { css } from "../theme.js";
import { nearestPointOf, trace } from "./structures.js";

/** @typedef {import("../player.js").Scene} Scene */

/** A death is marked for this long. */
const MOURNING_SECONDS = 4;
const ECHO_SECONDS = 2.5;

/** @param {Scene} scene */
export function drawShots(scene) {
  const { recording, context, camera, crowd, theme, tick } = scene;
  const width = Math.min(3, Math.max(1, camera.scale / 9));
  Object.assign(context, { lineWidth: width, strokeStyle: css(theme.vermilion) });
  context.beginPath();
  for (const { tower, who, point } of recording.lives.shotsAt(tick) ?? []) {
    if (!tower || tick >= tower.gone) continue;
    const row = rowOf(crowd, who.id);
    const [x, y] = row < 0 ? point : [crowd.x[row], crowd.y[row]];
    trace(scene, [nearestPointOf(tower.cells, [x, y]), [x, y]]);
    context.arc(camera.left(x), camera.top(y), width, 0, 2 * Math.PI);
  }
  context.stroke();
}

/**
 * A dagger for each, which fades.
 * @param {Scene} scene
 */
export function drawDeaths(scene) {
  const { recording: { lives: { exits }, tickRate }, context, camera, theme, tick } = scene;
  const [span, arm] = [MOURNING_SECONDS * tickRate, Math.max(0.3, 2.5 / camera.scale)];
  context.lineWidth = Math.max(1, camera.scale / 9);
  for (let index = latest(exits, tick); index >= 0 && exits[index].tick > tick - span; index--) {
    const { point: [x, y], killer, tick: when } = exits[index];
    if (!killer) continue;
    context.strokeStyle = css(theme.text, 1 - (tick - when) / span);
    context.beginPath();
    trace(scene, [[x, y - arm], [x, y + arm * 1.3]]);
    trace(scene, [[x - arm * 0.75, y - arm * 0.25], [x + arm * 0.75, y - arm * 0.25]]);
    context.stroke();
  }
}

/**
 * A dot for each, and a ring as far as it is heard, which fade.
 * @param {Scene} scene
 */
export function drawNoises({ recording: { ledger: { noises }, tickRate, width, height }, context, camera, theme, tick }) {
  const span = ECHO_SECONDS * tickRate;
  context.lineWidth = 2;
  for (let index = latest(noises, tick); index >= 0 && noises[index].tick > tick - span; index--) {
    const { cell: [x, y], radius, tick: when } = noises[index];
    context.strokeStyle = css(theme.orange, 1 - (tick - when) / span);
    for (const cells of [0.15, 0.5, Math.min(radius, width + height)]) {
      context.beginPath();
      context.arc(camera.left(x + 0.5), camera.top(y + 0.5), cells * camera.scale, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}
