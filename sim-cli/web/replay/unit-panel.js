// A unit in words: its order, its plan leg by leg, and the rivals in seconds.

import { actionButton, bar, make, swatch } from "./elements.js";
import { apart, strikesOf } from "./minds.js";
import { GUARD, MAKING_WAY, STRIKING } from "./motion.js";
import { css } from "./theme.js";
import { RIVAL_COLOURS, RIVAL_LETTERS } from "./ways.js";
import { cellName, counted, inSeconds, MOTIVES, ORDERS } from "./wording.js";

/** @typedef {import("./player.js").Scene} Scene */
/** @typedef {import("./minds.js").Plan} Plan */
/** @typedef {import("./minds.js").Mind} Mind */

const MOST_LEGS = 24;

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {Mind | undefined} mind
 * @param {boolean} isFollowed
 */
export function unitPanel(scene, row, mind, isFollowed) {
  const { recording, crowd, theme, tick } = scene;
  const [id, state, health] = [crowd.ids[row], crowd.state[row], crowd.health[row]];
  const order = ORDERS[state & 7];
  const motive = MOTIVES[(state >> 3) & 7];
  const name = recording.profiles[crowd.profile[row]].name;
  const when = mind && inSeconds(mind.tick / recording.tickRate);
  const hasMind = mind && (mind.plan || mind.speaker);
  const friend = mind?.speaker?.id === id ? mind.speaker.friend : -1;
  return [
    make("h2", `${state & GUARD ? "Guard" : "Unit"} ${id} `, make("span.faint", `${name}${health && health < 100 ? `, ${health}% health` : ""}`)),
    make("p", swatch("disc", css(theme[order.colour])), make("b", order.words), targetWords(scene, row), motive && make("small", motive)),
    (state & MAKING_WAY) !== 0 && make("p", make("b", "Making way"), ` for ${friend < 0 ? "a friend" : `unit ${friend}`}.`),
    mind?.plan && planTable(mind.plan),
    mind?.speaker && rivalsTable(scene, id, mind, mind.speaker),
    mind?.plan && !mind.speaker && make("p.faint", "Rivals were not worked out for this profile at this moment."),
    !hasMind && !(state & GUARD) && make("p.faint", "It has no recorded plan at this moment."),
    hasMind && make("p", make("small", `Plan and rivals as they were at ${when}.`)),
    make(
      "div.buttons",
      actionButton(isFollowed ? "Stop following" : "Follow", "follow", 1),
      hasMind && Math.abs(mind.tick - tick) > recording.tickRate / 4 && actionButton(`Go to ${when}`, "tick", mind.tick),
    ),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} row
 */
function targetWords({ recording, crowd }, row) {
  const target = crowd.target[row];
  const piece = recording.ledger.pieces[target - 1];
  const what = piece ? `the ${recording.legend[piece.kind].role} at ${cellName(piece.cells[0])}` : target < 0 && `unit ${-target - 1}`;
  return what && `: ${crowd.state[row] & STRIKING ? "striking" : "closing on"} ${what}`;
}

/** @param {Plan} plan */
function planTable({ legs, eta }) {
  const rows = legs.slice(0, MOST_LEGS).map(({ seconds, isWait, isLink, strike }) => {
    const crew = strike && make("span.faint", strike.crew > 1 ? ` crew ${strike.crew}, ${strike.capacity} fit` : " alone");
    return make("tr", make("td", strike ? `Break ${cellName(strike.cell)}` : isWait ? "Wait for the way to open" : isLink ? "Take a link" : "Walk", crew), make("td.number", inSeconds(seconds)));
  });
  return make(
    "div",
    make("h3", "Its plan", make("span", inSeconds(eta))),
    legs.length ? make("table", ...rows) : make("p.faint", "It is there."),
    legs.length > MOST_LEGS && make("small", `And ${counted(legs.length - MOST_LEGS, "more leg")}.`),
  );
}

/** @param {Plan} plan */
function wayWords(plan) {
  const [first, ...rest] = strikesOf(plan);
  return first ? `Break ${cellName(first.cell)}${rest.length ? ` and ${rest.length} more` : ""}` : "Walk, breaking nothing";
}

/**
 * @param {Scene} scene
 * @param {number} id
 * @param {Mind} mind
 * @param {import("./minds.js").Speaker} speaker
 */
function rivalsTable({ recording, theme }, id, mind, speaker) {
  const [chosen] = speaker.plans;
  const longest = Math.max(...speaker.plans.map((plan) => plan.eta)) || 1;
  const rows = speaker.plans.map((plan, rank) => {
    const colour = css(rank ? theme[RIVAL_COLOURS[rank - 1]] : theme.text);
    const gain = plan.eta - chosen.eta;
    const tolls = plan.toll >= 0.1 && make("small", `counts as ${inSeconds(plan.toll)} longer, for queues or towers' fire`);
    return make(
      "tr",
      make("td", make("b", rank ? RIVAL_LETTERS[rank - 1] : "✓")),
      make("td", wayWords(plan), bar(plan.eta / longest, colour), tolls),
      make("td.number", inSeconds(plan.eta), make("small", rank ? `${gain < 0 ? "−" : "+"}${inSeconds(Math.abs(gain))}` : "chosen")),
    );
  });
  const isOwn = speaker.id === id;
  const away = mind.plan ? `, ${counted(Math.round(apart(mind.plan.points[0], chosen.points[0])), "cell")} away` : "";
  return make(
    "div",
    make("h3", isOwn ? "Its rivals" : `Rivals of unit ${speaker.id}`),
    !isOwn && make("small", `This unit's own were not recorded. Unit ${speaker.id} is the most alike that has them${away}.`),
    make("table", ...rows),
    make("p", make("b", "Why: "), `${recording.rules[speaker.rule]}.`),
    ...speaker.setbacks.map((text) => make("p", make("b", "Learnt: "), `${text}.`)),
  );
}
