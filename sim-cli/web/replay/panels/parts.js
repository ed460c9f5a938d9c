// What the panels share: buttons that lead elsewhere, and the list of a killer's kills.

import { make } from "../elements.js";
import { counted, figure, inSeconds, nameOf } from "../wording.js";

/** @typedef {import("../data/recording.js").Recording} Recording */
/** @typedef {import("../data/lives.js").Who | import("../data/ledger.js").Piece} Named */
/** @typedef {import("../elements.js").Child} Child */
/** @typedef {{title: Child[], actions: Child[], details: Child[]}} Panel */

const MOST_NAMED = 12;

/**
 * A button in the panel. One listener there reads what it asks for.
 * @param {string} text
 * @param {"tick" | "unit" | "cell" | "follow"} action
 * @param {number | number[]} value
 */
export function actionButton(text, action, value, selector = "button") {
  const button = make(selector, text);
  button.dataset[action] = `${value}`;
  return button;
}

/**
 * @param {Recording} recording
 * @param {number} tick
 */
export function goToButton({ tickRate }, tick) {
  return actionButton(`Go to ${inSeconds(tick / tickRate)}`, "tick", tick);
}

/**
 * The name of a unit or a structure, which chooses it when pressed.
 * @param {Recording} recording
 * @param {Named} it
 */
export function linkTo(recording, it) {
  const name = nameOf(recording, it);
  return "id" in it ? actionButton(name, "unit", it.id, "button.link") : actionButton(name, "cell", it.cells[0], "button.link");
}

/**
 * The same, with a unit's profile.
 * @param {Recording} recording
 * @param {Named} it
 */
export function fullLinkTo(recording, it) {
  return make("span", linkTo(recording, it), "id" in it && ` (${recording.profiles[it.profile].name})`);
}

/**
 * The first few of some units, out of so many.
 * @param {Recording} recording
 * @param {Named[]} units
 */
export function roll(recording, units, all = units.length) {
  const named = units.slice(0, MOST_NAMED).map((it) => fullLinkTo(recording, it));
  return named.length > 0 && make("p.roll", ...named, all > named.length && make("span.faint", `and ${counted(all - named.length, "other")}`));
}

/**
 * @param {Recording} recording
 * @param {number | import("../data/ledger.js").Piece} killer
 * @param {number} tick
 */
export function killsSoFar(recording, killer, tick) {
  const kills = recording.lives.killsOf(killer, tick);
  const isSample = typeof killer === "number" && recording.thinning.oneIn[0] > 1;
  const heading = make("h3", isSample ? "Kills so far, of the units shown" : "Kills so far", make("span", figure(kills.length)));
  return (kills.length > 0 || typeof killer !== "number") && make("div", heading, roll(recording, kills.flatMap((it) => it.who ?? []), kills.length));
}
