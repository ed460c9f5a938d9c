// What can be laid over the map: the flow, the fronts and the queues.

import { css, figure, placeTag } from "../replay.js";

/** @typedef {import("../worker.js").Frame} Frame */
/** @typedef {import("../replay.js").Surface & {view: import("./view.js").View}} Scene */

const ARROW_PIXELS = 20;

/**
 * @param {Scene} scene
 * @param {NonNullable<Frame["flow"]>} flow
 */
export function drawFlow({ context, camera, view, theme }, { count, cells, headings }) {
  const skip = Math.ceil(ARROW_PIXELS / camera.scale);
  const reach = Math.min(9, 0.28 * skip * camera.scale);
  context.beginPath();
  for (let index = 0; index < count; index++) {
    if (cells[2 * index] % skip || cells[2 * index + 1] % skip) continue;
    const [x, y] = view.toPixels([cells[2 * index] + 0.5, cells[2 * index + 1] + 0.5]);
    const [dx, dy] = view.turn([headings[2 * index] * reach, headings[2 * index + 1] * reach]);
    context.moveTo(x - dx, y - dy);
    context.lineTo(x + dx, y + dy);
    context.moveTo(x + 0.2 * dx - 0.5 * dy, y + 0.2 * dy + 0.5 * dx);
    context.lineTo(x + dx, y + dy);
    context.lineTo(x + 0.2 * dx + 0.5 * dy, y + 0.2 * dy - 0.5 * dx);
  }
  Object.assign(context, { strokeStyle: css(theme.text, 0.55), lineWidth: 1.3 });
  context.stroke();
}

/**
 * A diamond on each cell, which is the larger the longer the wait.
 * @param {Scene} scene
 * @param {NonNullable<Frame["queues"]>} queues
 */
export function drawQueues({ context, camera, view, theme }, { count, cells, seconds }) {
  Object.assign(context, { fillStyle: css(theme.purple, 0.75), strokeStyle: css(theme.panel), lineWidth: 1 });
  for (let index = 0; index < count; index++) {
    if (seconds[index] < 0.1) continue;
    const [x, y] = view.toPixels([cells[2 * index] + 0.5, cells[2 * index + 1] + 0.5]);
    const reach = camera.scale * Math.min(0.5, 0.25 * Math.sqrt(seconds[index]));
    context.beginPath();
    for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]]) context.lineTo(x + dx * reach, y + dy * reach);
    context.fill();
    if (reach > 3) context.stroke();
  }
}

/**
 * @param {Scene} scene
 * @param {NonNullable<Frame["fronts"]>} fronts
 */
export function drawFronts(scene, fronts) {
  const { context, view, theme } = scene;
  for (const { bounds: { min, max }, crew, secondsLeft } of fronts.filter((front) => front.crew)) {
    const [[left, top], [right, bottom]] = [view.toPixels(min), view.toPixels([max[0] + 1, max[1] + 1])];
    for (const [lineWidth, colour] of /** @type {const} */ ([[5, theme.panel], [2.5, theme.vermilion]])) {
      Object.assign(context, { lineWidth, strokeStyle: css(colour) });
      context.strokeRect(left - 3, top - 3, right - left + 6, bottom - top + 6);
    }
    placeTag(scene, `crew ${crew}${secondsLeft < Infinity ? ` · ${figure(secondsLeft)} s` : ""}`, (left + right) / 2, top - 15, theme.text);
  }
}
