// Ladders, stairs and the like.

import { trace } from "./structures.js";
import { css } from "../theme.js";

/**
 * A dashed line for each, with a ring at an end that can be entered and a dot at one that cannot.
 * @param {import("../player.js").Scene} scene
 */
export function drawLinks(scene) {
  const { context, camera, theme, recording } = scene;
  const [width, radius] = [Math.min(2, Math.max(1, camera.scale / 12)), Math.max(3, camera.scale * 0.36)];
  for (const { ends, isOneWay } of recording.links) {
    context.beginPath();
    trace(scene, ends);
    Object.assign(context, { lineWidth: 2.2 * width, strokeStyle: css(theme.floor) });
    context.stroke();
    Object.assign(context, { lineWidth: width, strokeStyle: css(theme.text) });
    context.setLineDash([2 * width, 2 * width]);
    context.stroke();
    context.setLineDash([]);
    ends.forEach(([x, y], index) => {
      const isEntered = index === 0 || !isOneWay;
      context.beginPath();
      context.arc(camera.left(x), camera.top(y), isEntered ? radius : radius / 2, 0, 2 * Math.PI);
      context.fillStyle = css(isEntered ? theme.panel : theme.text);
      context.fill();
      context.stroke();
    });
  }
}
