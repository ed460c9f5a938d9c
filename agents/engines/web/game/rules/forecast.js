// The horde's way to the keep, and what an edit would do to it.

import { troopIndex, TROOPS } from "./catalogue.js";
import { addPiece } from "./field.js";
import { keyOf } from "./land.js";
import { SANDBOX_TROOP } from "./muster.js";

/** @typedef {import("./siege.js").Siege} Siege */
/** @typedef {ReturnType<typeof forecast>} Forecast */

/** Enough to fill every place at a piece of wall. */
const CROWD = 8;

/**
 * The most numerous troop of the wave that is on its way, or else of the next.
 * @param {Siege} siege
 */
export function mainTroop(siege) {
  const { waves } = siege.level;
  const wave = waves[Math.min(waves.length - 1, siege.wave() + Number(!siege.field.attackers))] ?? waves[0];
  const [name] = Object.entries(wave?.troops ?? {}).sort((one, other) => other[1] - one[1])[0] ?? [SANDBOX_TROOP];
  return troopIndex(name);
}

/**
 * The way that a fresh crowd would take from each gate.
 * @param {Siege} siege
 */
export function waysIn(siege, horde = siege.field.horde) {
  const { level, field, base } = siege;
  const wayFrom = (/** @type {number} */ troop, /** @type {import("breachwork").Cell} */ from) => {
    try {
      return horde.plan({ profile: field.profiles[troop], from, crew: base.teamwork ? CROWD : 1 });
    } catch (error) {
      // In the sandbox, a gate can be built over.
      if (/** @type {import("breachwork").BreachworkError} */ (error).code === "noRoom") return null;
      throw error;
    }
  };
  const troops = level.scouts?.map(troopIndex) ?? [mainTroop(siege)];
  return troops.flatMap((troop) => level.gates.map((from) => ({ who: `${TROOPS[troop].name}s`, plan: wayFrom(troop, from) })));
}

/**
 * A drag is many pieces, so it is tried on a copy of the horde. It tells of the way that changes most.
 * @param {Siege} siege
 * @param {import("./works.js").Draft} draft
 */
export function forecast(siege, draft) {
  const { edits, cost, refusal } = siege.works.quote(draft);
  const before = waysIn(siege);
  let after = before;
  if (edits.length) {
    const trial = siege.field.horde.clone();
    for (const edit of edits) {
      const built = siege.field.built.get(keyOf(edit.cell));
      if (edit.kind === "mend" && built) trial.setHealth(built.id, built.health + edit.gain);
      if (edit.kind === "put" && built) trial.removeStructure(built.id);
      if (edit.kind === "put" && edit.stock) addPiece(trial, edit.stock.symbol, edit.cell);
    }
    after = waysIn(siege, trial);
    trial.free();
  }
  const changes = before.map(({ plan }, index) => Math.abs((after[index].plan?.eta ?? 0) - (plan?.eta ?? 0)));
  const most = changes.indexOf(Math.max(...changes));
  return { tool: draft.tool, cells: edits.map(({ cell }) => cell), cost, refusal, who: before[most].who, before: before[most].plan, after: after[most].plan };
}
