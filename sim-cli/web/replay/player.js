// The replay's state, and drawing it when it changes.

import { Camera } from "./camera.js";
import { rowOf } from "./data/motion.js";
import { find, make, sharpContext, show } from "./elements.js";
import { drawCrowd } from "./map/crowd.js";
import { drawDeaths, drawNoises, drawShots } from "./map/fights.js";
import { drawOverMap, paintGround } from "./map/ground.js";
import { drawLinks } from "./map/links.js";
import { drawCongestion, drawFlow, drawFronts, drawHeat, drawStuck, OVERLAYS } from "./map/overlays.js";
import { drawRulers } from "./map/rulers.js";
import { drawStructures } from "./map/structures.js";
import { mindOf } from "./minds.js";
import { showKey } from "./panels/about.js";
import { cellPanel } from "./panels/cell.js";
import { absentPanel, unitPanel } from "./panels/unit.js";
import { drawTags } from "./tags.js";
import { readTheme } from "./theme.js";
import { drawTimeline, listMarks, showTallies } from "./timeline.js";
import { drawMind, ringCells, ringUnit } from "./ways.js";
import { inSeconds } from "./wording.js";

/**
 * All that one drawing is made from.
 * @typedef {object} Scene
 * @property {import("./data/recording.js").Recording} recording
 * @property {number} tick
 * @property {import("./data/motion.js").Crowd} crowd
 * @property {{profile: number, leaf: import("./data/fields.js").Leaf | undefined}} field That of the overlays.
 * @property {CanvasRenderingContext2D} context
 * @property {Camera} camera
 * @property {import("./theme.js").Theme} theme
 * @property {ReturnType<typeof paintGround>} ground
 * @property {import("./tags.js").Tag[]} tags
 */
/** @typedef {number | import("./data/ledger.js").Point | null} Chosen A unit's number, or a cell. */

/** After a longer wait than this, such as in a hidden tab, play goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

/** With more attackers, or in a smaller window, fronts would cover the siege, so they start hidden. */
const FEW_UNITS = 2000;
const ROOMY_WINDOW = "(min-width: 821px) and (min-height: 521px)";

/** Under this many pixels a cell, a crowd would hide the congestion beneath it. */
const SEE_THROUGH_CELL = 8;

/** On a map of more cells, a search for rivals in each frame would be seen as a stutter. */
const MOST_CELLS_SEARCHED_IN_PLAY = 70_000;

export class Player {
  /** @param {import("./data/recording.js").Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.camera = new Camera(find("map", HTMLCanvasElement), [0, 0, recording.width, recording.height]);
    this.theme = readTheme(recording.legend);
    this.ground = paintGround(recording, this.theme);
    this.marks = listMarks(recording);
    this.tick = recording.first;
    this.speed = 1;
    this.isPlaying = false;
    this.isFollowing = false;
    /** While a pointer is down on the panel, it stays as it is: a button must outlive a click. */
    this.isPanelHeld = false;
    /** @type {Chosen} */
    this.chosen = null;
    /** @type {{question: string, mind: import("./minds.js").Mind} | undefined} */
    this.answer = undefined;
    this.overlays = new Set(recording.spawned <= FEW_UNITS && matchMedia(ROOMY_WINDOW).matches ? ["fronts"] : []);
    this.fieldProfile = -1;
    this.isDrawDue = false;
    /** @type {number | null} */
    this.drawnAt = null;
    /** @type {() => void} */
    this.afterDrawing = () => {};
    showKey(recording, this.theme);
  }

  restyle() {
    this.theme = readTheme(this.recording.legend);
    this.ground = paintGround(this.recording, this.theme);
    showKey(this.recording, this.theme);
    this.refresh();
  }

  /** @param {number} tick */
  seek(tick) {
    this.tick = Math.min(Math.max(tick, this.recording.first), this.recording.last);
    this.refresh();
  }

  /** @param {number} tick */
  stopAt(tick) {
    this.isPlaying = false;
    this.seek(tick);
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    this.isPlaying = isPlaying;
    this.seek(isPlaying && this.tick >= this.recording.last ? 0 : Math.floor(this.tick));
  }

  /** @param {Chosen} chosen */
  choose(chosen) {
    this.chosen = chosen;
    this.isFollowing &&= typeof chosen === "number";
    find("side", HTMLElement).scrollTop = 0;
    this.refresh();
  }

  /** @param {number[]} point */
  isOnMap([x, y]) {
    return x >= 0 && y >= 0 && x < this.recording.width && y < this.recording.height;
  }

  /** Where the selection is. A unit that has died is where it fell. */
  chosenPoint() {
    const { chosen, recording, tick } = this;
    if (typeof chosen !== "number") return chosen?.map((it) => it + 0.5);
    const crowd = recording.motion.at(tick);
    const [row, exit] = [rowOf(crowd, chosen), recording.lives.byId.get(chosen)?.exit];
    return row >= 0 ? [crowd.x[row], crowd.y[row]] : exit && exit.tick <= tick ? exit.point : undefined;
  }

  /** Brings the selection into view, with cells of at least this many pixels. */
  reveal(leastScale = 0) {
    const [{ camera }, point] = [this, this.chosenPoint()];
    if (!point) return;
    const [x, y] = [camera.left(point[0]), camera.top(point[1])];
    const isTooSmall = camera.scale < leastScale;
    if (isTooSmall) camera.zoom(leastScale / camera.scale);
    if (!isTooSmall && x >= 0 && y >= 0 && x <= camera.width && y <= camera.height) return;
    // As near the middle as it can be, without filling the view with what is off the map.
    const [across, down] = [camera.width, camera.height].map((pixels, axis) => {
      const half = Math.min(pixels / camera.scale - 2, camera.map[axis + 2]) / 2;
      return Math.min(Math.max(point[axis], half), camera.map[axis + 2] - half);
    });
    camera.centreOn(across, down);
  }

  /** Draws at the next chance. A paused replay costs nothing. */
  refresh() {
    if (this.isDrawDue) return;
    this.isDrawDue = true;
    requestAnimationFrame((now) => {
      this.isDrawDue = false;
      const seconds = Math.min((now - (this.drawnAt ?? now)) / 1000, LONGEST_FRAME_SECONDS);
      if (this.isPlaying) this.seek(this.tick + seconds * this.speed * this.recording.tickRate);
      this.isPlaying &&= this.tick < this.recording.last;
      this.drawnAt = this.isPlaying ? now : null;
      this.draw();
      this.afterDrawing();
    });
  }

  draw() {
    const { recording, tick, camera, theme, ground, overlays } = this;
    const crowd = recording.motion.at(tick);
    const row = typeof this.chosen === "number" ? rowOf(crowd, this.chosen) : -1;
    if (this.isFollowing && row >= 0) camera.centreOn(crowd.x[row], crowd.y[row]);
    camera.measure();
    const field = this.field(crowd, row);
    /** @type {Scene} */
    const scene = { recording, tick, crowd, field, context: sharpContext(camera.canvas), camera, theme, ground, tags: [] };
    const overlay = (/** @type {string} */ name, /** @type {(scene: Scene) => Node | false} */ draw) => overlays.has(name) && draw(scene);
    drawOverMap(scene, ground.image);
    const captions = [overlay("heat", drawHeat), overlay("flow", drawFlow)];
    drawStructures(scene);
    drawLinks(scene);
    if (camera.scale < SEE_THROUGH_CELL) drawCrowd(scene);
    captions.push(overlay("congestion", drawCongestion));
    if (camera.scale >= SEE_THROUGH_CELL) drawCrowd(scene);
    drawShots(scene);
    drawDeaths(scene);
    drawNoises(scene);
    captions.push(overlay("stuck", drawStuck), overlay("fronts", drawFronts));
    const panel = this.drawChosen(scene, row);
    if (!this.isPanelHeld) for (const [id, children] of Object.entries(panel)) show(id, ...children);
    drawRulers(scene);
    drawTags(scene);
    drawTimeline(scene, this.marks);
    showTallies(scene, this.marks);
    show("scales", ...captions);
    show("clock", `${inSeconds(tick / recording.tickRate)} / ${inSeconds(recording.last / recording.tickRate)}`);
    show("play", this.isPlaying ? "Pause" : "Play");
    for (const name of OVERLAYS) find(name, HTMLElement).ariaPressed = `${overlays.has(name)}`;
    Object.assign(find("scrub", HTMLInputElement), { valueAsNumber: tick, ariaValueText: inSeconds(tick / recording.tickRate) });
  }

  /**
   * The field that the chosen unit reads, or else the one that most read of the profile in the list.
   * @param {import("./data/motion.js").Crowd} crowd
   * @param {number} row
   */
  field(crowd, row) {
    const { fields } = this.recording;
    const isShown = this.overlays.has("heat") || this.overlays.has("flow");
    const profile = row >= 0 ? crowd.profile[row] : this.fieldProfile >= 0 ? this.fieldProfile : (fields.heads[0]?.profile ?? 0);
    const list = find("field", HTMLSelectElement);
    list.hidden = !isShown || fields.profiles.length < 2;
    if (list.value !== `${profile}`) list.value = `${profile}`;
    if (!isShown) return { profile, leaf: undefined };
    /** @type {Map<number, number>} */
    const readers = new Map();
    crowd.field.forEach((field, at) => field && (row < 0 ? crowd.profile[at] === profile : at === row) && readers.set(field, (readers.get(field) ?? 0) + 1));
    const [[field] = [0]] = [...readers].sort((a, b) => b[1] - a[1]);
    return { profile, leaf: fields.at(field - 1, crowd.tick) };
  }

  /**
   * Marks what is chosen on the map, and returns its panel.
   * @param {Scene} scene
   * @param {number} row
   * @returns {import("./panels/parts.js").Panel}
   */
  drawChosen(scene, row) {
    const { chosen, recording, tick } = this;
    if (chosen === null) {
      const hint = make("p.faint", "Click a unit for its order, its plan and the ways that it turned down. Click a wall for who is on it, and when it falls.");
      return { title: ["Why did it do that?"], actions: [], details: [hint] };
    }
    if (typeof chosen !== "number") {
      const piece = recording.ledger.pieceAt(chosen, tick);
      ringCells(scene, piece?.cells ?? [chosen], piece && tick < piece.gone ? recording.legend[piece.kind].range : 0);
      return cellPanel(scene, chosen);
    }
    if (row < 0 || tick >= (recording.lives.byId.get(chosen)?.exit?.tick ?? Infinity)) {
      const point = this.chosenPoint();
      if (point) ringCells(scene, [point.map((it) => it - 0.5)], 0);
      return absentPanel(scene, chosen);
    }
    const withRivals = !this.isPlaying || recording.width * recording.height <= MOST_CELLS_SEARCHED_IN_PLAY;
    const question = `${[chosen, scene.crowd.tick, withRivals]}`;
    if (this.answer?.question !== question) this.answer = { question, mind: mindOf(recording, recording.motion.frameAt(tick), row, withRivals) };
    drawMind(scene, row, this.answer.mind);
    ringUnit(scene, row);
    return unitPanel(scene, row, this.answer.mind, this.isFollowing);
  }
}
