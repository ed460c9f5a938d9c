// A base as a scenario that sim-cli runs.

import { levelOf } from "../rules/base.js";
import { DOOR, guardOf, OPEN_DOOR, pieceOf, PIECES, TROOPS } from "../rules/catalogue.js";
import { TICK_RATE } from "../rules/combat.js";
import { entrances } from "../rules/land.js";
import { LADDER } from "../rules/levels.js";
import { SANDBOX_TROOP } from "../rules/muster.js";

/** @typedef {import("../rules/base.js").Base} Base */

/** Nothing else would end the sandbox. */
const SANDBOX_SECONDS = 120;

/**
 * @param {unknown} value
 * @returns {string}
 */
function toml(value) {
  if (value === Infinity) return "inf";
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (value instanceof Object) return `{ ${pairs(value).join(", ")} }`;
  // JSON's escapes are TOML's too, but TOML takes no lone surrogate and no raw delete.
  return JSON.stringify(typeof value === "string" ? value.replace(/\p{Surrogate}|\x7f/gu, "\ufffd") : value);
}

/** @param {object} table */
function pairs(table) {
  const given = Object.entries(table).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => `${/^\w+$/.test(key) ? key : toml(key)} = ${toml(value)}`);
}

/**
 * @param {string} heading
 * @param {object} table
 */
function section(heading, table) {
  return [heading, ...pairs(table)].join("\n");
}

/** @param {Base} base */
function rowsOf(base) {
  const level = levelOf(base);
  const rows = level.rows.map((row) => [...row.replace(/[^#~C]/g, ".")]);
  for (const [x, y] of entrances(level, base.size)) rows[y][x] = "S";
  for (const [symbol, x, y] of base.parts) rows[y][x] = pieceOf(symbol)?.symbol ?? rows[y][x];
  return rows.map((row) => row.join(""));
}

/**
 * @param {import("../rules/catalogue.js").Troop} troop
 * @param {boolean} hasLadders
 */
function profileOf({ name, profile, swims, shunsLadders }, hasLadders) {
  const { speed, radius, health, dps, range, fire, sight, flying } = profile;
  return section(`[profiles.${name}]`, {
    ...{ speed, radius, health, dps, range, fire, sight, flying },
    attack_interval: profile.attackInterval,
    leash: profile.leashSeconds,
    hits_back: profile.hitsBack,
    ground: swims && { water: swims },
    links: shunsLadders && hasLadders ? [] : undefined,
  });
}

/**
 * The free cell nearest to a guard's post, which may have been built on since.
 * @param {string[]} rows
 * @param {number} x
 * @param {number} y
 */
function standingRoom(rows, x, y) {
  if (rows[y][x] === ".") return [x, y];
  const free = rows.flatMap((row, atY) => [...row].flatMap((symbol, atX) => (".S".includes(symbol) ? [[atX, atY]] : [])));
  const gap = (/** @type {number[]} */ cell) => Math.hypot(cell[0] - x, cell[1] - y);
  return free.reduce((best, cell) => (gap(cell) < gap(best) ? cell : best));
}

/** @param {Base} base */
export function scenarioOf(base) {
  const [level, rows] = [levelOf(base), rowsOf(base)];
  const waves = (level.isSandbox ? [{ time: 0, troops: { [SANDBOX_TROOP]: base.size } }] : level.waves).flatMap(({ time, troops }) =>
    Object.entries(troops).map(([profile, count]) => ({ profile, count, time })),
  );
  const guards = base.parts.filter(([symbol]) => guardOf(symbol)).map(([symbol, x, y]) => ({ profile: guardOf(symbol)?.name, at: standingRoom(rows, x, y) }));
  const legend = PIECES.filter(({ symbol }) => rows.some((row) => row.includes(symbol))).map((piece) => [
    piece.symbol,
    { health: piece.health, ...piece.tower, passable_by: piece === DOOR ? ["defenders"] : undefined },
  ]);
  const water = rows.some((row) => row.includes("~")) ? { ground: "water", terrain: Infinity } : undefined;
  const sections = [
    section("# A base from the breachwork game. Play it with `sim-cli run FILE --replay siege.html`.", {
      format: 1,
      name: base.name || level.name,
      tick_rate: TICK_RATE,
      time_limit: level.isSandbox ? SANDBOX_SECONDS : undefined,
    }),
    `[map]\nrows = """\n${rows.join("\n")}\n"""`,
    section("[legend]", { ...Object.fromEntries(legend), "~": water }),
    section("[core]", { health: level.keep }),
    section("[tuning]", { teamwork: base.teamwork }),
    ...TROOPS.filter(({ name }) => [...waves, ...guards].some(({ profile }) => profile === name)).map((troop) => profileOf(troop, Boolean(level.ladders))),
    ...(level.ladders ?? []).map(([from, to]) => section("[[links]]", { from, to, kind: "ladder", ...LADDER })),
    ...waves.map((wave) => section("[[waves]]", wave)),
    ...guards.map((guard) => section("[[guards]]", guard)),
    ...base.parts.filter(([symbol]) => symbol === OPEN_DOOR).map(([, x, y]) => section("[[events]]", { time: 0, door: { at: [x, y], open: true } })),
  ];
  return `${sections.join("\n\n")}\n`;
}
