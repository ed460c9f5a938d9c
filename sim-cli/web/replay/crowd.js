// The units: attackers as discs and guards as squares, coloured by order.

import { apart } from "./minds.js";
import { GUARD, STRIKING } from "./motion.js";
import { trace } from "./structures.js";
import { css } from "./theme.js";
import { ORDERS } from "./wording.js";

/** @typedef {import("./player.js").Scene} Scene */

/** Under this radius, in pixels, a square looks the same as a disc and is far quicker to draw. */
const ROUND_RADIUS = 2.5;

/** From this many pixels a cell, blows and wounds are drawn. */
const CLOSE_CELL = 10;

/** @param {Scene} scene */
export function drawCrowd(scene) {
  const { context, camera, crowd, theme } = scene;
  const [left, top, right, bottom] = camera.view();
  /** @type {number[][]} */
  const byOrder = ORDERS.map(() => []);
  for (let row = 0; row < crowd.ids.length; row++) {
    const [x, y] = [crowd.x[row], crowd.y[row]];
    if (x > left - 4 && x < right + 4 && y > top - 4 && y < bottom + 4) byOrder[crowd.state[row] & 7].push(row);
  }
  byOrder.forEach((rows, order) => {
    context.fillStyle = context.strokeStyle = css(theme[ORDERS[order].colour]);
    if (camera.scale >= CLOSE_CELL) for (const row of rows) drawBlow(scene, row);
    for (const row of rows) drawBody(scene, row);
  });
  if (camera.scale >= CLOSE_CELL) for (const row of byOrder.flat()) drawWound(scene, row);
}

/**
 * @param {Scene} scene
 * @param {number} row
 */
export function radiusInPixels({ recording, crowd, camera }, row) {
  return Math.max(0.9, recording.profiles[crowd.profile[row]].radius * camera.scale);
}

/**
 * @param {Scene} scene
 * @param {number} row
 */
function drawBody(scene, row) {
  const { context, camera, crowd, theme } = scene;
  const [x, y, radius] = [camera.left(crowd.x[row]), camera.top(crowd.y[row]), radiusInPixels(scene, row)];
  if (crowd.state[row] & GUARD) {
    context.strokeStyle = css(theme.text);
    context.lineWidth = Math.max(1, radius / 4);
    context.fillRect(x - radius * 0.85, y - radius * 0.85, 1.7 * radius, 1.7 * radius);
    context.strokeRect(x - radius * 0.85, y - radius * 0.85, 1.7 * radius, 1.7 * radius);
  } else if (radius < ROUND_RADIUS) {
    // On whole pixels, there are no edges to blend.
    const side = Math.round(1.7 * radius);
    context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  } else {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}

/**
 * A line from a unit to what it strikes.
 * @param {Scene} scene
 * @param {number} row
 */
function drawBlow(scene, row) {
  const { context, camera, crowd, recording } = scene;
  if (!(crowd.state[row] & STRIKING)) return;
  /** @type {import("./ledger.js").Point} */
  const from = [crowd.x[row], crowd.y[row]];
  const enemy = crowd.target[row] < 0 ? crowd.ids.indexOf(-crowd.target[row] - 1) : -1;
  const cells = recording.ledger.pieces[crowd.target[row] - 1]?.cells ?? [];
  const within = (/** @type {number} */ value, /** @type {number} */ cell) => Math.min(Math.max(value, cell + 0.2), cell + 0.8);
  /** @type {import("./ledger.js").Point[]} */
  const ends = enemy >= 0 ? [[crowd.x[enemy], crowd.y[enemy]]] : cells.map(([x, y]) => [within(from[0], x), within(from[1], y)]);
  if (!ends.length) return;
  context.lineWidth = camera.scale / 12;
  context.beginPath();
  trace(scene, [from, ends.reduce((best, end) => (apart(end, from) < apart(best, from) ? end : best))]);
  context.stroke();
}

/**
 * A hole that grows as health is lost.
 * @param {Scene} scene
 * @param {number} row
 */
function drawWound(scene, row) {
  const { context, camera, crowd, theme } = scene;
  const lost = 1 - crowd.health[row] / 100;
  if (lost <= 0 || !crowd.health[row]) return;
  context.fillStyle = css(theme.floor);
  context.beginPath();
  context.arc(camera.left(crowd.x[row]), camera.top(crowd.y[row]), radiusInPixels(scene, row) * 0.7 * Math.sqrt(lost), 0, 2 * Math.PI);
  context.fill();
}
