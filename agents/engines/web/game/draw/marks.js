// What is drawn over the battle for the player's sake: health, plans, the draft, the selection and the cursor.

import { css, drawTags, drawWay, inSeconds, labelWay, placeTag, ringCells, RIVAL_COLOURS, RIVAL_LETTERS, strokeChosen } from "../replay.js";
import { pieceOf, TROOPS } from "../rules/catalogue.js";
import { drawFlow, drawFronts, drawQueues } from "./overlays.js";

/** @typedef {import("./overlays.js").Scene} Scene */
/** @typedef {import("../worker.js").Frame} Frame */
/** @typedef {import("../page/game.js").Game} Game */
/** @typedef {import("breachwork").Point} Point */

/** Below this many pixels a cell, health bars would hide what they are about. */
const BAR_PIXELS = 10;

/**
 * A plan in the form that the replay page draws.
 * @param {Scene} scene
 * @param {import("breachwork").Plan} plan
 * @returns {import("../replay.js").Way}
 */
function wayOf({ view }, { cells, eta, tollSeconds, legs }) {
  const strikes = legs.flatMap((leg) => (leg.action === "break" ? [{ seconds: leg.seconds, strike: { ...leg, cell: view.turn(leg.cell) } }] : []));
  return { points: cells.map((cell) => view.turn(cell)), eta, toll: tollSeconds, legs: strikes };
}

/**
 * Draws ways, the first boldly unless all are equal, and labels each.
 * @param {Scene} scene
 * @param {{plan: import("breachwork").Plan, words: string, colour: number[]}[]} all
 */
function drawWays(scene, all, middle = 0.5, areEqual = false) {
  const ways = all.map(({ plan }) => wayOf(scene, plan));
  for (let rank = all.length - 1; rank >= 0; rank--) drawWay(scene, ways[rank], middle, all[rank].colour, areEqual || rank > 0);
  all.forEach(({ plan, words, colour }, rank) => labelWay(scene, ways[rank], ways.toSpliced(rank, 1), middle, `${words} ${inSeconds(plan.eta)}`, colour));
}

/**
 * @param {Scene} scene
 * @param {Point} point
 * @param {number} reach Half the width of what it is over, in cells.
 * @param {number} share
 */
function drawBar({ context, camera, view }, point, reach, share) {
  const [x, y] = view.toPixels(point);
  const [half, top] = [Math.max(6, 0.85 * reach * camera.scale), y - reach * camera.scale - 5];
  context.fillStyle = "#221c24";
  context.fillRect(x - half - 1, top - 1, 2 * half + 2, 5);
  context.fillStyle = share > 0.4 ? "#7be3a8" : "#ffb03a";
  context.fillRect(x - half, top, 2 * half * share, 3);
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Game} game
 */
function drawUnitMarks(scene, { units, pieces }, { squad, chosen }) {
  const { context, camera, view } = scene;
  const hasBars = camera.scale >= BAR_PIXELS;
  if (hasBars) for (const { x, y, share } of pieces) if (share > 0 && share < 1) drawBar(scene, [x + 0.5, y + 0.5], 0.5, share);
  const chosenRow = typeof chosen === "bigint" ? units.ids.indexOf(chosen) : -1;
  units.troops.forEach((troop, row) => {
    const { profile: { radius, health }, symbol } = TROOPS[troop];
    if (!symbol && radius < 0.5 && row !== chosenRow) return;
    const point = [units.positions[2 * row], units.positions[2 * row + 1]];
    if (hasBars && units.healths[row] < health) drawBar(scene, point, radius, units.healths[row] / health);
    if (row !== chosenRow && !squad.has(units.ids[row])) return;
    const [x, y] = view.toPixels(point);
    context.beginPath();
    context.arc(x, y, radius * camera.scale + (row === chosenRow ? 7 : 4), 0, 2 * Math.PI);
    strokeChosen(scene);
  });
}

/**
 * @param {Scene} scene
 * @param {NonNullable<Frame["testimony"]>} testimony
 */
function drawTestimony(scene, { plans, troop, lessons }) {
  const { theme, view } = scene;
  for (const { place } of lessons) {
    const [x, y] = view.toPixels([0, 1].map((axis) => (place.min[axis] + place.max[axis] + 1) / 2));
    placeTag(scene, "learnt", x, y - 20, theme.purple);
  }
  const ways = plans.map((plan, rank) => ({ plan, words: rank ? RIVAL_LETTERS[rank - 1] : "✓", colour: rank ? theme[RIVAL_COLOURS[rank - 1]] : theme.text }));
  drawWays(scene, ways, Math.ceil(2 * TROOPS[troop].profile.radius) / 2);
}

/**
 * @param {Scene} scene
 * @param {NonNullable<Frame["forecast"]>} forecast
 */
function drawForecast(scene, { tool, cells, who, before, after }) {
  const { theme, view } = scene;
  const range = pieceOf(tool)?.tower?.range;
  if (range && cells.length) ringCells(scene, [view.turn(cells[cells.length - 1])], range);
  if (tool === "sell" || tool === "repair") for (const cell of cells) ringCells(scene, [view.turn(cell)], 0);
  const isSame = before && after && inSeconds(before.eta) === inSeconds(after.eta) && before.isOpen === after.isOpen;
  drawWays(scene, [
    ...(after ? [{ plan: after, words: isSame ? who : "with this", colour: isSame ? theme.text : theme.blue }] : []),
    ...(before && !isSame ? [{ plan: before, words: "now", colour: theme.text }] : []),
  ]);
}

/**
 * A line from a group through the points that it has been sent to, with a numbered flag at each.
 * @param {Scene} scene
 * @param {Point[]} march
 */
function drawMarch(scene, march) {
  const { context, view, theme } = scene;
  const pixels = march.map((point) => view.toPixels(point));
  context.beginPath();
  for (const [x, y] of pixels) context.lineTo(x, y);
  Object.assign(context, { lineWidth: 2, strokeStyle: css(theme.blue, 0.8) });
  context.stroke();
  pixels.slice(1).forEach(([x, y], index) => placeTag(scene, `⚑ ${index + 1}`, x, y, theme.blue));
}

/**
 * @param {Scene} scene
 * @param {Point[]} corners
 */
function drawBox(scene, corners) {
  const [[left, top], [right, bottom]] = corners.map((corner) => scene.view.toPixels(corner));
  scene.context.beginPath();
  scene.context.rect(left, top, right - left, bottom - top);
  scene.context.fillStyle = css(scene.theme.blue, 0.12);
  scene.context.fill();
  strokeChosen(scene);
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Game} game
 */
export function drawMarks(scene, frame, game) {
  const { view, theme } = scene;
  const { testimony, survey, forecast } = frame;
  if (frame.flow) drawFlow(scene, frame.flow);
  if (frame.queues) drawQueues(scene, frame.queues);
  if (frame.fronts) drawFronts(scene, frame.fronts);
  if (forecast) drawForecast(scene, forecast);
  else if (testimony) drawTestimony(scene, testimony);
  else drawWays(scene, frame.ways.flatMap(({ who, plan }) => (plan ? [{ plan, words: who, colour: theme.text }] : [])), 0.5, true);
  if (survey) ringCells(scene, [view.turn(survey.cell)], survey.piece.tower?.range ?? 0);
  drawUnitMarks(scene, frame, game);
  const { point, anchor, isByKeyboard } = game.hand;
  if (point && anchor && game.hand.isBox()) drawBox(scene, [anchor, point]);
  if (point && isByKeyboard) drawBox(scene, [point.map(Math.floor), point.map((it) => Math.floor(it) + 1)]);
  for (const march of frame.marches) drawMarch(scene, march);
  drawTags(scene);
}
