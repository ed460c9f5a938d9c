// The figures and words round the map, kept up with each frame.

import { icon } from "../draw/art.js";
import { counted, figure, find, inSeconds, make, show, swatch } from "../replay.js";
import { TROOPS } from "../rules/catalogue.js";
import { CAMPAIGN } from "../rules/levels.js";
import { SANDBOX_TROOP } from "../rules/muster.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("../worker.js").Frame} Frame */

const TOUCH = matchMedia("(pointer: coarse)");

/**
 * @param {string} id
 * @param {string} words
 */
export function write(id, words) {
  const element = find(id, HTMLElement);
  if (element.textContent !== words) element.textContent = words;
}

/**
 * @param {string} id
 * @param {unknown} isShown
 */
export function reveal(id, isShown) {
  find(id, HTMLElement).toggleAttribute("hidden", !isShown);
}

/**
 * What stays the same throughout a level.
 * @param {Game} game
 */
export function showLevel({ view: { level }, base }) {
  const number = CAMPAIGN.indexOf(level) + 1;
  write("level-name", `${number ? `${number}. ` : ""}${level.name}`);
  write("base-name", base.name);
  write("lesson", level.lesson);
  document.body.classList.toggle("sandbox", Boolean(level.isSandbox));
  for (const element of document.querySelectorAll(".for-guards")) element.toggleAttribute("hidden", !level.hasGuards);
  reveal("sandbox", level.isSandbox);
  find("size", HTMLInputElement).value = `${base.size}`;
  find("teamwork", HTMLInputElement).checked = base.teamwork;
  const names = level.isSandbox ? [SANDBOX_TROOP] : level.waves.flatMap(({ troops }) => Object.keys(troops));
  const present = TROOPS.filter(({ name, symbol }) => names.includes(name) || (symbol && level.hasGuards));
  find("troops", HTMLElement).replaceChildren(...present.map(({ name, about }) => make("li", icon(name), make("span", make("b", name), ` ${about}`))));
}

/** @param {import("breachwork").Plan | null} plan */
function wayWords(plan) {
  if (!plan) return "no way in";
  const breaks = plan.legs.filter(({ action }) => action === "break").length;
  const climb = plan.legs.some(({ action }) => action === "link") ? " by ladder" : "";
  return `${inSeconds(plan.eta)}${climb}, breaking ${breaks ? counted(breaks, "piece") : "nothing"}`;
}

/** @param {NonNullable<Frame["forecast"]>} forecast */
function forecastWords({ cells, cost, refusal, who, before, after }, isFree = false) {
  if (!cells.length) return `${refusal}.`;
  const [now, then] = [wayWords(before), wayWords(after)];
  const price = cost < 0 ? ` Pays ${Math.floor(-cost)} gold.` : ` Costs ${Math.ceil(cost)} gold${refusal === "Not enough gold" ? ", all that you can afford" : ""}.`;
  return `The ${who} ${now === then ? `will still need ${now}.` : `need ${now}. With this: ${then}.`}${isFree ? "" : price}`;
}

/**
 * The line over the map: what letting go would do, or else what to do.
 * @param {Game} game
 * @param {Frame} frame
 */
function guidance({ hand, squad, view: { level } }, { forecast, canUndo }) {
  // Until something is built, a mouse that merely lies on the map must not hide the hint.
  if (forecast && ((canUndo && forecast.cells.length) || hand.anchor || hand.isByKeyboard)) return forecastWords(forecast, level.isSandbox);
  if (squad.size) return `Click where they should go.${TOUCH.matches ? "" : " With Shift, they go there afterwards."}`;
  if (hand.point && hand.pieceAt(hand.point)?.isDoor && hand.subject()) return "Click to open or shut this door.";
  if (hand.tool === "repair") return "Click a cracked piece or its rubble, or drag over several.";
  return hand.tool === "sell" ? "Click a piece or a guard to sell it, or drag over several." : level.hint;
}

/**
 * @param {Game} game
 * @param {Frame} frame
 */
function waveWords({ view: { level } }, { wave, time, reached, attackers }) {
  if (level.isSandbox) return reached === undefined ? `Held for ${Math.floor(time)} s` : `Reached after ${Math.floor(reached)} s`;
  const [count, next] = [level.waves.length, level.waves[wave + 1]];
  if (wave < 0) return `${count} waves wait`;
  return `Wave ${wave + 1}/${count} · ${next ? `next in ${Math.ceil(next.time - time)} s` : `${attackers} left`}`;
}

/**
 * @param {Game} game
 * @param {Frame} frame
 */
function showLegend({ overlays }, { flow }) {
  const entry = (/** @type {string} */ name, /** @type {Node} */ mark, /** @type {string} */ words) => overlays.has(name) && make("li", mark, words);
  show(
    "legend",
    entry("flow", make("b", "→ "), flow?.count ? `The way that each ${TROOPS[flow.troop].name} would go` : "Flow shows once the horde is here"),
    entry("fronts", swatch("frame", "var(--vermilion)"), "Front: its crew, and the time until it falls"),
    entry("queues", swatch("diamond", "var(--purple)"), "Queue: the larger, the longer the wait"),
  );
}

/**
 * @param {Game} game
 * @param {Frame} frame
 */
export function showFrame(game, frame) {
  const { hand, squad, view: { level } } = game;
  write("gold", figure(Math.floor(frame.gold + 1e-6)));
  write("keep", figure(Math.ceil(frame.keep)));
  find("keep-meter", HTMLMeterElement).value = level.isSandbox ? 1 : frame.keep / level.keep;
  write("wave", waveWords(game, frame));
  const words = guidance(game, frame);
  write("guidance", TOUCH.matches ? words.replace("Click", "Tap").replace("click", "tap") : words);
  find("guidance", HTMLElement).ariaLive = hand.isByKeyboard ? "polite" : "off";
  write("pause", game.isPaused ? "Play" : "Pause");
  write("speed", `${game.speed}×`);
  reveal("paused", game.isPaused);
  reveal("send", frame.phase === "building" || frame.isLull);
  write("send", frame.isLull ? "Send the next wave" : "Send the horde");
  find("undo", HTMLElement).ariaDisabled = `${!frame.canUndo}`;
  for (const button of document.querySelectorAll("button")) {
    const { tool, overlay } = button.dataset;
    const isPressed = `${tool ? tool === hand.tool : game.overlays.has(overlay ?? "")}`;
    if ((tool || overlay) && button.ariaPressed !== isPressed) button.ariaPressed = isPressed;
  }
  for (const id of squad) if (!frame.units.ids.includes(id)) squad.delete(id);
  reveal("squad", squad.size);
  write("squad-count", counted(squad.size, "guard"));
  write("size-count", figure(frame.attackers));
  write("tick", `${frame.tickMs.toFixed(1)} ms`);
  write("pace", frame.isKeepingUp ? "" : "The game is slowed to what this machine can do.");
  showLegend(game, frame);
  game.view.camera.canvas.style.cursor = !hand.anchor && hand.subject() !== undefined ? "pointer" : hand.tool === "select" ? "default" : "crosshair";
}
