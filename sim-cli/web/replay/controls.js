// Buttons and keys.

import { find, make, show } from "./elements.js";
import { baseArea } from "./map/ground.js";
import { OVERLAYS } from "./map/overlays.js";
import { stateOf } from "./data/ledger.js";
import { latest } from "./data/reel.js";
import { switchTheme } from "./theme.js";

/** @typedef {import("./player.js").Player} Player */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];
const PAN_PIXELS = 60;
const ZOOM_STEP = 1.5;

/** A finger's click may come this long after it has lifted. */
const CLICK_MILLISECONDS = 350;

/** A replay starts at the slowest speed, from 1, that plays it within this. */
const WATCHING_SECONDS = 45;

/**
 * @param {Player} player
 * @param {number} frames
 */
function step(player, frames) {
  const { takes } = player.recording.motion;
  const index = frames > 0 ? latest(takes, player.tick) + 1 : latest(takes, Math.ceil(player.tick) - 1);
  player.stopAt(takes[index]?.tick ?? player.tick);
}

/**
 * @param {Player} player
 * @param {number} index
 */
function setSpeed(player, index) {
  player.speed = SPEEDS[index] ?? player.speed;
  find("speed", HTMLSelectElement).selectedIndex = SPEEDS.indexOf(player.speed);
}

/**
 * Chooses the next unit, or with -1 the one before.
 * @param {Player} player
 * @param {number} way
 */
function chooseUnit(player, way) {
  const { ids } = player.recording.motion.at(player.tick);
  const from = typeof player.chosen === "number" ? player.chosen : -way * Infinity;
  player.choose((way > 0 ? (ids.find((id) => id > from) ?? ids[0]) : (ids.findLast((id) => id < from) ?? ids.at(-1))) ?? null);
  player.reveal();
}

/**
 * The same among the structures that stand: first those under attack, and then the rest in reading order.
 * @param {Player} player
 * @param {number} way
 */
function chooseStructure(player, way) {
  const { recording: { ledger, width }, ground, tick, chosen } = player;
  const indexOf = (/** @type {number[]} */ [x, y]) => y * width + x;
  const standing = ledger.pieces.filter((it) => (it.built ?? 0) <= tick && tick < it.gone);
  const [besieged, rest] = [true, false].map((is) => standing.filter((it) => stateOf(it, tick).crew > 0 === is).map((it) => indexOf(it.cells[0])));
  ground.unlisted.forEach((kind, index) => kind && rest.push(index));
  const all = [besieged, rest].flatMap((indices) => indices.sort((a, b) => a - b));
  const at = Array.isArray(chosen) ? all.indexOf(indexOf(ledger.pieceAt(chosen, tick)?.cells[0] ?? chosen)) : -1;
  const next = all.at(at < 0 ? Math.min(way, 0) : (at + way) % all.length);
  player.choose(next === undefined ? null : [next % width, Math.floor(next / width)]);
  player.reveal();
}

/**
 * Chooses the cell beside what is chosen, or else the one in the middle of the view.
 * @param {Player} player
 * @param {number} dx
 * @param {number} dy
 */
function chooseBeside(player, dx, dy) {
  const from = player.chosenPoint();
  const [x, y] = (from ? [from[0] + dx, from[1] + dy] : [player.camera.x, player.camera.y]).map(Math.floor);
  if (player.isOnMap([x, y])) player.choose([x, y]);
  player.reveal();
}

/**
 * Each row has its keys as shown, what they do, and for each key its action and any button's id.
 * @param {Player} player
 * @returns {[string, string, Record<string, [() => void, string?]>][]}
 */
function commands(player) {
  const { recording, camera } = player;
  const skip = (/** @type {number} */ seconds) => () => player.seek(player.tick + seconds * recording.tickRate);
  const pace = (/** @type {number} */ change) => () => setSpeed(player, SPEEDS.indexOf(player.speed) + change);
  const pan = (/** @type {number} */ x, /** @type {number} */ y) => () => camera.pan(x * PAN_PIXELS, y * PAN_PIXELS);
  const zoom = (/** @type {number} */ factor) => () => camera.zoom(factor);
  const fit = (/** @type {() => import("./camera.js").Area} */ area) => () => ([camera.fitted, player.isFollowing] = [area(), false]);
  const toggle = (/** @type {string} */ name) => () => player.overlays.delete(name) || player.overlays.add(name);
  const nextMark = () => player.seek(player.marks.flat().reduce((best, at) => (at > player.tick && at < best ? at : best), recording.last));
  const beside = (/** @type {number} */ x, /** @type {number} */ y) => () => chooseBeside(player, x, y);
  return [
    ["Space", "Play or pause", { " ": [() => player.play(!player.isPlaying), "play"] }],
    [", .", "One frame back or on", { ",": [() => step(player, -1), "back"], ".": [() => step(player, 1), "forward"] }],
    ["← →", "A second back or on", { arrowleft: [skip(-1)], arrowright: [skip(1)] }],
    ["Home End", "The start or the end", { home: [skip(-Infinity)], end: [skip(Infinity)] }],
    ["M", "The next mark", { m: [nextMark] }],
    ["[ ]", "Slower or faster", { "[": [pace(-1)], "]": [pace(1)] }],
    ["W A S D", "Pan", { w: [pan(0, 1)], a: [pan(1, 0)], s: [pan(0, -1)], d: [pan(-1, 0)] }],
    ["+ −", "Zoom", { "+": [zoom(ZOOM_STEP), "zoom-in"], "=": [zoom(ZOOM_STEP)], "-": [zoom(1 / ZOOM_STEP), "zoom-out"] }],
    ["0 C", "The whole map, or the base", { 0: [fit(() => camera.map), "zoom-fit"], c: [fit(() => baseArea(recording)), "zoom-base"] }],
    ["1 to 5", "Overlays", Object.fromEntries(OVERLAYS.map((name, index) => [index + 1, [toggle(name), name]]))],
    ["N", "The next unit; with Shift, the one before", { n: [() => chooseUnit(player, 1)], "shift+n": [() => chooseUnit(player, -1)] }],
    ["B", "The same for structures, those under attack first", { b: [() => chooseStructure(player, 1)], "shift+b": [() => chooseStructure(player, -1)] }],
    ["Shift ← ↑ → ↓", "The cell beside", { "shift+arrowleft": [beside(-1, 0)], "shift+arrowup": [beside(0, -1)], "shift+arrowright": [beside(1, 0)], "shift+arrowdown": [beside(0, 1)] }],
    ["/", "Look up a time, a unit or a cell", { "/": [() => find("find", HTMLInputElement).focus()] }],
    ["F", "Follow the unit", { f: [() => (player.isFollowing = !player.isFollowing)] }],
    ["Esc", "Choose nothing", { escape: [() => player.choose(null)] }],
    ["T", "Light or dark", { t: [() => (switchTheme(), player.restyle()), "theme"] }],
  ];
}

/** @param {Player} player */
export function listenToControls(player) {
  const rows = commands(player);
  const actions = new Map(rows.flatMap((row) => Object.entries(row[2])));
  const act = (/** @type {() => void} */ action) => {
    action();
    player.refresh();
  };
  for (const [action, id] of actions.values()) if (id) find(id, HTMLElement).addEventListener("click", () => act(action));
  addEventListener("keydown", (event) => {
    const [key, { target }] = [event.key.toLowerCase(), event];
    const [action] = (event.shiftKey && actions.get(`shift+${key}`)) || actions.get(key) || [];
    // A list keeps only the keys that are no shortcuts: up, down and Enter.
    const isTaken = target instanceof Element && target.matches(key === " " ? "button, summary, #find" : "#find");
    if (!action || isTaken || event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"))) return;
    event.preventDefault();
    act(action);
  });
  // What was clicked must not keep the keys, or Space would press it again.
  addEventListener("click", ({ detail, target }) => detail && target instanceof HTMLButtonElement && target.blur());
  show("shortcuts", ...rows.map(([keys, words]) => make("tr", make("td", make("kbd", keys)), make("td", words))));
  listenToInputs(player);
  listenToPanel(player);
}

/** @param {Player} player */
function listenToInputs(player) {
  const { first, last, tickRate, fields, profiles } = player.recording;
  const [scrub, speed, field] = [find("scrub", HTMLInputElement), find("speed", HTMLSelectElement), find("field", HTMLSelectElement)];
  Object.assign(scrub, { min: first, max: last });
  scrub.addEventListener("input", () => player.stopAt(scrub.valueAsNumber));
  show("speed", ...SPEEDS.map((it) => new Option(`${it}×`)));
  setSpeed(player, SPEEDS.findIndex((it, index) => it >= 1 && ((last - first) / tickRate / it <= WATCHING_SECONDS || index === SPEEDS.length - 1)));
  speed.addEventListener("change", () => setSpeed(player, speed.selectedIndex));
  show("field", ...fields.profiles.map((it) => new Option(profiles[it].name, `${it}`)));
  field.addEventListener("change", () => ((player.fieldProfile = Number(field.value)), player.choose(null)));
}

/** @param {Player} player */
function listenToPanel(player) {
  const panel = find("chosen", HTMLElement);
  let timer = 0;
  const release = () => ((player.isPanelHeld = false), player.refresh());
  panel.addEventListener("pointerdown", () => (clearTimeout(timer), (player.isPanelHeld = true)));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => player.isPanelHeld && (timer = window.setTimeout(release, CLICK_MILLISECONDS)));
  panel.addEventListener("click", ({ target }) => {
    const { tick, unit, cell, follow } = target instanceof HTMLElement ? target.dataset : /** @type {DOMStringMap} */ ({});
    if (tick) player.stopAt(Number(tick));
    if (unit) player.choose(Number(unit));
    if (cell) player.choose(JSON.parse(`[${cell}]`));
    if (unit || cell) player.reveal();
    if (follow) player.isFollowing = !player.isFollowing;
    release();
  });
}
