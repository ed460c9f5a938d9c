// The numbers of the columns and rows, along the top and the left of what is in view.

import { css } from "../theme.js";

const RULER_STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
const LEAST_LABEL_PIXELS = 40;

/** @param {import("../player.js").Scene} scene */
export function drawRulers({ context, camera, theme }) {
  const stride = RULER_STRIDES.find((it) => it * camera.scale >= LEAST_LABEL_PIXELS) ?? Infinity;
  const [left, top, right, bottom] = camera.view();
  const label = (/** @type {number} */ number, /** @type {number} */ x, /** @type {number} */ y) => {
    context.strokeText(`${number}`, x, y);
    context.fillText(`${number}`, x, y);
  };
  Object.assign(context, { font: "10px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(context, { lineWidth: 3, strokeStyle: css(theme.panel), fillStyle: css(theme.faint) });
  for (let x = Math.ceil(left / stride) * stride; x < right; x += stride) label(x, camera.left(x + 0.5), Math.max(6, camera.top(0) - 6));
  for (let y = Math.ceil(top / stride) * stride; y < bottom; y += stride) {
    const half = context.measureText(`${y}`).width / 2;
    label(y, Math.max(half + 1, camera.left(0) - half - 2), camera.top(y + 0.5));
  }
}
