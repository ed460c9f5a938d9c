// The stylesheet's colours, in a form that a canvas can mix.

import { isStructure } from "./data/ledger.js";

const COLOUR_NAMES = /** @type {const} */ ([
  "panel", "line", "text", "faint", "blue", "sky", "orange", "vermilion", "green", "purple", "floor", "rock", "wall",
]);
const MUD = [168, 139, 84];

/** @typedef {Record<typeof COLOUR_NAMES[number], number[]> & {kinds: number[][], grounds: number[][]}} Theme */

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
 * @param {import("./data/recording.js").Kind[]} legend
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
  return { ...theme, kinds: legend.map((kind) => colourOfKind(kind, legend, theme)), grounds: legend.map((kind) => colourOfGround(kind, theme)) };
}

/**
 * Each named ground has a hue, which is the stronger the slower it is.
 * @param {import("./data/recording.js").Kind} kind
 * @param {Theme} theme
 */
function colourOfGround(kind, theme) {
  const [terrain, hues] = [kind.terrain ?? Infinity, [theme.blue, theme.green, theme.orange, theme.purple]];
  const slowness = 1 - 1 / Math.max(1, terrain);
  if (kind.ground > 0) return mix(theme.floor, hues[(kind.ground - 1) % hues.length], 0.15 + 0.2 * slowness);
  return terrain > 1 ? mix(theme.floor, MUD, 0.6 * slowness) : mix(theme.floor, theme.line, 1 - terrain);
}

/**
 * The stronger a wall, the more it stands out from the floor.
 * @param {import("./data/recording.js").Kind} kind
 * @param {import("./data/recording.js").Kind[]} legend
 * @param {Theme} theme
 */
function colourOfKind(kind, legend, theme) {
  const { role, health } = kind;
  if (role === "spawn") return mix(theme.floor, theme.sky, 0.35);
  if (role === "hidden") return mix(theme.floor, theme.purple, 0.4);
  if (role === "rock") return theme.rock;
  if (role === "core") return theme.green;
  if (role === "floor") return colourOfGround(kind, theme);
  const walls = legend.filter((it) => isStructure(it) && it.role !== "core");
  const halvings = Math.max(0, Math.log2(Math.max(...walls.map((it) => it.health ?? 0)) / (health ?? Infinity)));
  return mix(theme.wall, theme.floor, Math.min(0.62, 0.13 * halvings));
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}
