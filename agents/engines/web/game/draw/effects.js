// Arrows, sparks, chips and dust. They run on the game's clock, so a pause holds them in the air.

import { PALISADE, TROOPS } from "../rules/catalogue.js";
import { PICTURES } from "./sprites.js";

/**
 * @typedef {object} Mote
 * @property {string} picture
 * @property {import("breachwork").Point} at
 * @property {number} seconds How long it lasts.
 * @property {[number, number]} sizes At its start and its end.
 * @property {number[]} [by] How far it moves.
 * @property {number} [angle]
 * @property {number} [flash]
 * @property {boolean} [isShot] It neither slows nor fades.
 * @property {boolean} [isFlat] It lies under the units.
 */

const MOST_MOTES = 900;

/**
 * @param {string} picture
 * @param {import("breachwork").Point} at
 * @param {number} count
 * @param {number} reach
 * @param {[number, number]} sizes
 * @returns {Mote[]}
 */
function burst(picture, at, count, reach, sizes, seconds = 0.6) {
  return Array.from({ length: count }, (_, index) => {
    const [angle, far] = [(2 * Math.PI * (index + Math.random())) / count, reach * (0.6 + 0.4 * Math.random())];
    return { picture, at, seconds, sizes, angle, by: [far * Math.cos(angle), far * Math.sin(angle)] };
  });
}

/**
 * @param {import("../rules/field.js").Effect} effect
 * @returns {Mote[]}
 */
function motesOf(effect) {
  const debris = "symbol" in effect && effect.symbol === PALISADE.symbol ? "splinter" : "chip";
  switch (effect.kind) {
    case "shot": {
      const by = [0, 1].map((axis) => effect.to[axis] - effect.from[axis]);
      return [{ picture: effect.isOurs ? "arrow" : "dart", at: effect.from, by, angle: Math.atan2(by[1], by[0]), seconds: 0.16, sizes: [0.7, 0.7], isShot: true }];
    }
    case "blow":
      return [...burst("spark", effect.at, 1, 0.3, [0.65, 0.3], 0.22), ...burst(debris, effect.at, effect.symbol ? 1 : 0, 0.9, [0.26, 0.16])];
    case "fall":
      return [...burst("puff", effect.at, 6, 0.9, [0.7, 1.4], 0.9), ...burst(debris, effect.at, 9, 1.8, [0.45, 0.25], 0.9)];
    case "build":
      return burst("puff", effect.at, 4, 0.7, [0.35, 0.6], 0.4);
    case "mend":
      return [{ picture: "cross", at: effect.at, seconds: 0.8, sizes: [0.4, 0.9] }];
    case "death": {
      const { name, profile } = TROOPS[effect.troop];
      const [size, angle] = [2 * profile.radius, 2 * Math.PI * Math.random()];
      return [
        { picture: name, at: effect.at, seconds: 0.3, sizes: [size, 1.5 * size], flash: 0.9, angle },
        { picture: "bones", at: effect.at, seconds: 6, sizes: [0.6 * size, 0.6 * size], angle, isFlat: true },
      ];
    }
  }
}

export class Effects {
  constructor() {
    /** @type {(Mote & {age: number})[]} */
    this.motes = [];
  }

  /**
   * @param {import("../rules/field.js").Effect[]} news
   * @param {number} seconds
   * @param {boolean} isCalm Whether the visitor has asked for less motion.
   */
  advance(news, seconds, isCalm) {
    for (const mote of this.motes) mote.age += seconds;
    const fresh = news.flatMap(motesOf).map((mote) => ({ ...mote, age: 0, by: isCalm && !mote.isShot ? undefined : mote.by }));
    this.motes = [...this.motes.filter(({ age, seconds: life }) => age < life), ...fresh].slice(-MOST_MOTES);
  }

  /**
   * @param {import("./sprites.js").Sprites} sprites
   * @param {boolean} isFlat
   */
  add(sprites, isFlat) {
    for (const mote of this.motes) {
      if (Boolean(mote.isFlat) !== isFlat) continue;
      const { at, by = [0, 0], sizes, angle = 0 } = mote;
      const share = mote.age / mote.seconds;
      const far = mote.isShot ? 0.15 + 0.85 * share : 1 - (1 - share) ** 2;
      const [size, opacity] = [sizes[0] + (sizes[1] - sizes[0]) * share, mote.isShot ? 1 : (isFlat ? 0.7 : 1) * (1 - share * share)];
      sprites.add(PICTURES[mote.picture], at[0] + by[0] * far, at[1] + by[1] * far, size, opacity, mote.flash, Math.cos(angle), Math.sin(angle));
    }
  }
}
