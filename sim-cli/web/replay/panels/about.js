// What is said of the whole run: its outcome, the key, and what was thinned out.

import { make, show, swatch } from "../elements.js";
import { isStructure } from "../data/ledger.js";
import { css } from "../theme.js";
import { counted, figure, inSeconds, ORDERS } from "../wording.js";

/** @typedef {import("../data/recording.js").Recording} Recording */

/** @param {Recording} recording */
export function showAbout(recording) {
  const { name, outcome, last, tickRate, spawned, destroyed } = recording;
  const endings = { core_fell: "The core fell at", no_attackers: "No attackers were left at", time_limit: "Time ran out at" };
  const ending = endings[/** @type {keyof endings} */ (outcome)] ?? "Stopped at";
  document.title = `${name}: replay`;
  show("name", name);
  show("verdict", `${ending} ${inSeconds(last / tickRate)} · ${counted(spawned, "attacker")} · ${counted(destroyed, "structure")} broken`);
  show("thinned", ...thinnedOut(recording).map((line) => line && make("li", line)));
}

/** @param {Recording} recording */
function thinnedOut({ motion, fields, ledger, congestion, thinning, reels, tickRate, parts, hash }) {
  const every = (/** @type {{tick: number}[]} */ takes) => {
    if (takes.length < 2) return takes.length ? "once" : "never";
    const gaps = takes.slice(1).map((take, index) => take.tick - takes[index].tick);
    const [mean, longest] = [gaps.reduce((a, b) => a + b) / gaps.length, gaps.reduce((a, b) => Math.max(a, b))];
    const brief = (/** @type {number} */ ticks) => `${Number((ticks / tickRate).toPrecision(2))}\u00a0s`;
    return `every ${brief(mean)}${longest > 1.5 * mean ? ` (longest gap ${brief(longest)})` : ""}`;
  };
  const { oneIn: [attackers, guards], mapSide } = thinning;
  const who = attackers > 1 ? `About 1 attacker in ${figure(attackers)}${guards > 1 ? ", and as few guards" : ""} (the counts are of all)` : "Every unit";
  const cut = /** @type {const} */ ([["motion", "Units"], ["ledger", "Structures"], ["fields", "Fields"], ["notes", "Tasks, enemies and routes"], ["fights", "Deaths and shots"]]);
  return [
    `${who}, ${every(motion.takes)}, to 1/${parts} of a cell; between those, units glide.`,
    fields.heads.length > 0 && `${counted(fields.heads.length, "snapshot")} of the ${counted(fields.byField.length, "field")} that units read. A unit's own plan and rivals are worked out from the last, when it is chosen.`,
    `Health and crews ${every(ledger.fronts)}, with the 64 largest fronts. Congestion ${every(congestion)}.`,
    mapSide > 1 && `The map at 1 cell in ${mapSide} each way.`,
    ...cut.map(([reel, what]) => reels[reel].fullAt !== null && `${what} are not recorded from ${inSeconds(reels[reel].fullAt / tickRate)} on: the file was full.`),
    `The run's hash is ${hash}.`,
  ];
}

/**
 * @param {Recording} recording
 * @param {import("../theme.js").Theme} theme
 */
export function showKey({ legend, kinds, ledger, links, lives, profiles }, theme) {
  const isUsed = new Uint8Array(legend.length);
  for (let index = 0; index < kinds.length; index++) isUsed[kinds[index]] = 1;
  for (const piece of ledger.pieces) isUsed[piece.kind] = 1;
  const orders = [ORDERS.march, ORDERS.break, ORDERS.attack, ORDERS.move, { ...ORDERS.hold, words: "holding or waiting" }, ...(profiles.some((it) => it.givesAid) ? [ORDERS.aid] : [])].map(({ colour, words }) =>
    make("span", swatch("disc", css(theme[colour])), words.toLowerCase()),
  );
  const symbols = legend.map((kind, index) => {
    const detail = isStructure(kind) ? ` ${figure(kind.health ?? Infinity)}` : kind.role === "floor" ? ` ×${kind.terrain?.toFixed(1) ?? "∞"}` : "";
    const name = kind.role === "floor" ? kind.groundName : `${kind.isLow ? "low " : ""}${kind.role}`;
    return index > 0 && isUsed[index] > 0 && make("span", swatch("square", css(theme.kinds[index])), `${name} ${kind.symbol}`, make("span.faint", detail));
  });
  const damage = make("span", swatch("square", css(theme.vermilion)), "damaged");
  const linked = [...new Set(links.map((link) => link.kind))].join(", ");
  const link = linked !== "" && make("span", `○┄○ ${linked}`);
  const shot = legend.some((kind, index) => kind.role === "tower" && isUsed[index]) && make("span", swatch("line", css(theme.vermilion)), "tower's shot");
  const death = lives.exits.some((it) => it.killer) && make("span", "† death");
  const noise = ledger.noises.length > 0 && make("span", swatch("ring", css(theme.orange)), "noise");
  show("key", ...orders, make("span", swatch("frame", css(theme.text)), "guard"), ...symbols, link, damage, shot, death, noise);
}
