// The mouse and fingers on the map: drag, pinch, wheel and click.

import { show } from "./elements.js";
import { cellName } from "./wording.js";

/** @typedef {import("./player.js").Player} Player */

/** A press that moves less than this is a click; and a click this near a unit picks it. */
const CLICK_PIXELS = 5;
const PICK_PIXELS = 12;

/**
 * What a click means: a body under it, or else what stands there, a body nearby, or the cell.
 * @param {Player} player
 * @param {number[]} point
 * @returns {import("./player.js").Chosen}
 */
function pick(player, point) {
  const { recording, camera, tick } = player;
  const crowd = recording.motion.at(tick);
  let [nearest, gap] = [-1, Infinity];
  crowd.ids.forEach((id, row) => {
    const rim = Math.hypot(crowd.x[row] - point[0], crowd.y[row] - point[1]) - recording.profiles[crowd.profile[row]].radius;
    if (rim < gap) [nearest, gap] = [id, rim];
  });
  /** @type {import("./player.js").Chosen} */
  const cell = player.isOnMap(point) ? [Math.floor(point[0]), Math.floor(point[1])] : null;
  const isBuilt = cell && tick < (recording.ledger.pieceAt(cell, tick)?.gone ?? 0);
  return gap * camera.scale <= (isBuilt ? 0 : PICK_PIXELS) ? nearest : cell;
}

/** @param {Player} player */
export function listenToPointer(player) {
  const { camera } = player;
  const { canvas } = camera;
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  let travelled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pressed.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const [from, point] = [pressed.get(pointerId), camera.toCells(x, y)];
    show("under", player.isOnMap(point) && cellName(point.map(Math.floor)));
    if (!from) return;
    pressed.set(pointerId, [x, y]);
    travelled += Math.hypot(x - from[0], y - from[1]);
    if (travelled < CLICK_PIXELS) return;
    const other = [...pressed].find(([id]) => id !== pointerId)?.[1];
    if (other) camera.zoom(Math.hypot(x - other[0], y - other[1]) / (Math.hypot(from[0] - other[0], from[1] - other[1]) || 1), other[0], other[1]);
    else camera.pan(x - from[0], y - from[1]);
    player.isFollowing = false;
    player.refresh();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled < CLICK_PIXELS) player.choose(pick(player, camera.toCells(event.offsetX, event.offsetY)));
  });
  canvas.addEventListener("pointerleave", () => show("under"));
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
    player.refresh();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
