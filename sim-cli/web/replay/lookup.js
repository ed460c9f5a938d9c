// The box in which a time, a unit or a cell is looked up.

import { find, show } from "./elements.js";
import { cellName, inSeconds } from "./wording.js";

/** @typedef {import("./player.js").Player} Player */

/** What is looked up is shown at no fewer pixels a cell than this. */
const FOUND_CELL = 8;

/**
 * Goes to what the words name, or returns why it cannot.
 * @param {Player} player
 * @param {string} words
 */
function lookUp(player, words) {
  const { first, last, tickRate, width, height, lives, thinning } = player.recording;
  const time = words.match(/^(?:(\d+):)?(\d+\.?\d*|\.\d+)\s*s?$/i);
  const unit = words.match(/^(?:unit|guard|u|g|#)\s*(\d+)$/i);
  const cell = words.match(/^[[(]?\s*(-?\d+)\s*[,\s]\s*(-?\d+)\s*[\])]?$/)?.slice(1).map(Number);
  if (time) {
    const tick = Math.round((60 * Number(time[1] ?? 0) + Number(time[2])) * tickRate);
    // The clock rounds to a tenth of a second, and what it shows must be found.
    if (Math.max(first - tick, tick - last) > tickRate / 20) return `The replay runs from ${inSeconds(first / tickRate)} to ${inSeconds(last / tickRate)}.`;
    player.stopAt(tick);
    return "";
  }
  if (unit && !lives.byId.has(Number(unit[1]))) return `This replay has no unit ${unit[1]}${thinning.oneIn[0] > 1 ? `: it shows about 1 in ${thinning.oneIn[0]}` : ""}.`;
  if (cell && !player.isOnMap(cell)) return `The map runs from [0,\u00a00] to ${cellName([width - 1, height - 1])}.`;
  if (!unit && !cell) return "Give a time (12.5), a unit (unit 7) or a cell (47, 13).";
  player.choose(cell ? [cell[0], cell[1]] : Number(unit?.[1]));
  player.reveal(FOUND_CELL);
  return "";
}

/** @param {Player} player */
export function listenToLookup(player) {
  const box = find("find", HTMLInputElement);
  box.addEventListener("keydown", ({ key }) => {
    const refusal = key === "Enter" ? lookUp(player, box.value.trim()) : "";
    show("refusal", refusal);
    if (refusal || (key !== "Enter" && key !== "Escape")) return;
    box.value = "";
    player.camera.canvas.focus();
  });
  box.addEventListener("blur", () => show("refusal"));
}
