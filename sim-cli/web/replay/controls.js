// Buttons and keys.

import { find, make, show } from "./elements.js";
import { baseArea } from "./ground.js";
import { stateOf } from "./ledger.js";
import { latest } from "./reel.js";
import { switchTheme } from "./theme.js";

/** @typedef {import("./player.js").Player} Player */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];
const OVERLAYS = ["heat", "flow", "fronts", "congestion", "stuck"];
const PAN_PIXELS = 60;
const ZOOM_STEP = 1.5;

/** A replay starts at the slowest speed, from 1, that plays it within this. */
const WATCHING_SECONDS = 45;

/**
 * @param {Player} player
 * @param {number} frames
 */
function step(player, frames) {
  const { takes } = player.recording.motion;
  const index = frames > 0 ? latest(takes, player.tick) + 1 : latest(takes, Math.ceil(player.tick) - 1);
  player.play(false);
  player.seek(takes[index]?.tick ?? player.tick);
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
 * Chooses the item after the one that is chosen.
 * @param {Player} player
 * @param {Player["chosen"][]} items
 */
function chooseNext(player, items) {
  player.choose(items[(items.indexOf(player.chosen) + 1) % items.length] ?? null);
}

/**
 * Each row has its keys as shown, what they do, and for each key its action and any button's id.
 * @param {Player} player
 * @returns {[string, string, Record<string, [() => void, string?]>][]}
 */
function commands(player) {
  const { recording, camera, overlays } = player;
  const skip = (/** @type {number} */ seconds) => () => player.seek(player.tick + seconds * recording.tickRate);
  const pace = (/** @type {number} */ change) => () => setSpeed(player, SPEEDS.indexOf(player.speed) + change);
  const pan = (/** @type {number} */ x, /** @type {number} */ y) => () => camera.pan(x * PAN_PIXELS, y * PAN_PIXELS);
  const zoom = (/** @type {number} */ factor) => () => camera.zoom(factor);
  const fit = (/** @type {() => import("./camera.js").Area} */ area) => () => ([camera.fitted, player.isFollowing] = [area(), false]);
  const toggle = (/** @type {string} */ name) => () => overlays.delete(name) || overlays.add(name);
  const nextMark = () => player.seek(player.marks.flat().reduce((best, at) => (at > player.tick && at < best ? at : best), recording.last));
  const besieged = () => recording.ledger.pieces.filter((it) => player.tick < it.gone && stateOf(it, player.tick).crew);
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
    ["N", "The next unit", { n: [() => chooseNext(player, recording.motion.at(player.tick).ids)] }],
    ["B", "The next structure under attack", { b: [() => chooseNext(player, besieged())] }],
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
    for (const name of OVERLAYS) find(name, HTMLElement).ariaPressed = `${player.overlays.has(name)}`;
    player.refresh();
  };
  for (const [action, id] of actions.values()) if (id) find(id, HTMLElement).addEventListener("click", () => act(action));
  addEventListener("keydown", (event) => {
    const [action] = actions.get(event.key.toLowerCase()) ?? [];
    const { target } = event;
    const isTaken = target instanceof Element && target.matches(event.key === " " ? "button, summary, select" : "select");
    if (!action || isTaken || event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"))) return;
    event.preventDefault();
    act(action);
  });
  // What was clicked must not keep the keys, or Space would press it again.
  addEventListener("click", ({ detail, target }) => detail && target instanceof HTMLButtonElement && target.blur());
  show("shortcuts", ...rows.map(([keys, words]) => make("tr", make("td", make("kbd", keys)), make("td", words))));
  listenToInputs(player);
  act(() => {});
}

/** @param {Player} player */
function listenToInputs(player) {
  const { first, last, tickRate } = player.recording;
  const [scrub, speed, field] = [find("scrub", HTMLInputElement), find("speed", HTMLSelectElement), find("field", HTMLSelectElement)];
  Object.assign(scrub, { min: first, max: last });
  scrub.addEventListener("input", () => (player.play(false), player.seek(scrub.valueAsNumber)));
  show("speed", ...SPEEDS.map((it) => new Option(`${it}×`)));
  setSpeed(player, SPEEDS.findIndex((it, index) => it >= 1 && ((last - first) / tickRate / it <= WATCHING_SECONDS || index === SPEEDS.length - 1)));
  speed.addEventListener("change", () => setSpeed(player, speed.selectedIndex));
  field.addEventListener("change", () => ((player.fieldProfile = Number(field.value)), player.choose(null)));
  find("chosen", HTMLElement).addEventListener("click", ({ target }) => {
    const { tick, unit, follow } = target instanceof HTMLElement ? target.dataset : /** @type {DOMStringMap} */ ({});
    if (tick) (player.play(false), player.seek(Number(tick)));
    if (unit) player.choose(Number(unit));
    if (follow) player.isFollowing = !player.isFollowing;
    player.refresh();
  });
}
