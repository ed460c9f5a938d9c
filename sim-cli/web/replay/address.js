// The address holds the moment, the view and the selection: `#t=12.4&unit=7&view=20,13,24&show=flow`.

import { OVERLAYS } from "./map/overlays.js";

/** @typedef {import("./player.js").Player} Player */

/** Browsers refuse a page that rewrites its address many times a second. */
const REWRITE_MILLISECONDS = 400;

/** Where cells would be smaller than this many pixels, an address with no view opens on its selection. */
const LEGIBLE_CELL = 4;

/**
 * Exactly so many finite numbers, with commas between; or else none.
 * @param {string | null} text
 * @param {number} count
 */
function numbersIn(text, count) {
  const numbers = text?.split(",").map((it) => (it.trim() ? Number(it) : NaN)) ?? [];
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

/** @param {Player} player */
function addressOf({ recording, camera, tick, chosen, overlays, fieldProfile }) {
  const brief = (/** @type {number} */ value, digits = 2) => Number(value.toFixed(digits));
  const parts = [
    `t=${brief(Math.floor(tick) / recording.tickRate, 4)}`,
    chosen !== null && (typeof chosen === "number" ? `unit=${chosen}` : `cell=${chosen}`),
    camera.fitted !== camera.map && `view=${[camera.x, camera.y, Math.min(camera.width, camera.height) / camera.scale].map((it) => brief(it))}`,
    `show=${OVERLAYS.filter((name) => overlays.has(name))}`,
    fieldProfile >= 0 && `field=${fieldProfile}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

/**
 * Goes where the address says, passing over any part that makes no sense here.
 * @param {Player} player
 */
function followAddress(player) {
  const { recording, camera } = player;
  const parts = new URLSearchParams(location.hash.slice(1));
  const read = (/** @type {string} */ name, count = 1) => numbersIn(parts.get(name), count);
  const [[seconds] = [], [unit = -1] = [], cell, view, [profile = -1] = []] = [read("t"), read("unit"), read("cell", 2), read("view", 3), read("field")];
  if (seconds !== undefined) player.stopAt(Math.round(seconds * recording.tickRate));
  player.choose(Number.isInteger(unit) && unit >= 0 ? unit : cell && player.isOnMap(cell) ? [Math.floor(cell[0]), Math.floor(cell[1])] : null);
  player.fieldProfile = recording.fields.profiles.includes(profile) ? profile : -1;
  if (parts.has("show")) player.overlays = new Set(parts.get("show")?.split(",").filter((name) => OVERLAYS.includes(name)));
  camera.fitted = camera.map;
  camera.measure();
  if (view && view[2] > 0) {
    camera.zoom(Math.min(camera.width, camera.height) / view[2] / camera.scale);
    camera.centreOn(view[0], view[1]);
  } else if (camera.scale < LEGIBLE_CELL) {
    player.reveal(4 * LEGIBLE_CELL);
  }
  return seconds !== undefined;
}

/**
 * Keeps the page and its address in step from now on, and says whether the address named a moment.
 * @param {Player} player
 */
export function keepAddress(player) {
  let timer = 0;
  const rewrite = () => {
    timer = 0;
    if (location.hash !== addressOf(player)) history.replaceState(null, "", addressOf(player));
  };
  player.afterDrawing = () => (timer ||= window.setTimeout(rewrite, REWRITE_MILLISECONDS));
  addEventListener("hashchange", () => followAddress(player));
  return followAddress(player);
}
