// A unit's plan leg by leg, its rivals in seconds, and what has been learnt of the places on them.

import { bar, make } from "../elements.js";
import { css } from "../theme.js";
import { RIVAL_COLOURS, RIVAL_LETTERS } from "../ways.js";
import { apart } from "../why/plan.js";
import { cellName, counted, inSeconds, nameOf } from "../wording.js";
import { linkTo } from "./parts.js";

/** @typedef {import("../data/recording.js").Recording} Recording */
/** @typedef {import("../data/fields.js").Leaf} Leaf */
/** @typedef {import("../why/survey.js").Way} Way */

const MOST_LEGS = 24;

/** The panel has room for only the weightiest few of what has been learnt. */
const MOST_LESSONS = 3;

/** A smaller toll would read as 0.0 s. */
const LEAST_TOLL_SECONDS = 0.05;

/**
 * A field knows only the squares at a link's ends, so the link is the one whose ends are nearest them.
 * @param {Recording} recording
 * @param {import("../why/plan.js").Point[]} crossing
 */
function crossingWords({ links }, crossing) {
  const [from, to] = crossing.map(([x, y]) => /** @type {import("../why/plan.js").Point} */ ([x + 0.5, y + 0.5]));
  const gap = (/** @type {import("../data/recording.js").Link} */ { ends: [start, end], isOneWay }) =>
    Math.min(apart(start, from) + apart(end, to), isOneWay ? Infinity : apart(end, from) + apart(start, to));
  const { kind } = links.reduce((nearest, link) => (gap(link) < gap(nearest) ? link : nearest));
  return `Take the ${kind} at ${cellName(crossing[0])}`;
}

/**
 * @param {Recording} recording
 * @param {Leaf} leaf
 */
function travelWord({ profiles }, leaf) {
  return profiles[leaf.profile].flying ? "Fly" : "Walk";
}

/**
 * @param {Recording} recording
 * @param {Way} plan
 * @param {Leaf} leaf
 * @param {string} heading
 */
export function planTable(recording, { legs, eta, prize }, leaf, heading) {
  const rows = legs.slice(0, MOST_LEGS).map(({ seconds, crossing, strike, piece }) => {
    const crew = strike && make("small", strike.crew > 1 ? `counting on ${strike.crew}, where ${strike.capacity} fit` : "alone");
    const words = piece ? [strike ? "Break " : "Wait at ", linkTo(recording, piece), crew] : [crossing ? crossingWords(recording, crossing) : travelWord(recording, leaf)];
    return make("tr", make("td", ...words), make("td.number", inSeconds(seconds)));
  });
  const more = legs.length > MOST_LEGS && make("tr", make("td.faint", `And ${counted(legs.length - MOST_LEGS, "more leg")}`), make("td"));
  const end = make("tr", make("td", ...(prize ? ["Strike ", linkTo(recording, prize)] : ["Arrive"])), make("td"));
  return make("div.plan", make("h3", heading, make("span", inSeconds(eta))), make("table", ...rows, more, end));
}

/**
 * @param {Recording} recording
 * @param {Way} way
 * @param {Leaf} leaf
 */
function wayWords(recording, way, leaf) {
  const [first, ...rest] = way.legs.flatMap((leg) => (leg.strike && leg.piece) || []);
  if (first) return `Break ${nameOf(recording, first)}${rest.length ? ` and ${rest.length} more` : ""}`;
  const crossing = way.legs.find((leg) => leg.crossing)?.crossing;
  return `${crossing ? crossingWords(recording, crossing) : travelWord(recording, leaf)}, breaking nothing`;
}

/**
 * Each part of a way's toll, with only those causes that its field has.
 * @param {Way} way
 * @param {Leaf} leaf
 */
function tollWords({ toll, fire, futility, lessons }, { hasQueues, isFlank, shunsPlaces }) {
  const shunned = lessons.some((it) => !it.piece) ? "a way that keeps being shut" : isFlank ? "a front that is left to others" : "places where time has been lost";
  const ground = [hasQueues && "queues", (shunsPlaces || !hasQueues) && shunned].filter(Boolean).join(" or ");
  /** @type {[number, string][]} */
  const parts = [[toll - fire - futility, ground], [fire, "towers' fire"], [futility, "a goal that is repaired"]];
  const felt = parts.filter(([seconds]) => seconds >= LEAST_TOLL_SECONDS).map(([seconds, cause]) => `${inSeconds(seconds)} longer for ${cause}`);
  return felt.length > 0 && make("small", `counts as ${felt.join(", and ")}`);
}

/**
 * @param {import("../player.js").Scene} scene
 * @param {Way[]} ways
 * @param {Leaf} leaf
 */
export function rivalsTable({ recording, theme }, ways, leaf) {
  const longest = Math.max(...ways.map((way) => way.eta)) || 1;
  const rows = ways.map((way, rank) => {
    const colour = css(rank ? theme[RIVAL_COLOURS[rank - 1]] : theme.text);
    const gain = way.eta - ways[0].eta;
    const prize = way.prize && way.prize !== ways[0].prize && make("small", `to ${nameOf(recording, way.prize)}`);
    return make(
      "tr",
      make("td", make("b", rank ? RIVAL_LETTERS[rank - 1] : "✓")),
      make("td", wayWords(recording, way, leaf), prize, bar(way.eta / longest, colour), tollWords(way, leaf)),
      make("td.number", inSeconds(way.eta), make("small", rank ? `${gain < 0 ? "−" : "+"}${inSeconds(Math.abs(gain))}` : "chosen")),
    );
  });
  return make("div.rivals", make("h3", "Its rivals"), make("table", ...rows));
}

/**
 * What holds for a whole neighbourhood is said once.
 * @param {Recording} recording
 * @param {Way[]} ways
 */
export function lessonLines(recording, ways) {
  const lessons = ways.flatMap((way) => way.lessons).map((it) => ({ ...it, line: `${it.piece ? nameOf(recording, it.piece) : `the way at ${cellName(it.min)}`} ${it.words}.` }));
  const distinct = lessons.filter((it, index) => index === lessons.findIndex((other) => (other.shared || other.line) === (it.shared || it.line)));
  distinct.sort((a, b) => Math.abs(b.seconds) - Math.abs(a.seconds));
  return distinct.slice(0, MOST_LESSONS).map(({ line }) => make("p", make("b", "Learnt: "), line));
}
