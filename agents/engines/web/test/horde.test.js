// The binding: that each call reaches the library, and that a wrong one is refused by name.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Faction, indexOf, load, sortOf, State } from "breachwork";

const { Horde } = await load();

/**
 * A wall with a gap at the bottom, between one unit and a core.
 * @param {import("breachwork").ConfigOptions} [config]
 */
function yard(config) {
  const horde = new Horde({ width: 12, height: 6 }, config);
  const core = horde.addCore([[11, 0]], Faction.DEFENDERS);
  const wall = [0, 1, 2, 3, 4].map((y) => horde.addStructure({ cells: [[6, y]], health: 100 }));
  const grunt = horde.addProfile();
  return { horde, core, wall, grunt, unit: horde.spawn(grunt, [0.5, 0.5]), question: { profile: grunt, from: [0, 0] } };
}

/**
 * Steps, and returns the events.
 * @param {import("breachwork").Horde} horde
 * @param {number} seconds
 */
function play(horde, seconds) {
  return Array.from({ length: 20 * seconds }, () => (horde.step(0.05), horde.events())).flat();
}

test("the types list the class's methods, and no others", () => {
  const types = readFileSync(new URL("../lib/index.d.ts", import.meta.url), "utf8");
  const listed = [...types.slice(types.indexOf("export interface Horde {")).matchAll(/^ {2}(\w+)[(<]/gm)].map(([, name]) => name);
  const real = Object.getOwnPropertyNames(Object.getPrototypeOf(yard().horde)).filter((name) => !/^(__|constructor)/.test(name));
  assert.deepEqual(listed.sort(), real.sort());
});

test("the types list every variant of the library's enums that crosses as a name", () => {
  const read = (/** @type {string} */ path) => readFileSync(new URL(path, import.meta.url), "utf8");
  const types = read("../lib/index.d.ts");
  const sources = ["agents/src", "planner/src"].flatMap((folder) => {
    const files = readdirSync(new URL(`../../../../${folder}`, import.meta.url), { recursive: true, encoding: "utf8" });
    return files.filter((file) => file.endsWith(".rs")).map((file) => read(`../../../../${folder}/${file}`));
  }).join("\n");
  for (const name of ["Action", "Cause", "Ending", "Event", "Feedback", "HoldReason", "Motive", "Order", "Recovery", "Rule", "Stance", "Task"]) {
    const body = sources.match(new RegExp(`^pub enum ${name} \\{$(.*?)^\\}`, "ms"))?.[1] ?? "";
    const variants = [...body.matchAll(/^ {4}([A-Z])(\w*)/gm)].map(([, first, rest]) => `"${first.toLowerCase()}${rest}"`);
    assert(variants.length > 0, name);
    assert.deepEqual(variants.filter((variant) => !types.includes(variant)), [], name);
  }
});

test("damage and positions go back in as columns", () => {
  const { horde, wall, grunt, unit } = yard({ movement: "host" });
  const other = horde.spawn(grunt, [1.5, 1.5]);
  horde.applyDamage(BigUint64Array.of(wall[0], unit, wall[0]), Float32Array.of(10, 5, 20));
  assert.deepEqual([horde.health(wall[0]), horde.health(unit)], [70, 95]);
  horde.setPositions(BigUint64Array.of(other, unit), Float32Array.of(2.5, 3.5, 4.5, 1.5));
  assert.deepEqual([other, unit].map((id) => horde.unit(id)?.position), [[2.5, 3.5], [4.5, 1.5]]);
});

test("columns list the units in one order, and outlast the growth of memory", () => {
  const { horde, grunt } = yard();
  const bat = horde.addProfile({ flying: true, health: 7 });
  const units = [horde.spawn(bat, [3.5, 3.5]), horde.spawn(grunt, [1.5, 4.5])];
  horde.command(units[1], { kind: "move", to: [4.5, 0.5] });
  play(horde, 0.5);
  const [ids, positions, velocities, facings] = [horde.ids(), horde.positions(), horde.velocities(), horde.facings()];
  new Horde({ width: 4096, height: 4096 }).free();
  assert.equal(ids.length, horde.unitCount());
  ids.forEach((id, row) => {
    const unit = horde.unit(id);
    assert(unit);
    assert.deepEqual([positions, velocities, facings].map((it) => [it[2 * row], it[2 * row + 1]]), [unit.position, unit.velocity, unit.facing]);
    assert.deepEqual([horde.healths()[row], horde.profileIndices()[row]], [unit.health, indexOf(unit.profile)]);
    assert.equal(horde.states()[row], id === units[1] ? State.MOVE | State.COMMANDED : State.ATTACK_MOVE);
  });
  assert.equal(horde.positions().buffer, positions.buffer);
});

test("a strike names who struck what, and where", () => {
  const { horde, wall, unit } = yard();
  horde.command(unit, { kind: "attack", target: wall[0] });
  play(horde, 3);
  const { count, units, targets, damages, cells } = horde.strikes();
  assert.deepEqual([count, ...units, ...targets, ...damages, ...cells], [1, unit, wall[0], 0.5, 6, 0]);
  assert.deepEqual([sortOf(unit), sortOf(wall[0]), horde.states()[0] & State.STRIKING], ["unit", "structure", State.STRIKING]);
  assert.deepEqual(horde.fronts().find(({ crew }) => crew)?.structures, [wall[0]]);
});

test("questions give plans and reasons, and change nothing", () => {
  const { horde, core, grunt, unit, question } = yard();
  play(horde, 0.1);
  const hash = horde.stateHash();
  const { explanation, text } = horde.why(unit);
  assert.deepEqual([explanation?.rule, explanation?.plan?.prize, explanation?.rivals[0].legs[1].action, text], ["quickest", core, "break", "it is the quickest"]);
  assert.deepEqual(horde.planOf(unit), explanation?.plan);
  assert.deepEqual(horde.explain(question).plan, horde.plan(question));
  const { before, after, openBefore, openAfter } = horde.preview(question, { cells: [[6, 5]], health: 1000 });
  assert.deepEqual([before?.isOpen, after?.isOpen, openBefore, openAfter], [true, false, true, false]);
  assert.deepEqual([...horde.arrows(grunt, { min: [-9, -9], max: [1, 0] }).cells], [0, 0, 1, 0]);
  assert.deepEqual([horde.sees([0.5, 0.5], [9.5, 0.5]), horde.sees([0.5, 5.5], [9.5, 5.5])], [false, true]);
  assert.equal(horde.stateHash(), hash);
});

test("ground, locomotion and links decide who gets across", () => {
  const { horde, unit, question } = yard();
  for (let y = 0; y < 6; y++) horde.setGround([3, y], 1, Infinity);
  const swimmer = horde.addProfile({ locomotion: horde.addLocomotion({ terrain: { 1: 2 }, links: [] }) });
  assert.equal(horde.plan(question), null);
  assert.equal(horde.plan({ ...question, profile: swimmer })?.isOpen, true);
  const link = horde.addLink({ from: [2, 0], to: [4, 0], seconds: 1 });
  assert.deepEqual(play(horde, 3).filter(({ kind }) => kind.startsWith("link")), [{ kind: "linkEntered", unit, link }, { kind: "linkLeft", unit, link }]);
  horde.removeLink(horde.links()[0].id);
  assert.deepEqual([horde.links(), horde.cell([3, 0]).ground], [[], 1]);
});

test("a group marches in formation, and tells when each task ends", () => {
  const horde = new Horde({ width: 30, height: 30 });
  const guard = horde.addProfile({ faction: Faction.DEFENDERS });
  const units = [1.5, 2.5, 3.5, 4.5].map((x) => horde.spawnWaiting(guard, [x, 15.5]));
  assert(horde.unit(units[0])?.isWaiting);
  const command = horde.order(units, { kind: "move", to: [20, 15] }, { formation: "line", facing: [1, 0] });
  horde.order(units, { kind: "hold" }, { queued: true });
  assert.deepEqual([horde.why(units[0]).task, horde.unit(units[0])?.queuedTasks], [{ kind: "move", to: [20, 15] }, [{ kind: "hold" }]]);
  const ended = play(horde, 15).flatMap((event) => (event.kind === "taskEnded" ? [[event.command, event.ending]] : []));
  assert.deepEqual(ended, units.map(() => [command, "done"]));
  assert(units.every((id) => Math.abs((horde.unit(id)?.position[0] ?? 0) - 20) < 0.5));
  horde.order(units, { kind: "wait" });
  play(horde, 1);
  horde.makeNoise([25, 25], 20);
  play(horde, 0.5);
  assert.equal(horde.why(units[0]).motive, "noise");
});

test("questions find who is where", () => {
  const { horde, wall, unit, question } = yard();
  const bat = horde.spawn(horde.addProfile({ flying: true }), [3.5, 0.5]);
  const tower = horde.addStructure({ cells: [[4, 3]], health: 9, owner: Faction.DEFENDERS, tower: { range: 9, dps: 1, targets: "ground" } });
  assert.deepEqual([...horde.unitsIn({ kind: "rectangle", from: [9, 5], to: [0, 0] })], [unit, bat]);
  assert.deepEqual([...horde.unitsIn({ kind: "circle", centre: [2, 1], radius: 3 }, { layers: "air" })], [bat]);
  assert.deepEqual([...horde.unitsIn({ kind: "cone", apex: [2, 0.5], direction: [-1, 0], halfAngle: 0.5, range: 5 })], [unit]);
  assert.deepEqual([horde.nearestUnit([0, 0], 9, { except: unit }), horde.nearestUnit([0, 0], 9, { factions: horde.enemiesOf(0) })], [bat, null]);
  const hit = horde.castRay([0.5, 2.5], [11, 2.5]);
  assert.equal(hit?.target, wall[2]);
  assert.deepEqual([...hit.position, hit.distance].map((it) => it.toFixed(4)), ["6.0000", "2.5000", "5.5000"]);
  assert.equal(horde.towerTarget(tower), unit);
  horde.setTowerTargets(tower, "air");
  assert.equal(horde.towerTarget(tower), bat);
  horde.setOwner(tower, Faction.ATTACKERS);
  assert.deepEqual([horde.towerTarget(tower), horde.structure(tower)?.owner], [null, 0]);
  assert.deepEqual(horde.plan({ ...question, goal: { kind: "place", cell: [2, 4] } })?.prize, { kind: "place", cell: [2, 4] });
});

test("a fight has its events, its preferences and its healers", () => {
  const horde = new Horde({ width: 12, height: 6 }, { combatEvents: true });
  const [hunter, healer, prey] = [{ attackInterval: 0.5 }, { aid: 20, dps: 0, range: 3 }, { faction: 1, speed: 0.1 }].map((it) => horde.addProfile(it));
  const [unit, friend, enemy] = [horde.spawnWaiting(hunter, [2.5, 2.5]), horde.spawnWaiting(healer, [1.5, 2.5]), horde.spawnWaiting(prey, [4.5, 2.5])];
  horde.setStance(enemy, "holdFire");
  horde.setAppeal(enemy, [Faction.ATTACKERS], 2);
  horde.setPreferences(hunter, [prey]);
  horde.setHealth(unit, 50);
  const kinds = play(horde, 2).flatMap((event) => ("unit" in event && event.unit === unit ? [event.kind] : []));
  assert(kinds.includes("enemySighted") && kinds.includes("blowBegun"));
  const { choice } = horde.why(unit);
  assert.deepEqual([choice?.appeal, choice?.isPreferred, horde.unit(enemy)?.stance], [2, true, "holdFire"]);
  const { units, targets, healths } = horde.aids();
  assert.deepEqual([...units, ...targets, ...healths], [friend, unit, 1]);
  horde.setHealth(enemy, 0);
  horde.step(0.05);
  assert.deepEqual(horde.events(["died"]).map((it) => [it.unit, it.profile]), [[enemy, prey]]);
});

test("what is set is read back", () => {
  const { horde, grunt, unit } = yard({ planner: { teamwork: false }, steering: { maxSubsteps: 2 } });
  const made = { cells: [[2, 2], [2, 3]], health: Infinity, material: 3, kind: 4, doorFor: [1, 5], low: true, regeneration: 2, tag: 2 ** 40 };
  const id = horde.addStructure(made);
  assert.deepEqual(horde.structure(id), { ...horde.structure(id), ...made });
  horde.setOpen(id, true);
  horde.setMaterial(id, 5);
  horde.setTower(id, 4, 9);
  horde.setRegeneration(id, 1);
  horde.setStructureTag(id, 8);
  const standing = horde.structures().find((it) => it.id === id);
  assert.deepEqual([standing?.open, standing?.material, standing?.tower?.dps, standing?.regeneration, standing?.tag], [true, 5, 9, 1, 8]);
  horde.changeProfile(grunt, { speed: 5, damage: { 3: 0 }, raids: [4], raidRanks: { 4: 2 } });
  horde.changeProfile(grunt, { health: 9 });
  const { speed, damage, raids, raidRanks, health } = horde.profile(grunt);
  assert.deepEqual([speed, damage[3], damage[0], raids, raidRanks[4], health], [5, 0, 1, [4], 2, 9]);
  horde.setTag(unit, 12);
  horde.setPosition(unit, [4.5, 4.5]);
  horde.knockBack(unit, [0, -1]);
  assert.equal(horde.profile(horde.setFaction(unit, 7)).faction, 7);
  assert.deepEqual([horde.unit(unit)?.tag, horde.unit(unit)?.position], [12, [4.5, 3.5]]);
  const quarry = horde.addQuarry([1, 1], 0.5, Faction.DEFENDERS);
  horde.moveQuarry(quarry, [2, 1]);
  assert.deepEqual(horde.quarries(), [{ id: quarry, position: [2, 1], radius: 0.5, faction: 1 }]);
  horde.setHostile(0, 1, false);
  horde.setRock([0, 5], true);
  assert.deepEqual([horde.isHostile(0, 1), horde.cell([0, 5]).rock, horde.cell([2, 2]).structure], [false, true, id]);
  assert.deepEqual([horde.config().planner.teamwork.crews, horde.config().steering.maxSubsteps], [false, 2]);
  const map = { width: 3, height: 2, origin: [-4, 8], cellSize: 16 };
  assert.deepEqual([new Horde(map).map(), new Horde(map, horde.config()).config()], [map, horde.config()]);
});

test("a save and a copy go on bit for bit", () => {
  const { horde, unit } = yard();
  play(horde, 1);
  const bytes = horde.save(Uint8Array.of(4, 2));
  const [loaded, durable, copy] = [Horde.load(bytes), Horde.loadDurable(bytes), horde.clone()];
  assert.deepEqual([[...loaded.host], loaded.isExact, durable.isExact, durable.horde.unit(unit)?.position], [[4, 2], true, false, horde.unit(unit)?.position]);
  for (const it of [horde, loaded.horde, copy]) play(it, 1);
  assert.deepEqual([loaded.horde.stateHash(), copy.stateHash()], [horde.stateHash(), horde.stateHash()]);
});

test("a wrong call throws, names its cause, and changes nothing", () => {
  const { horde, wall, grunt, unit } = yard();
  const gone = horde.spawn(grunt, [1.5, 1.5]);
  horde.despawn(gone);
  const [hash, loose] = [horde.stateHash(), /** @type {any} */ (horde)];
  /** @type {[() => unknown, string, RegExp][]} */
  const wrongs = [
    [() => horde.setHealth(gone, 1), "staleUnit", /no longer exists/],
    [() => horde.despawn(wall[0]), "badArgument", /^unit: .* not the id of a unit, but of a structure/],
    [() => loose.despawn(3), "badArgument", /^unit: expected an id, which is a bigint, not 3/],
    [() => horde.despawn(-1n), "badArgument", /^unit: /],
    [() => horde.spawn(grunt, [NaN, 0]), "offMap", /not on the map/],
    [() => horde.spawn(grunt, [1, 2, 3]), "badArgument", /^position: expected \[x, y\], not an array of 3/],
    [() => horde.step(NaN), "outOfRange", /NaN/],
    [() => loose.step("1"), "badArgument", /^seconds: expected a number, not "1"/],
    [() => horde.addStructure({ cells: [[1, 1], [6, 0]], health: 1 }), "occupied", /already blocked/],
    [() => horde.addStructure({ cells: [[1, 1], [1.5, 0]], health: 1 }), "badArgument", /^structure\.cells\[1\]\[0\]: expected a whole number/],
    [() => loose.addStructure({ cells: [[1, 1]] }), "badArgument", /^structure\.health: expected a number, not undefined/],
    [() => loose.addProfile({ sped: 1 }), "badArgument", /^profile: there is no key "sped"; there are speed, /],
    [() => loose.addProfile(new Map([["speed", 1]])), "badArgument", /^profile: expected a plain object/],
    [() => horde.addProfile({ faction: 32 }), "badArgument", /^profile\.faction: .* 0 to 31, not 32/],
    [() => horde.addProfile({ damage: { 16: 1 } }), "badArgument", /^profile\.damage\[16\]: .* 0 to 15/],
    [() => horde.addProfile({ locomotion: 9 }), "unknownLocomotion", /locomotion/],
    [() => loose.command(unit, { kind: "dance" }), "badArgument", /^order\.kind: expected one of "idle", /],
    [() => loose.order([unit], { kind: "move", to: [1, 1] }, { formation: "ring" }), "badArgument", /^options\.formation: expected one of "line", /],
    [() => horde.order([unit], { kind: "move", to: [1, 1] }, { formation: [] }), "tooFewOffsets", /fewer offsets/],
    [() => loose.events(["arived"]), "badArgument", /^kinds\[0\]: expected one of /],
    [() => horde.commandGroup([unit, gone], [1, 1]), "staleUnit", /no longer exists/],
    [() => horde.applyDamage(BigUint64Array.of(unit, gone), Float32Array.of(1, 1)), "staleUnit", /^targets\[1\]: /],
    [() => horde.applyDamage(BigUint64Array.of(unit, unit), Float32Array.of(1, NaN)), "outOfRange", /^damages\[1\]: /],
    [() => horde.setPositions(BigUint64Array.of(unit, unit), Float32Array.of(2, 2, NaN, 1)), "offMap", /^positions\[2\]: /],
    [() => horde.setPositions(BigUint64Array.of(unit), Float32Array.of(2)), "badArgument", /^positions: expected 2 numbers, not 1/],
    [() => loose.setPositions([unit], Float32Array.of(2, 2)), "badArgument", /^units: expected a BigUint64Array/],
    [() => new Horde({ width: 5000, height: 1 }), "size", /limit of 1 to 4096/],
    [() => new Horde({ rows: ["."] }, { planner: { teamwork: { spread: 99 } } }), "outOfRange", /spread must be from/],
    [() => Horde.load(horde.save().subarray(0, 60)), "badSave", /cut short/],
  ];
  for (const [call, code, message] of wrongs) assert.throws(call, { name: "BreachworkError", code, message });
  assert.equal(horde.stateHash(), hash);
});
