// A cell in words: the structure on it, with its health, crew, shots and fate; or else its ground.

import { healthShare, isStructure, standsOpen, stateOf } from "../data/ledger.js";
import { STRIKING, whoIs } from "../data/motion.js";
import { latest } from "../data/reel.js";
import { bar, make } from "../elements.js";
import { css } from "../theme.js";
import { capitalised, cellName, counted, figure, inSeconds, nameOf } from "../wording.js";
import { fullLinkTo, goToButton, killsSoFar, roll } from "./parts.js";

/** @typedef {import("../player.js").Scene} Scene */
/** @typedef {import("../data/ledger.js").Piece} Piece */
/** @typedef {import("../data/ledger.js").Point} Point */
/** @typedef {import("./parts.js").Panel} Panel */

/**
 * @param {Scene} scene
 * @param {Point} cell
 * @returns {Panel}
 */
export function cellPanel(scene, cell) {
  const { recording, tick } = scene;
  const { ledger, legend } = recording;
  const when = (/** @type {number} */ at) => inSeconds(at / recording.tickRate);
  const piece = ledger.pieceAt(cell, tick);
  const title = piece ? [`${capitalised(nameOf(recording, piece).replace("the ", ""))} `, make("span.faint", legend[piece.kind].symbol)] : [`Cell ${cellName(cell)}`];
  const times = latest(ledger.stuck.get(`${cell}`)?.ticks ?? [], tick) + 1;
  const stuck = times > 0 && make("p", `Units have been stuck here ${counted(times, "time")} so far.`);
  if (piece && tick < piece.gone) return { title, actions: [piece.gone < Infinity && goToButton(recording, piece.gone)], details: [...structureDetails(scene, piece), ...linksOn(recording, cell), stuck] };
  const next = ledger.piecesOn(cell).find((it) => (it.built ?? 0) > tick);
  return {
    title,
    actions: [next?.built ? goToButton(recording, next.built) : false],
    details: [
      make("p", !piece ? groundWords(legend[recording.kinds[cell[1] * recording.width + cell[0]]]) : piece.isBroken ? `It fell at ${when(piece.gone)}.` : `The player removed it at ${when(piece.gone)}.`),
      next?.built ? make("p", `A ${legend[next.kind].role} is built here at ${when(next.built)}.`) : false,
      piece && legend[piece.kind].role === "tower" && killsSoFar(recording, piece, tick),
      ...linksOn(recording, cell),
      stuck,
      ...unitsOn(scene, cell),
    ],
  };
}

/**
 * A line for each end of a link that covers the cell.
 * @param {import("../data/recording.js").Recording} recording
 * @param {Point} cell
 */
function linksOn({ links }, cell) {
  return links.flatMap(({ kind, ends, isOneWay, width, seconds, interval }) =>
    ends.flatMap((end, index) => {
      if (end.some((middle, axis) => Math.abs(cell[axis] + 0.5 - middle) > width / 2)) return [];
      const other = cellName(ends[1 - index].map((middle) => middle - width / 2));
      const way = !isOneWay ? `to ${other} and back` : index ? `here from ${other}, one way` : `to ${other}, one way`;
      return make("p", `The ${kind} leads ${way}, in ${inSeconds(seconds)}.`, interval > 0 && ` It lets one in every ${inSeconds(interval)}.`);
    }),
  );
}

/**
 * @param {Scene} scene
 * @param {Point} cell
 */
function unitsOn({ recording, crowd }, [x, y]) {
  const rows = [...crowd.ids.keys()].filter((row) => Math.floor(crowd.x[row]) === x && Math.floor(crowd.y[row]) === y);
  return [rows.length > 0 && make("h3", "Who is here"), roll(recording, rows.map((row) => whoIs(crowd, row)))];
}

/** @param {import("../data/recording.js").Kind} kind */
function groundWords(kind) {
  const { role, symbol, groundName, terrain } = kind;
  if (role === "rock") return "Rock.";
  if (role === "hidden") return `Hidden (${symbol}): it stops bodies, and the AI takes it for open.`;
  const pace = terrain === null ? ", which only those with a speed of their own for it can cross" : terrain === 1 ? "" : `, which takes ${terrain} times as long to cross`;
  return `${role === "spawn" ? "A spawn on " : "Open "}${groundName}${isStructure(kind) ? "" : ` (${symbol})`}${pace}.`;
}

/**
 * @param {Scene} scene
 * @param {Piece} piece
 */
function structureDetails(scene, piece) {
  const { recording, theme, tick } = scene;
  const { health, crew, capacity, left } = stateOf(piece, tick);
  const isCut = recording.reels.ledger.fullAt !== null;
  const end = `${piece.isBroken ? "falls" : "is removed"} at ${inSeconds(piece.gone / recording.tickRate)}`;
  return [
    make("p", piece.health === Infinity ? "It cannot be broken." : `Health ${figure(health)} of ${figure(piece.health)}`),
    bar(healthShare(piece, tick), css(theme.kinds[piece.kind])),
    standsOpen(piece, tick) && make("p", "It stands open to all."),
    ...(recording.legend[piece.kind].role === "tower" ? towerDetails(scene, piece) : []),
    make("h3", "Who strikes it"),
    make("p", crew ? `A crew of ${figure(crew)}, where ${figure(capacity)} fit.` : "No crew is on it."),
    crewRoll(scene, piece),
    make("h3", "When it falls"),
    left !== null && make("p", `In ${inSeconds(left)}, at this crew's rate.`),
    make("p", make("b", piece.gone < Infinity ? `It ${end}.` : `It stands to the end${isCut ? " of what is recorded" : ""}.`)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Piece} tower
 */
function towerDetails({ recording, tick }, tower) {
  const { range, dps } = recording.legend[tower.kind];
  const shots = recording.lives.shotsAt(tick);
  const target = shots?.find((it) => it.tower === tower)?.who;
  return [
    make("h3", "Its fire", make("span.faint", `${figure(dps)} a second, to ${counted(range, "cell")}`)),
    target ? make("p", "It shoots ", fullLinkTo(recording, target), ".") : make("p", shots ? "It has no target in range." : "The file had no room for shots at this time."),
    killsSoFar(recording, tower, tick),
  ];
}

/**
 * @param {Scene} scene
 * @param {Piece} piece
 */
function crewRoll({ recording, crowd }, piece) {
  const target = recording.ledger.pieces.indexOf(piece) + 1;
  const rows = [...crowd.ids.keys()].filter((row) => target && crowd.target[row] === target);
  rows.sort((a, b) => (crowd.state[b] & STRIKING) - (crowd.state[a] & STRIKING));
  return roll(recording, rows.map((row) => whoIs(crowd, row)));
}
