// A structure in words: its health, who is on it, and when it will fall.

import { actionButton, bar, make } from "./elements.js";
import { healthShare, stateOf } from "./ledger.js";
import { STRIKING } from "./motion.js";
import { css } from "./theme.js";
import { cellName, counted, figure, inSeconds } from "./wording.js";

/** @typedef {import("./player.js").Scene} Scene */
/** @typedef {import("./ledger.js").Piece} Piece */

const MOST_NAMED = 12;

/**
 * @param {Scene} scene
 * @param {Piece} piece
 */
export function wallPanel(scene, piece) {
  const { recording, theme, tick } = scene;
  const { role, symbol } = recording.legend[piece.kind];
  const title = make("h2", `${role[0].toUpperCase()}${role.slice(1)} at ${cellName(piece.cells[0])} `, make("span.faint", symbol));
  const when = inSeconds(piece.gone / recording.tickRate);
  if (tick >= piece.gone) return [title, make("p", piece.isBroken ? `It fell at ${when}.` : `The player removed it at ${when}.`)];
  const { health, crew, capacity, left } = stateOf(piece, tick);
  const isCut = recording.reels.ledger.fullAt !== null;
  const fate = piece.gone === Infinity ? `It stands to the end${isCut ? " of what is recorded" : ""}.` : `It ${piece.isBroken ? "falls" : "is removed"} at ${when}.`;
  return [
    title,
    make("p", piece.health === Infinity ? "It cannot be broken." : `Health ${figure(health)} of ${figure(piece.health)}`),
    bar(healthShare(piece, tick), css(theme.kinds[piece.kind])),
    make("h3", "Who is on it"),
    make("p", crew ? `A crew of ${figure(crew)}, where ${figure(capacity)} fit.` : "Nobody."),
    crewButtons(scene, piece),
    make("h3", "When it falls"),
    left !== null && make("p", `In ${inSeconds(left)}, at this crew's rate.`),
    make("p", make("b", fate)),
    piece.gone < Infinity && make("div.buttons", actionButton(`Go to ${when}`, "tick", piece.gone)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Piece} piece
 */
function crewButtons({ recording, crowd }, piece) {
  const target = recording.ledger.pieces.indexOf(piece) + 1;
  const rows = [...crowd.ids.keys()].filter((row) => target && crowd.target[row] === target);
  rows.sort((a, b) => (crowd.state[b] & STRIKING) - (crowd.state[a] & STRIKING));
  const named = rows.slice(0, MOST_NAMED).map((row) => actionButton(`${recording.profiles[crowd.profile[row]].name} ${crowd.ids[row]}`, "unit", crowd.ids[row]));
  return rows.length > 0 && make("div.buttons", ...named, rows.length > MOST_NAMED && make("small", `and ${counted(rows.length - MOST_NAMED, "other")}`));
}
