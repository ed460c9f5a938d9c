// The three canvases: the land, the battle, and the marks over it.

import { find, readTheme, sharpContext } from "../replay.js";
import { cellsOf } from "../rules/land.js";
import { addFloor, addGhosts, addLadders, addPieces, addUnits } from "./cast.js";
import { Effects } from "./effects.js";
import { drawGround, readLand } from "./ground.js";
import { drawMarks } from "./marks.js";
import { Sprites } from "./sprites.js";

export class Stage {
  constructor() {
    this.ground = find("ground", HTMLCanvasElement);
    this.marks = find("map", HTMLCanvasElement);
    this.sprites = new Sprites(find("battle", HTMLCanvasElement));
    this.effects = new Effects();
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");
    this.theme = readTheme([]);
    this.land = readLand();
    /** What the land was last drawn for. */
    this.drawn = "";
    this.keep = [0, 0];
  }

  restyle() {
    [this.theme, this.land, this.drawn] = [readTheme([]), readLand(), ""];
  }

  /** @param {import("../rules/levels.js").Level} level */
  set(level) {
    this.effects = new Effects();
    this.keep = cellsOf(level, "C")[0].map((it) => it + 1);
  }

  /**
   * @param {import("../worker.js").Frame} frame
   * @param {import("../page/game.js").Game} game
   * @param {number} seconds Since the last frame, on the game's clock.
   */
  draw(frame, game, seconds) {
    const { sprites, effects, theme } = this;
    const { view } = game;
    const { camera, level } = view;
    view.measure();
    const wanted = [level.id, camera.x, camera.y, camera.scale, camera.width, camera.height, devicePixelRatio].join();
    if (wanted !== this.drawn) drawGround(this.ground, view, this.land);
    this.drawn = wanted;

    // What a paused player builds raises no dust, which would hang there and hide it.
    effects.advance(seconds ? frame.effects : [], seconds, this.calm.matches);
    const clock = this.calm.matches ? 0 : game.clock;
    sprites.begin(view);
    addFloor(sprites, frame);
    effects.add(sprites, true);
    addPieces(sprites, frame, this.keep, level.isSandbox ? 1 : frame.keep / level.keep);
    addLadders(sprites, level);
    addUnits(sprites, frame, view, clock, false);
    addUnits(sprites, frame, view, clock, true);
    effects.add(sprites, false);
    if (frame.forecast) addGhosts(sprites, frame.forecast);
    sprites.draw(view);
    drawMarks({ context: sharpContext(this.marks), camera, theme, tags: [], view }, frame, game);
  }
}
