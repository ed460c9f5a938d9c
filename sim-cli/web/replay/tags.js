// Labels on the map. They are placed first and drawn last, so that nothing covers one.

import { css } from "./theme.js";

/** @typedef {Pick<import("./player.js").Scene, "context" | "camera" | "theme" | "tags">} Surface What the browser game has too. */
/** @typedef {{text: string, x: number, y: number, width: number, colour: number[]}} Tag */

const TAG_FONT = "600 12px system-ui, sans-serif";

/**
 * Centres a label on a pixel, unless it would cover an earlier one. Returns whether it did.
 * @param {Surface} scene
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number[]} colour
 */
export function placeTag({ context, tags }, text, x, y, colour) {
  context.font = TAG_FONT;
  const width = context.measureText(text).width + 10;
  const isClear = tags.every((it) => Math.abs(it.x - x) >= (it.width + width) / 2 + 2 || Math.abs(it.y - y) >= 20);
  if (isClear) tags.push({ text, x, y, width, colour });
  return isClear;
}

/** @param {Surface} scene */
export function drawTags({ context, theme, tags }) {
  Object.assign(context, { font: TAG_FONT, textAlign: "center", textBaseline: "middle" });
  for (const { text, x, y, width, colour } of tags) {
    context.fillStyle = css(colour);
    context.beginPath();
    context.roundRect(x - width / 2, y - 9, width, 18, 5);
    context.fill();
    context.fillStyle = css(theme.panel);
    context.fillText(text, x, y + 0.5);
  }
}
