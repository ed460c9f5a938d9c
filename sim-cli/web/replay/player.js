// The replay's state, and drawing it when it changes.

import { showKey } from "./about.js";
import { Camera } from "./camera.js";
import { drawCrowd } from "./crowd.js";
import { find, make, sharpContext, show } from "./elements.js";
import { drawOverMap, paintGround } from "./ground.js";
import { drawLinks } from "./links.js";
import { drawCongestion, drawFlow, drawFronts, drawHeat, drawStuck } from "./overlays.js";
import { drawStructures } from "./structures.js";
import { drawTags } from "./tags.js";
import { readTheme } from "./theme.js";
import { drawTimeline, listMarks, showTallies } from "./timeline.js";
import { unitPanel } from "./unit-panel.js";
import { wallPanel } from "./wall-panel.js";
import { drawMind, ringCells, ringUnit } from "./ways.js";
import { inSeconds } from "./wording.js";

/**
 * All that one drawing is made from.
 * @typedef {object} Scene
 * @property {import("./recording.js").Recording} recording
 * @property {number} tick
 * @property {import("./motion.js").Crowd} crowd
 * @property {import("./fields.js").Field | undefined} field
 * @property {CanvasRenderingContext2D} context
 * @property {Camera} camera
 * @property {import("./theme.js").Theme} theme
 * @property {ReturnType<typeof paintGround>} ground
 * @property {import("./tags.js").Tag[]} tags
 */

/** After a longer wait than this, such as in a hidden tab, play goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

/** With more attackers, or in a narrower window, fronts would cover the siege, so they start hidden. */
const FEW_UNITS = 2000;
const NARROW_PIXELS = 820;

/** Under this many pixels a cell, a crowd would hide the congestion beneath it. */
const SEE_THROUGH_CELL = 8;

export class Player {
  /** @param {import("./recording.js").Recording} recording */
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
    /** @type {number | import("./ledger.js").Piece | null} A unit's number, or a structure. */
    this.chosen = null;
    this.overlays = new Set(recording.spawned <= FEW_UNITS && innerWidth > NARROW_PIXELS ? ["fronts"] : []);
    this.fieldProfile = -1;
    this.isDrawDue = false;
    /** @type {number | null} */
    this.drawnAt = null;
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

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    this.isPlaying = isPlaying;
    this.seek(isPlaying && this.tick >= this.recording.last ? 0 : this.tick);
  }

  /** @param {number | import("./ledger.js").Piece | null} chosen */
  choose(chosen) {
    this.chosen = chosen;
    this.isFollowing &&= typeof chosen === "number";
    this.refresh();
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
    });
  }

  draw() {
    const { recording, tick, camera, theme, ground, overlays } = this;
    const crowd = recording.motion.at(tick);
    const row = typeof this.chosen === "number" ? crowd.ids.indexOf(this.chosen) : -1;
    if (this.isFollowing && row >= 0) camera.centreOn(crowd.x[row], crowd.y[row]);
    camera.measure();
    const field = this.field(crowd.profile[row]);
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
    captions.push(overlay("stuck", drawStuck), overlay("fronts", drawFronts));
    show("scales", ...captions);
    show("chosen", ...this.drawChosen(scene, row));
    drawTags(scene);
    drawTimeline(scene, this.marks);
    showTallies(scene, this.marks);
    show("clock", `${inSeconds(tick / recording.tickRate)} / ${inSeconds(recording.last / recording.tickRate)}`);
    show("play", this.isPlaying ? "Pause" : "Play");
    Object.assign(find("scrub", HTMLInputElement), { valueAsNumber: tick, ariaValueText: inSeconds(tick / recording.tickRate) });
  }

  /**
   * The field of the chosen unit's profile, or else of the profile in the list.
   * @param {number | undefined} profile
   */
  field(profile) {
    const fields = this.overlays.has("heat") || this.overlays.has("flow") ? this.recording.fields.at(this.tick) : [];
    const field = [profile, this.fieldProfile].map((wanted) => fields.find((it) => it.profile === wanted)).find(Boolean) ?? fields.at(0);
    show("field", ...fields.map((it) => new Option(this.recording.profiles[it.profile].name, `${it.profile}`)));
    Object.assign(find("field", HTMLSelectElement), { hidden: fields.length < 2, value: `${field?.profile}` });
    return field;
  }

  /**
   * Marks what is chosen on the map, and returns its panel.
   * @param {Scene} scene
   * @param {number} row
   */
  drawChosen(scene, row) {
    const { chosen, recording, tick } = this;
    const { crowd } = scene;
    if (chosen === null) {
      return [make("h2", "Why did it do that?"), make("p.faint", "Click a unit for its order, its plan and the ways that it turned down. Click a wall for who is on it, and when it falls.")];
    }
    if (typeof chosen !== "number") {
      ringCells(scene, chosen.cells, recording.legend[chosen.kind].range);
      return wallPanel(scene, chosen);
    }
    if (row < 0) return [make("h2", `Unit ${chosen}`), make("p.faint", "It is not on the map at this time.")];
    const mind = recording.minds.of(chosen, crowd.profile[row], [crowd.x[row], crowd.y[row]], tick);
    if (mind) drawMind(scene, mind, recording.profiles[crowd.profile[row]].width);
    ringUnit(scene, row);
    return unitPanel(scene, row, mind, this.isFollowing);
  }
}
