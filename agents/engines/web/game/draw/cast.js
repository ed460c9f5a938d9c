// The pieces, the keep and the units, as sprites.

import { State } from "breachwork";
import { guardOf, OPEN_DOOR, pieceOf, TROOPS } from "../rules/catalogue.js";
import { PICTURES } from "./sprites.js";

/** @typedef {import("../worker.js").Frame} Frame */
/** @typedef {import("./sprites.js").Sprites} Sprites */

/** Bodies are drawn a little larger than they are, and never smaller than a few pixels. */
const BODY_SCALE = 2.15;
const LEAST_BODY_PIXELS = 3;

const LOOKS = TROOPS.map(({ name, profile }) => ({ picture: PICTURES[name], size: BODY_SCALE * profile.radius, isFlying: Boolean(profile.flying), rate: 1 / (profile.attackInterval ?? 1) }));

/**
 * @param {Sprites} sprites
 * @param {number} share Of its health.
 * @param {number} x
 * @param {number} y
 */
function addCracks(sprites, share, x, y, size = 1) {
  if (share < 0.8) sprites.add(share < 0.4 ? PICTURES.cracked : PICTURES.scratched, x, y, size, 0.85);
}

/**
 * What lies flat: rubble, and doors that stand open.
 * @param {Sprites} sprites
 * @param {Frame} frame
 */
export function addFloor(sprites, { pieces }) {
  for (const { symbol, x, y, share } of pieces) {
    if (!share || symbol === OPEN_DOOR) sprites.add(share ? PICTURES[symbol] : PICTURES.rubble, x + 0.5, y + 0.5);
  }
}

/**
 * What stands, from the top of the screen down, so that the nearer hides the farther.
 * @param {Sprites} sprites
 * @param {Frame} frame
 * @param {import("breachwork").Point} keep Its middle.
 * @param {number} keepShare
 */
export function addPieces(sprites, { pieces }, [keepX, keepY], keepShare) {
  const [down, across] = /** @type {["x" | "y", "x" | "y"]} */ (sprites.isTurned ? ["x", "y"] : ["y", "x"]);
  for (const { symbol, x, y, share } of pieces.toSorted((one, other) => one[down] - other[down] || one[across] - other[across])) {
    if (!share || symbol === OPEN_DOOR) continue;
    sprites.add(PICTURES[symbol], x + 0.5, y + 0.5, pieceOf(symbol)?.tower ? 1.15 : 1);
    addCracks(sprites, share, x + 0.5, y + 0.5);
  }
  sprites.add(keepShare > 0 ? PICTURES.keep : PICTURES.rubble, keepX, keepY, 2.1);
  if (keepShare > 0) addCracks(sprites, keepShare, keepX, keepY, 1.5);
}

/**
 * @param {Sprites} sprites
 * @param {import("../rules/levels.js").Level} level
 */
export function addLadders(sprites, { ladders = [] }) {
  for (const [[x, y], to] of ladders) {
    const length = Math.hypot(to[0] - x, to[1] - y);
    const [dx, dy] = [(to[0] - x) / length, (to[1] - y) / length];
    for (let along = 0.5; along < length; along++) sprites.add(PICTURES.ladder, x + 0.5 + dx * along, y + 0.5 + dy * along, 1, 1, 0, dx, dy);
  }
}

/**
 * Those on the ground, or else those in the air or on a ladder. A walker sways, and a striker lunges.
 * @param {Sprites} sprites
 * @param {Frame} frame
 * @param {import("./view.js").View} view
 * @param {number} clock
 * @param {boolean} isAloft
 */
export function addUnits(sprites, { units }, view, clock, isAloft) {
  const { positions, facings, troops, states } = units;
  const { min: [left, top], max: [right, bottom] } = view.area();
  const least = LEAST_BODY_PIXELS / view.camera.scale;
  // The low half of an id, which gives each unit a rhythm of its own.
  const serials = new Uint32Array(units.ids.buffer, units.ids.byteOffset, 2 * units.ids.length);
  for (let row = 0; row < troops.length; row++) {
    const { picture, size, isFlying, rate } = LOOKS[troops[row]];
    const x = positions[2 * row], y = positions[2 * row + 1], state = states[row];
    if ((isFlying || (state & State.ON_LINK) > 0) !== isAloft || x < left - 1 || x > right + 1 || y < top - 1 || y > bottom + 1) continue;
    const offset = (serials[2 * row] & 15) / 16, order = state & State.ORDER;
    const lunge = state & State.STRIKING ? ((clock * rate + offset) % 1) ** 4 : 0;
    const isAtRest = order === State.IDLE || order === State.HOLD;
    const sway = state & State.STRIKING ? 0.3 - 0.9 * lunge : isAtRest ? 0 : Math.abs(((clock * 2.5 + offset) % 1) - 0.5) * 0.8 - 0.2;
    const dy = facings[2 * row + 1], dx = facings[2 * row] || Number(!dy);
    const reach = 0.3 * size * lunge;
    sprites.add(picture, x + dx * reach, y + dy * reach, Math.max(least, isAloft ? 1.2 * size : size), 1, 0, dx - dy * sway, dy + dx * sway);
  }
}

/**
 * What is about to be built.
 * @param {Sprites} sprites
 * @param {import("../rules/forecast.js").Forecast} forecast
 */
export function addGhosts(sprites, { tool, cells }) {
  const guard = guardOf(tool);
  if (!guard && !pieceOf(tool)) return;
  for (const [x, y] of cells) sprites.add(PICTURES[guard?.name ?? tool], x + 0.5, y + 0.5, guard ? 0.8 : 1, 0.7, 0.25);
}
