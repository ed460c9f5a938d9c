// The units: attackers as discs and guards as squares, coloured by order.

import { AIDING, GUARD, orderOf, rowOf, STRIKING } from "../data/motion.js";
import { nearestPointOf, trace } from "./structures.js";
import { css } from "../theme.js";
import { ORDERS } from "../wording.js";

/** @typedef {import("../player.js").Scene} Scene */

/** Under this radius, in pixels, a square looks the same as a disc and is far quicker to draw. */
const ROUND_RADIUS = 2.5;

/** From this many pixels a cell, wounds and blows in melee are drawn. Shots always are. */
const CLOSE_CELL = 10;

/** @param {Scene} scene */
export function drawCrowd(scene) {
  const { context, camera, crowd, theme } = scene;
  const [left, top, right, bottom] = camera.view();
  /** @type {Map<import("../wording.js").Colour, number[]>} */
  const byColour = new Map(Object.values(ORDERS).map(({ colour }) => [colour, []]));
  for (let row = 0; row < crowd.ids.length; row++) {
    const [x, y] = [crowd.x[row], crowd.y[row]];
    if (x > left - 4 && x < right + 4 && y > top - 4 && y < bottom + 4) byColour.get(ORDERS[orderOf(crowd.state[row])].colour)?.push(row);
  }
  byColour.forEach((rows, colour) => {
    context.fillStyle = context.strokeStyle = css(theme[colour]);
    for (const row of rows) if (camera.scale >= CLOSE_CELL || scene.recording.profiles[crowd.profile[row]].isRanged) drawBlow(scene, row);
    for (const row of rows) drawBody(scene, row);
  });
  if (camera.scale >= CLOSE_CELL) for (const row of [...byColour.values()].flat()) drawWound(scene, row);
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
 * A line from a unit to what it strikes or aids.
 * @param {Scene} scene
 * @param {number} row
 */
function drawBlow(scene, row) {
  const { context, camera, crowd, recording } = scene;
  if (!(crowd.state[row] & (STRIKING | AIDING))) return;
  /** @type {import("../data/ledger.js").Point} */
  const from = [crowd.x[row], crowd.y[row]];
  const [enemy, piece] = [rowOf(crowd, -crowd.target[row] - 1), recording.ledger.pieces[crowd.target[row] - 1]];
  if (enemy < 0 && !piece) return;
  context.lineWidth = Math.max(0.6, camera.scale / 12);
  context.beginPath();
  trace(scene, [from, piece ? nearestPointOf(piece.cells, from) : [crowd.x[enemy], crowd.y[enemy]]]);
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
