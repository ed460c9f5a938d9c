// What can be built, and who fights.

import { Faction } from "breachwork";

/**
 * @typedef {object} Piece
 * @property {string} name
 * @property {string} symbol In a level's rows, a link and an exported scenario.
 * @property {number} price
 * @property {number} health
 * @property {boolean} [isDoor]
 * @property {import("breachwork").Tower} [tower]
 */

/** @type {Piece} */
export const PALISADE = { name: "palisade", symbol: "P", price: 2, health: 60 };
/** @type {Piece} */
export const STONE = { name: "stone wall", symbol: "W", price: 5, health: 240 };
/** @type {Piece} */
export const IRON = { name: "iron wall", symbol: "I", price: 12, health: 720 };
/** @type {Piece} */
export const DOOR = { name: "door", symbol: "D", price: 8, health: 240, isDoor: true };
/** @type {Piece} */
export const TOWER = { name: "tower", symbol: "T", price: 40, health: 200, tower: { range: 5, dps: 30 } };
export const PIECES = [PALISADE, STONE, IRON, DOOR, TOWER];

/** The symbol of a door that stands open. */
export const OPEN_DOOR = "d";

/** The ground of a moat. */
export const WATER = 1;

/**
 * @typedef {object} Troop
 * @property {string} name
 * @property {string} about
 * @property {number} gold What a guard costs, or killing an attacker pays.
 * @property {string} [symbol] A guard's.
 * @property {{radius: number, health: number} & Partial<import("breachwork").Profile>} profile
 * @property {number} [swims] Its terrain in water.
 * @property {boolean} [shunsLadders]
 */

const DEFENDING = { faction: Faction.DEFENDERS, radius: 0.38, speed: 3.2 };

/** @type {Troop[]} A troop's place here is its profile's index. */
export const TROOPS = [
  { name: "raider", about: "walks, climbs and breaks", gold: 1, profile: { radius: 0.34, health: 30, speed: 2.6, dps: 10, attackInterval: 0.5, sight: 4 } },
  { name: "imp", about: "is weak, but never alone", gold: 0.25, profile: { radius: 0.28, health: 10, speed: 3, dps: 8, attackInterval: 0.5, sight: 3 } },
  { name: "hound", about: "runs, but cannot climb", gold: 1, shunsLadders: true, profile: { radius: 0.3, health: 20, speed: 4.6, dps: 6, attackInterval: 0.4, sight: 5 } },
  { name: "newt", about: "swims, but cannot climb", gold: 1, swims: 1.8, shunsLadders: true, profile: { radius: 0.32, health: 30, speed: 2.6, dps: 8, attackInterval: 0.5, sight: 4 } },
  { name: "archer", about: "shoots from four cells off", gold: 2, profile: { radius: 0.34, health: 30, speed: 2.4, dps: 8, range: 4, attackInterval: 1, hitsBack: true } },
  { name: "ogre", about: "is two cells wide, and smashes walls", gold: 15, profile: { radius: 0.8, health: 600, speed: 1.7, dps: 70, attackInterval: 1.2, sight: 3 } },
  { name: "bat", about: "flies over everything", gold: 1, profile: { radius: 0.3, health: 20, speed: 3.4, dps: 6, attackInterval: 0.5, flying: true, sight: 2 } },
  { name: "knight", about: "guards you with a sword", gold: 25, symbol: "k", profile: { ...DEFENDING, health: 260, dps: 30, attackInterval: 0.5, sight: 5, leashSeconds: 2 } },
  { name: "ranger", about: "guards you, and shoots over walls", gold: 25, symbol: "r", profile: { ...DEFENDING, health: 90, dps: 20, range: 5, fire: "indirect", attackInterval: 0.5, sight: 6, leashSeconds: 1 } },
];

/** @param {string} name */
export function troopIndex(name) {
  return TROOPS.findIndex((troop) => troop.name === name);
}

/** @param {string} symbol */
export function pieceOf(symbol) {
  return symbol === OPEN_DOOR ? DOOR : PIECES.find((piece) => piece.symbol === symbol);
}

/** @param {string} symbol */
export function guardOf(symbol) {
  return TROOPS.find((troop) => troop.symbol === symbol);
}

/** @param {string} symbol */
export function priceOf(symbol) {
  return pieceOf(symbol)?.price ?? guardOf(symbol)?.gold ?? 0;
}
