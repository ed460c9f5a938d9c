// The stylesheet's colours, in a form that a canvas can mix.

import { isStructure } from "./recording.js";

const COLOUR_NAMES = /** @type {const} */ ([
  "panel", "line", "text", "faint", "blue", "sky", "orange", "vermilion", "green", "purple", "floor", "rock", "wall",
]);
const MUD = [168, 139, 84];

/** @typedef {Record<typeof COLOUR_NAMES[number], number[]> & {kinds: number[][]}} Theme */

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
export function mix(from, to, share) {
  return from.map((channel, index) => Math.round(channel + (to[index] - channel) * share));
}

/** @param {number[]} colour */
export function css(colour, opacity = 1) {
  return `rgb(${colour.join(" ")} / ${opacity})`;
}

/**
 * @param {import("./recording.js").Kind[]} legend
 * @returns {Theme}
 */
export function readTheme(legend) {
  const probe = document.body.appendChild(document.createElement("i"));
  const entries = COLOUR_NAMES.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color.match(/\d+/g)?.map(Number)];
  });
  probe.remove();
  const theme = /** @type {Theme} */ (Object.fromEntries(entries));
  return { ...theme, kinds: legend.map((kind) => colourOfKind(kind, legend, theme)) };
}

/**
 * The stronger a wall, the more it stands out from the floor.
 * @param {import("./recording.js").Kind} kind
 * @param {import("./recording.js").Kind[]} legend
 * @param {Theme} theme
 */
function colourOfKind({ role, terrain, health }, legend, theme) {
  if (role === "spawn") return mix(theme.floor, theme.sky, 0.35);
  if (role === "hidden") return mix(theme.floor, theme.purple, 0.4);
  if (role === "rock") return theme.rock;
  if (role === "core") return theme.green;
  if (role === "floor") return terrain > 1 ? mix(theme.floor, MUD, 0.6 - 0.6 / terrain) : mix(theme.floor, theme.line, 1 - terrain);
  const walls = legend.filter((it) => isStructure(it) && it.role !== "core");
  const halvings = Math.max(0, Math.log2(Math.max(...walls.map((it) => it.health ?? 0)) / (health ?? Infinity)));
  return mix(theme.wall, theme.floor, Math.min(0.62, 0.13 * halvings));
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}
