// Every picture in the game, drawn when the page opens.
//
// Each is drawn round [0, 0] with a body or a cell from -50 to 50, and may reach 75. Units face right.
// No two differ by colour alone: each troop has its own outline, and each wall its own pattern.

const INK = "#221c24";
const BONE = "#f6ecd4";
const STEEL = "#dfe6ec";
const TIMBER = "#8a5a2e";
const OURS = "#2f8fe0";

/** @typedef {[path: string, fill: string, line?: number, ink?: string]} Stroke An SVG path, its fill, and its outline. */

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function disc(x, y, radius, tall = radius) {
  return `M${x - radius} ${y}a${radius} ${tall} 0 1 0 ${2 * radius} 0a${radius} ${tall} 0 1 0 ${-2 * radius} 0`;
}

/**
 * Makes both sides of a unit from one.
 * @param {(side: number) => string} half
 */
function both(half) {
  return half(1) + half(-1);
}

/**
 * A wall's top, its shaded face, and its shadow.
 * @param {string} top
 * @param {string} face
 * @returns {Stroke[]}
 */
function block(top, face) {
  return [["M-44 40h106v24h-106zM50 -44h12v84h-12z", "#0003", 0], ["M-50 -58h100v108h-100z", face, 6], ["M-50 -58h100v80h-100z", top, 6]];
}

/** @type {Stroke[]} */
const POSTS = [["M-50 -58h20v108h-20zM30 -58h20v108h-20z", "#a9a79f", 6]];

/** @type {Record<string, Stroke[]>} */
const ART = {
  raider: [
    ["M0 40L58 44", "", 9, TIMBER], ["M44 28l22 -6q8 22 0 44l-22 -8z", STEEL, 6],
    [disc(-4, 0, 42, 46), "#e2542b"], [both((s) => `M4 ${18 * s}Q18 ${50 * s} 52 ${26 * s}Q30 ${28 * s} 24 ${10 * s}z`), BONE, 5], [disc(6, 0, 23), "#8f2c18", 5],
  ],
  imp: [["M-36 0q-22 -22 -36 4", "", 9], [both((s) => `M-14 ${30 * s}L-6 ${68 * s}L24 ${28 * s}z`), "#b5400f", 7], [disc(0, 0, 43), "#f58a2a", 9], [both((s) => disc(20, 15 * s, 8)), INK, 0]],
  hound: [["M-44 0L-72 8", "", 10], [disc(-8, 0, 46, 28), "#a3672f"], ["M10 -34L72 -6v12L10 34L20 0z", "#d9954a"], ["M-38 0h40", "", 7]],
  newt: [["M-20 -22Q-52 -20 -72 20Q-44 6 -20 22z", "#c9d12e"], [both((s) => `M-8 ${24 * s}l-12 ${30 * s}l34 ${-12 * s}z`), "#c9d12e", 6], [disc(12, 0, 48, 32), "#f0e442"], [both((s) => disc(36, 14 * s, 7)) + disc(2, 0, 7) + disc(-18, 0, 6), INK, 0]],
  archer: [["M36 -56Q84 0 36 56", "", 15], ["M36 -56Q84 0 36 56", "", 7, BONE], ["M46 0L-42 -48Q-56 0 -42 48z", "#c45aa0"], [disc(-6, 0, 17), "#642450", 4]],
  ogre: [
    ["M0 40L66 40", "", 15], ["M30 34l38 -6q10 12 0 26l-38 -8z", TIMBER, 4],
    [both((s) => `M-26 ${34 * s}l-6 ${24 * s}l20 ${-14 * s}l8 ${18 * s}l12 ${-24 * s}z`), BONE, 3], [disc(-6, 0, 40, 49), "#a8322c", 5], ["M-30 -36L-8 46", "", 8, "#4a2a1c"],
    [both((s) => `M30 ${8 * s}l22 ${12 * s}l-26 ${-2 * s}z`), BONE, 3], [disc(16, 0, 21), "#e0735a", 4],
  ],
  bat: [[both((s) => `M18 0L34 ${44 * s}L6 ${72 * s}Q0 ${48 * s} -22 ${52 * s}Q-14 ${26 * s} -34 0z`), "#8b6fd6", 7], [disc(4, 0, 30, 17), "#3d2a70", 6]],
  knight: [["M8 36L72 30", "", 16], ["M8 36L70 30", "", 7, STEEL], ["M-40 -42h66v84h-66z", OURS], ["M22 -54h22v58h-22z", "#fff", 6], [disc(-6, 0, 22), STEEL, 5], ["M-28 0h36", "", 8, OURS]],
  ranger: [["M36 -54Q80 0 36 54", "", 15], ["M36 -54Q80 0 36 54", "", 7, "#fff"], ["M-40 -40h68v80h-68z", "#6cc3f5"], ["M22 0L-8 -22L-32 0L-8 22z", "#145a9c", 5]],
  P: [
    ["M-44 40h106v22h-106z", "#0003", 0],
    [[-50, -17, 16].map((x) => `M${x} 50v-88l17 -26l17 26v88z`).join(""), "#c8924e", 6],
    [[-33, 0, 33].map((x) => `M${x} 47v-104l14 20v84z`).join(""), "#a06c33", 0], ["M-50 14h100", "", 9, "#5c3a1a"],
  ],
  W: [...block("#cfccc2", "#8b897f"), ["M-50 -31h100M-50 -4h100M-16 -58v27M20 -31v27M-22 -4v26M2 22v28", "", 4, "#6d6b63"]],
  I: [...block("#66778c", "#39445a"), ["M-34 -44L34 8M34 -44L-34 8", "", 9, "#39445a"], [[-34, 34].map((x) => disc(x, -44, 6) + disc(x, 8, 6) + disc(x, 36, 4)).join(""), STEEL, 0]],
  D: [["M-34 -48h68v96h-68z", "#b7793a", 6], ["M0 -48v96", "", 5], ["M-34 -24h68M-34 26h68", "", 9, OURS], ...POSTS, [disc(0, 1, 10), "#f0c542", 4]],
  d: [["M-46 -52h26v26h-26zM20 -52h26v26h-26zM-46 22h26v26h-26zM20 22h26v26h-26z", "#b7793a", 6], ["M-14 0h28M0 -14v28", "", 6, OURS]],
  T: [
    [disc(10, 34, 56, 34), "#0003", 0], ["M-48 -18v44a48 26 0 0 0 96 0v-44z", "#8b897f", 6], ["M-8 50v-16a8 8 0 0 1 16 0v16z", INK, 0], [disc(0, -20, 54, 46), "#e4e0d4", 6],
    [[0, 1, 2, 3, 4, 5, 6, 7].map((n) => `M0 -20l${52 * Math.cos(n * 0.785 + 0.39)} ${44 * Math.sin(n * 0.785 + 0.39)}`).join(""), "", 5, "#8b897f"], [disc(0, -20, 34, 28), OURS, 5], ["M0 -38l12 18l-12 18l-12 -18z", "#fff", 0],
  ],
  keep: [
    ["M-44 40h104v20h-104zM50 -34h10v74h-10z", "#0003", 0], ["M-46 -34h92v84h-92z", "#a9a79f", 3], ["M-46 -40h92v62h-92z", "#e4e0d4", 3], ["M-10 50v-14a10 10 0 0 1 20 0v14z", TIMBER, 3],
    [[[-40, -36], [40, -36], [-40, 20], [40, 20]].map(([x, y]) => disc(x, y, 13)).join(""), OURS, 3], ["M-24 -28h48v40h-48z", OURS, 3], ["M0 -12L24 -28v40h-48z", "#1c68ad", 0],
    ["M0 -12v-58", "", 3], ["M0 -70h32l-9 10l9 10h-32z", "#f0c542", 3],
  ],
  ladder: [["M-25 -28v56M25 -28v56M-50 -28h100M-50 28h100", "", 17], ["M-25 -28v56M25 -28v56M-58 -28h116M-58 28h116", "", 9, "#d9a560"]],
  scratched: [["M-8 -58l10 22l-16 16l12 20M50 -8l-22 6l-8 14", "", 6]],
  cracked: [["M-8 -58l10 22l-16 16l18 26l-10 20l8 24M50 -8l-24 6l-22 8M-14 -20l-20 -6l-16 12M2 -36l24 -8M-6 26l-26 8", "", 8], ["M22 -58h28v24l-16 -6z", INK, 0]],
  rubble: [[disc(0, 4, 48, 42), "#0002", 0], ["M-38 -4l14 -18l16 10l-6 20zM6 -30l22 -4l6 18l-20 6zM0 14l20 -8l14 18l-22 12zM-30 24l14 -4l4 14l-14 2z", "#a39d8f", 4, "#5d574c"]],
  spark: [["M0 -60L12 -14L56 -22L20 6L38 50L0 20L-40 48L-20 4L-58 -20L-12 -14z", "#fff3b0", 5, "#d55e00"]],
  puff: [[disc(-20, 10, 30) + disc(20, 12, 28) + disc(0, -16, 34), "#f3ecdc", 0]],
  chip: [["M-40 -20L10 -46L46 0L0 44z", "#b9b2a2", 12]],
  splinter: [["M-60 -14L56 -20L44 16L-50 18z", "#c8924e", 10]],
  arrow: [["M-64 0H40", "", 15], ["M-62 0H40", "", 7, "#fff"], ["M34 -18L68 0L34 18z", "#6cc3f5", 6]],
  dart: [["M-64 0H40", "", 9], ["M30 -20L68 0L30 20z", "#e2542b", 6]],
  cross: [["M-14 -46h28v32h32v28h-32v32h-28v-32h-32v-28h32z", "#3ddc97", 8]],
  bones: [["M-34 -30L34 30M34 -30L-34 30", "", 24, "#0005"], ["M-34 -30L34 30M34 -30L-34 30", "", 13, BONE]],
};

export const NAMES = Object.keys(ART);

/** A picture's square is this many times the width of its body or cell. */
export const REACH = 1.6;
export const COLUMNS = 8;
const TILE_PIXELS = 128;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} name
 * @param {number} pixels The side of its square, whose top left is the context's origin.
 */
function paint(context, name, pixels) {
  context.save();
  context.transform(pixels / (100 * REACH), 0, 0, pixels / (100 * REACH), pixels / 2, pixels / 2);
  for (const [path, fill, line = 8, ink = INK] of ART[name]) {
    const shape = new Path2D(path);
    Object.assign(context, { fillStyle: fill, strokeStyle: ink, lineWidth: line, lineJoin: "round", lineCap: "round" });
    if (fill) context.fill(shape);
    if (line) context.stroke(shape);
  }
  context.restore();
}

/**
 * Pictures side by side, in rows of `columns`.
 * @param {string[]} names
 * @param {number} columns
 * @param {number} pixels
 */
function sheet(names, columns, pixels) {
  const canvas = Object.assign(document.createElement("canvas"), { width: columns * pixels, height: columns * pixels });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  names.forEach((name, index) => {
    context.setTransform(1, 0, 0, 1, (index % columns) * pixels, Math.floor(index / columns) * pixels);
    paint(context, name, pixels);
  });
  return canvas;
}

export function atlas() {
  return sheet(NAMES, COLUMNS, TILE_PIXELS);
}

/**
 * One picture, for a button or a legend.
 * @param {string} name
 */
export function icon(name) {
  return Object.assign(sheet([name], 1, 96), { className: "icon", ariaHidden: "true" });
}
