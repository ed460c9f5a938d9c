// Messages to the player.

import { find } from "../replay.js";

const SHOWN_MS = 3500;

let timer = 0;

/**
 * @param {string} words
 * @param {boolean} isLasting Whether it stays until it is dismissed.
 */
export function tell(words, isLasting = false) {
  const notice = find("notice", HTMLElement);
  find("notice-words", HTMLElement).textContent = words;
  notice.classList.add("shown");
  clearTimeout(timer);
  if (!isLasting) timer = window.setTimeout(dismiss, SHOWN_MS);
}

export function dismiss() {
  find("notice", HTMLElement).classList.remove("shown");
  find("notice-words", HTMLElement).textContent = "";
}
