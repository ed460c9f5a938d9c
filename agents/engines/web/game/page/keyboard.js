// The keys. A button's own is in its `aria-keyshortcuts`; the rest move a cursor over the map.

import { find } from "../replay.js";
import { TROOPS } from "../rules/catalogue.js";
import { centreOf } from "../rules/land.js";
import { dismiss } from "./notice.js";

/** @typedef {import("./game.js").Game} Game */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Game} game */
function cursorOf({ hand, view }) {
  return centreOf((hand.point ?? view.onMap(view.turn([view.camera.x, view.camera.y]))).map(Math.floor));
}

/**
 * @param {Game} game
 * @param {number[]} arrow
 * @param {boolean} isDragging
 */
function moveCursor(game, arrow, isDragging) {
  const { hand, view } = game;
  const [from, step] = [cursorOf(game), view.turn(arrow)];
  if (isDragging && !hand.anchor) hand.dragFrom(from);
  [hand.isByKeyboard, hand.isResting] = [true, false];
  hand.moveTo([from[0] + step[0], from[1] + step[1]]);
  hand.moveTo(cursorOf(game));
  view.reveal(cursorOf(game));
}

/**
 * Picks the attacker nearest the cursor or, if one is picked, the next.
 * @param {Game} game
 */
export function askNext(game) {
  if (!game.frame) return;
  const { ids, positions, troops } = game.frame.units;
  const [x, y] = cursorOf(game);
  const gap = (/** @type {number} */ row) => Math.hypot(positions[2 * row] - x, positions[2 * row + 1] - y);
  const rows = [...ids.keys()].filter((row) => !TROOPS[troops[row]].symbol).sort((one, other) => gap(one) - gap(other));
  if (rows.length) game.hand.pick(ids[rows[(rows.findIndex((row) => ids[row] === game.chosen) + 1) % rows.length]], false);
}

/** @param {Game} game */
export function listenToKeyboard(game) {
  const { hand } = game;
  const map = find("map", HTMLCanvasElement);
  map.addEventListener("focus", () => map.matches(":focus-visible") && moveCursor(game, [0, 0], false));
  map.addEventListener("blur", () => {
    hand.isByKeyboard = false;
    hand.cancel();
  });
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    const isUndo = key === "z" && (event.ctrlKey || event.metaKey);
    if (document.querySelector("dialog:modal") || event.altKey || ((event.ctrlKey || event.metaKey) && !isUndo)) return;
    const [arrow, isOnMap] = [ARROWS[key], target === map || target === document.body];
    const button = [...document.querySelectorAll("button")].find((it) => it.getAttribute("aria-keyshortcuts") === (key === "=" ? "+" : key.toLowerCase()));
    if (arrow && !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) {
      if (target !== map) map.focus();
      moveCursor(game, arrow, shiftKey);
    } else if (key === "Enter" && target === map) hand.release(shiftKey);
    else if (key === " " && isOnMap) find("pause", HTMLElement).click();
    else if (key === "Escape" && hand.anchor) hand.cancel();
    else if (key === "Escape") {
      game.chosen = undefined;
      game.squad.clear();
      dismiss();
    } else if (button && !button.closest("[hidden]")) button.click();
    else return;
    event.preventDefault();
  });
}
