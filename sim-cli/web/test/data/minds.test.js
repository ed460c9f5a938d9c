// The page's explanations, with no browser: over whole sieges, and against the horde's own `why`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { stateOf } from "../../replay/data/ledger.js";
import { isDiverted, motiveOf, orderOf, rowOf, STRIKING } from "../../replay/data/motion.js";
import { openRecording } from "../../replay/data/recording.js";
import { mindOf } from "../../replay/minds.js";
import { apart, firstBreak } from "../../replay/why/plan.js";
import { ask, newFile, scenarioAt, writePage } from "../desk.js";

/** @typedef {import("../../replay/data/recording.js").Recording} Recording */
/** @typedef {import("../../replay/data/motion.js").Crowd} Crowd */

/** Times are recorded in thousandths, and a plan adds up many. */
const CLOSE_SECONDS = 0.02;

/** Between them: crews, queues, wide bodies, lines of fire, flyers, links, lessons, fights and orders. */
const CASES = [
  "plans/twenty-break-it", "plans/queue-or-breach", "plans/direct-fire", "plans/wide-unit", "plans/flyer", "plans/reluctant",
  "plans/juggled-doors", "plans/way-opens-late", "repairs/repaired-bait", "tricks/wall-rebuilt-as-fast-as-it-falls",
  "tricks/sniper-behind-a-fence", "world/ladder-or-wall", "world/plugged-tunnel", "world/archer-across-the-moat", "orders/attack-move",
];

/**
 * @param {string} scenario
 * @param {...string} flags
 */
async function record(scenario, ...flags) {
  const { source, file } = writePage("run", scenario, "--replay", ...flags);
  const [, data] = readFileSync(file, "utf8").match(/application\/json">(.*?)<\/script>/s) ?? [];
  return { source, recording: await openRecording(JSON.parse(data)) };
}

/**
 * Holds one unit's explanation to what it is doing, and returns the rule.
 * @param {Recording} recording
 * @param {Crowd} frame
 * @param {number} row
 */
function holdToItsDeeds(recording, frame, row) {
  const { ways, rule, leaf } = mindOf(recording, frame, row, true);
  const [state, [plan, ...rivals]] = [frame.state[row], ways];
  const where = `${recording.name}#t=${frame.tick / recording.tickRate}&unit=${frame.ids[row]}: ${rule}`;
  const target = recording.ledger.pieces[frame.target[row] - 1];
  assert(leaf || !frame.field[row], where);
  if (!plan) {
    const isGoing = ["march", "break", "attack"].includes(orderOf(state)) && !isDiverted(state) && motiveOf(state) !== "commanded";
    // A unit keeps its order until it next thinks, though its field be gone or its way shut.
    assert(!isGoing || !leaf || !leaf.ends.size || rule === "Awaited", where);
    return rule ?? (motiveOf(state) === "waiting" ? "Waiting" : "NoField");
  }
  const width = recording.profiles[frame.profile[row]].width;
  for (const way of ways) {
    assert(apart(way.points[0], [frame.x[row] - width / 2, frame.y[row] - width / 2]) < 2 + width / 4, `${where}: a way starts elsewhere`);
    assert(Math.abs(way.eta - way.legs.reduce((sum, leg) => sum + leg.seconds, 0)) < CLOSE_SECONDS, where);
    assert(way.legs.every((leg) => !leg.piece || frame.tick < leg.piece.gone), `${where}: a way breaks what has fallen`);
  }
  if (target && frame.tick < target.gone && !isDiverted(state)) {
    assert.equal(orderOf(state) === "attack" ? (firstBreak(plan) ?? plan.prize) : firstBreak(plan), target, `${where}: it strikes what is not in its plan`);
    assert(rivals.every((rival) => firstBreak(rival) !== target), `${where}: what it strikes is a rival`);
    assert(!(state & STRIKING) || (plan.legs[0]?.piece ?? plan.prize) === target, `${where}: it strikes, and its plan begins otherwise`);
  }
  const isQuickest = rivals.every((rival) => rival.eta + CLOSE_SECONDS >= plan.eta);
  const isBeaten = rivals.some((rival) => rival.eta < plan.eta);
  const truths = { Quickest: isQuickest && rivals.length > 0, OnlyWay: !rivals.length, InReach: !firstBreak(plan), IdleHands: motiveOf(state) === "idleHands", Setback: rivals.some((it) => it.lessons.length || it.futility) };
  assert(truths[/** @type {keyof truths} */ (rule)] ?? isBeaten, `${where}: the figures do not bear the reason out`);
  return `${rule}`;
}

/**
 * Holds about so many of a siege's units and moments to that, evenly, and counts the rules.
 * @param {Recording} recording
 * @param {number} most
 */
function sweep(recording, most) {
  const stride = Math.ceil(recording.tallies.reduce((sum, it) => sum + it.alive, 0) / most) | 1;
  /** @type {Record<string, number>} */
  const rules = {};
  let seen = 0;
  for (const { tick } of recording.motion.takes) {
    const frame = recording.motion.frameAt(tick);
    for (const row of frame.ids.keys()) {
      const rule = seen++ % stride || motiveOf(frame.state[row]) === "commanded" ? "" : holdToItsDeeds(recording, frame, row);
      if (rule) rules[rule] = (rules[rule] ?? 0) + 1;
    }
  }
  const all = Object.values(rules).reduce((a, b) => a + b);
  assert((rules.NoField ?? 0) + (rules.Awaited ?? 0) < all / 20, `${recording.name}: too many have no plan: ${JSON.stringify(rules)}`);
  return rules;
}

/**
 * Holds the page's answer for a unit to that of `sim-cli explain`, which asks the horde.
 * @param {Recording} recording
 * @param {Crowd} frame
 * @param {{tag: number, eta: number, legs: {action: string}[], alternatives: {eta: number}[], rule: string}} horde
 */
function holdToTheHorde(recording, frame, horde) {
  // Above a unit's number, its tag has sim-cli's own marks.
  const id = horde.tag % 2 ** 32;
  const { ways: [plan, ...rivals], rule } = mindOf(recording, frame, rowOf(frame, id), true);
  const where = `${recording.name}#t=${frame.tick / recording.tickRate}&unit=${id}`;
  const [ours, theirs] = [[plan, ...rivals], [horde, ...horde.alternatives]].map((ways) => ways.map((way) => way.eta));
  assert(ours.length === theirs.length && ours.every((eta, rank) => Math.abs(eta - theirs[rank]) < CLOSE_SECONDS), `${where}: ${ours} against ${theirs}`);
  assert.equal(plan.legs.filter((leg) => leg.strike).length, horde.legs.filter((leg) => leg.action === "break").length, where);
  // Equally short walks may pass different queues, so only whether the plan is the quickest must be the same.
  if (rule !== "IdleHands") assert.equal(["Quickest", "OnlyWay"].includes(`${rule}`), ["quickest", "only_way"].includes(horde.rule), `${where}: ${rule} against ${horde.rule}`);
}

/**
 * Whether a unit's field was copied in this very frame, and it has a plan to compare.
 * @param {Recording} recording
 * @param {Crowd} frame
 * @param {number} row
 */
function isComparable(recording, frame, row) {
  const { leaf, ways, rule } = mindOf(recording, frame, row, true);
  return leaf?.tick === frame.tick && ways.length > 0 && rule !== "InReach" && !isDiverted(frame.state[row]);
}

test("in the keep, every unit's plan, rivals and reason are its own, and agree with what it does", async () => {
  const [keep, save] = [scenarioAt("scenarios/keep"), newFile("save")];
  const { recording } = await record(keep, "--save-at", "55", "--save", save);
  const rules = sweep(recording, 3000);
  assert(["Quickest", "Queue", "Hysteresis", "IdleHands", "InReach"].every((rule) => rules[rule] > 0), JSON.stringify(rules));

  const late = recording.motion.frameAt(55 * recording.tickRate);
  const breakers = [...late.ids.keys()].filter((row) => orderOf(late.state[row]) === "break" && late.state[row] & STRIKING);
  assert(breakers.length > 20);
  for (const row of breakers) holdToItsDeeds(recording, late, row);

  // A replay's first frame has a fresh copy of every field. Units are asked for by index, which is their number until one is gone.
  const { recording: resumed } = await record(keep, "--resume", save);
  const frame = resumed.motion.frameAt(resumed.first);
  const firstExit = Math.min(...recording.lives.exits.map((it) => it.tick));
  const early = frame.ids.filter((id, row) => (recording.lives.byId.get(id)?.born ?? Infinity) < firstExit && isComparable(resumed, frame, row));
  const asked = early.filter((_, rank) => rank % Math.floor(early.length / 20) === 0);
  assert(asked.length >= 20, `${early.length}`);
  for (const id of asked) holdToTheHorde(resumed, frame, ask("explain", save, "--unit", `${id}`));
});

for (const name of CASES) {
  test(`the same in ${name}`, async () => {
    const { source, recording } = await record(scenarioAt(`tests/cases/${name}`));
    sweep(recording, 400);
    const moments = recording.fields.heads.flatMap(({ tick }) => {
      const frame = recording.motion.frameAt(tick);
      const row = frame.ids.findIndex((id, at) => id === at && !recording.lives.exits.some((it) => it.tick <= tick) && isComparable(recording, frame, at));
      return row < 0 ? [] : [{ frame, row }];
    });
    assert(moments.length > 0);
    for (const { frame, row } of [0.1, 0.6].map((share) => moments[Math.floor(moments.length * share)])) {
      holdToTheHorde(recording, frame, ask("explain", source, "--time", `${frame.tick / recording.tickRate}`, "--unit", `${row}`));
    }
  });
}

test("a cautious raider's tolls are for fire, and its raid comes before the core", async () => {
  const rows = ["S.........C", "...........", "...........", ".....T.....", "...........", "..........M"];
  const scenario = `format = 1\nmap.rows = ${JSON.stringify(rows.join("\n"))}\nlegend.T = { health = inf, range = 2, dps = 5 }\nlegend.M.health = 40
    profiles.grunt = { caution = 0.02, raids = ["M"] }\n[[waves]]`;
  const { recording } = await record(scenario);
  sweep(recording, 400);
  const [plan] = mindOf(recording, recording.motion.frameAt(12), 0, true).ways;
  assert.deepEqual(plan.prize?.cells, [[10, 5]]);
  assert(plan.toll > 0 && Math.abs(plan.fire - plan.toll) < CLOSE_SECONDS, `${plan.fire} of ${plan.toll}`);
});

test("a gun that walks out of a turret's fire has no rival that breaks the very core", async () => {
  sweep((await record(scenarioAt("tests/cases/tricks/siege-gun-outranges-a-turret"))).recording, 400);
});

test("the chart and the core's own panel give one health in every frame", async () => {
  const { recording } = await record(`format = 1\nmap.rows = "S..C"\ncore.health = 77.7\n[[waves]]\ncount = 3`);
  const [core] = recording.ledger.pieces;
  const standing = recording.tallies.filter((it) => it.tick < core.gone);
  assert(new Set(standing.map((it) => it.core)).size > 20);
  for (const { tick, core: health } of standing) assert(Math.abs(stateOf(core, tick).health - health) < 1e-4, `at tick ${tick}`);
});
