// The card that says why a unit does what it does, or how a piece is faring.

import { bar, counted, figure, inSeconds, make, RIVAL_COLOURS, RIVAL_LETTERS, show } from "../replay.js";
import { TROOPS } from "../rules/catalogue.js";
import { reveal, write } from "./readouts.js";

/** @typedef {import("../rules/questioning.js").Testimony} Testimony */

const MOST_LEGS = 8;

/** @type {Testimony | undefined} It stays up after the unit dies, so that it can be read to the end. */
let last;

/** @param {Testimony} testimony */
function rivalsTable({ plans, ways, tollCause }) {
  const longest = Math.max(...plans.map(({ eta }) => eta)) || 1;
  const rows = plans.map(({ eta, tollSeconds }, rank) =>
    make(
      "tr",
      make("td", make("b", rank ? RIVAL_LETTERS[rank - 1] : "✓")),
      make("td.way", ways[rank], bar(eta / longest, `var(--${rank ? RIVAL_COLOURS[rank - 1] : "text"})`), tollSeconds >= 0.5 && make("small", `and ${inSeconds(tollSeconds)} for ${tollCause}`)),
      make("td.number", inSeconds(eta)),
    ),
  );
  return make("div", make("h3", "Its choice and its rivals"), make("table", ...rows));
}

/** @param {Testimony} testimony */
function legsTable({ legs }) {
  const rows = legs.slice(0, MOST_LEGS).map(({ words, seconds }) => make("tr", make("td", words), make("td.number", inSeconds(seconds))));
  return make("div", make("h3", "Its plan"), make("table", ...rows), legs.length > MOST_LEGS && make("small", `And ${counted(legs.length - MOST_LEGS, "more step")}.`));
}

/**
 * @param {import("./game.js").Game} game
 * @param {import("../worker.js").Frame} frame
 */
export function showAnswer({ chosen }, { testimony, survey }) {
  last = [testimony, last].find((it) => it && it.id === chosen);
  const piece = typeof chosen === "object" ? survey : undefined;
  reveal("answer", last || piece);
  if (last) {
    const { name, profile } = TROOPS[last.troop];
    write("answer-name", name);
    write("answer-health", testimony ? `${figure(Math.ceil(last.health))} of ${profile.health} health` : "has fallen");
    write("reason", last.sentence);
    show("details", ...last.lessons.map(({ words }) => make("p", make("b", "Learnt: "), words)), last.plans.length > 1 && rivalsTable(last), last.legs.length > 0 && legsTable(last));
  } else if (piece) {
    const { front } = piece;
    write("answer-name", piece.piece.name);
    write("answer-health", `${figure(Math.ceil(piece.health))} of ${piece.piece.health} health`);
    write("reason", front?.crew ? `A crew of ${front.crew} is on this stretch${front.secondsLeft < Infinity ? `, and will be through in ${inSeconds(front.secondsLeft)}` : ""}.` : "Nobody is trying to break it.");
    show("details");
  }
}
