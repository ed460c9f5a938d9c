// The game's rules of damage: the horde's blows, and the towers' fire.

import { TROOPS } from "./catalogue.js";
import { centreOf, keyOf } from "./land.js";

/** @typedef {import("./field.js").Field} Field */

export const TICK_RATE = 60;
const RELOAD_TICKS = 20;

/**
 * Applies the last step's blows, and has the towers shoot. Returns the gold that the dead pay.
 * @param {Field} field
 * @param {number} tick
 */
export function fight(field, tick) {
  const { count, units, targets, damages, cells } = field.horde.strikes();
  let gold = 0;
  for (let index = 0; index < count; index++) {
    const [unit, target] = [units[index], targets[index]];
    const troop = field.troops.get(unit);
    const isOnUnit = field.troops.has(target);
    if (troop !== undefined) {
      const { profile, symbol } = TROOPS[troop];
      field.show(() => {
        const at = isOnUnit ? field.positionOf(target) : centreOf([cells[2 * index], cells[2 * index + 1]]);
        if (profile.range) return { kind: "shot", from: field.positionOf(unit), to: at, isOurs: Boolean(symbol) };
        return { kind: "blow", at, symbol: field.builtById.get(target)?.piece.symbol };
      });
    }
    if (isOnUnit) gold += wound(field, target, damages[index], troop === undefined ? undefined : unit);
    else batter(field, target, damages[index]);
  }
  return gold + shoot(field, tick);
}

/**
 * @param {Field} field
 * @param {bigint} unit
 * @param {number} damage
 * @param {bigint | undefined} by
 */
function wound(field, unit, damage, by) {
  const { horde } = field;
  const [troop, left] = [field.troops.get(unit) ?? 0, horde.health(unit) - damage];
  if (left > 0) {
    horde.setHealth(unit, left);
    if (by) horde.reportHit(unit, by);
    return 0;
  }
  field.show(() => ({ kind: "death", at: field.positionOf(unit), troop }));
  field.dismiss(unit);
  return TROOPS[troop].symbol ? 0 : TROOPS[troop].gold;
}

/**
 * @param {Field} field
 * @param {bigint} id What an earlier blow of this step may have brought down.
 * @param {number} damage
 */
function batter(field, id, damage) {
  const built = field.builtById.get(id);
  if (id === field.keep) {
    field.keepHealth = Math.max(0, field.keepHealth - damage);
    // The horde is not told of the last blow, so that the loser can still ask for its plans.
    if (field.keepHealth) field.horde.setHealth(id, field.keepHealth);
    else field.effects.push({ kind: "fall", at: field.horde.structure(id)?.bounds.max ?? [] });
  } else if (built && built.health > damage) field.setHealth(built, built.health - damage);
  else if (built) {
    field.raze(built);
    field.breaches.add(keyOf(built.cell));
    field.effects.push({ kind: "fall", at: centreOf(built.cell), symbol: built.piece.symbol });
  }
}

/**
 * Each tower that has reloaded shoots the nearest attacker in its range.
 * @param {Field} field
 * @param {number} tick
 */
function shoot(field, tick) {
  let gold = 0;
  for (const { id, piece: { tower }, cell } of field.built.values()) {
    if (!tower || (tick + 7 * keyOf(cell)) % RELOAD_TICKS) continue;
    const target = field.horde.towerTarget(id);
    if (!target) continue;
    field.show(() => ({ kind: "shot", from: centreOf(cell), to: field.positionOf(target), isOurs: true }));
    gold += wound(field, target, (tower.dps * RELOAD_TICKS) / TICK_RATE, id);
  }
  return gold;
}
