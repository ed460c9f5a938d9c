// The game's rules, with no page: the levels, the gold, links and exported scenarios.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { load } from "breachwork";
import { baseIn, linkTo, LONGEST_LINK } from "../game/keeping/link.js";
import { scenarioOf } from "../game/keeping/scenario.js";
import { line } from "../game/page/hand.js";
import { checkedBase, firstBase, goldFor, levelOf, MOST_PARTS } from "../game/rules/base.js";
import { TROOPS } from "../game/rules/catalogue.js";
import { forecast, waysIn } from "../game/rules/forecast.js";
import { CAMPAIGN, LEVELS, SANDBOX } from "../game/rules/levels.js";
import { questionUnit } from "../game/rules/questioning.js";
import { Siege } from "../game/rules/siege.js";
import { DEFENCES } from "./defences.js";

const { Horde } = await load();

/** @param {string} level */
function begin(level, changes = {}) {
  return new Siege(Horde, { ...firstBase(levelOf({ level })), ...changes });
}

/**
 * Sends the horde, and plays to the end or for so long. `each` is called every half second.
 * @param {Siege} siege
 * @param {number} seconds
 */
function play(siege, seconds, each = () => {}) {
  siege.act({ kind: "send" });
  while (siege.phase === "siege" && siege.time() < seconds) {
    if (siege.ticks % 30 === 0) each();
    siege.tick();
  }
  return siege;
}

/** @param {Siege} siege */
function fallen({ works, field }) {
  return [...works.plan].filter(([key]) => !field.built.has(key)).map(([, part]) => part);
}

/** @param {number} seed */
function dice(seed) {
  return (/** @type {number} */ sides) => (seed = (seed * 48271) % 2147483647) % sides;
}

for (const { id, name } of CAMPAIGN) {
  test(`"${name}" is lost by doing nothing, and can be won`, () => {
    assert.equal(play(begin(id), 300).phase, "lost");
    const siege = begin(id);
    const drafts = DEFENCES[id].map(([tool, from, to = from]) => ({ tool, cells: line(from, to) }));
    play(siege, 300, () => {
      while (drafts.length && siege.works.quote(drafts[0]).refusal !== "Not enough gold") siege.act({ kind: "edit", draft: drafts.splice(0, 1)[0] });
    });
    assert.equal(siege.phase, "won");
  });
}

test("the first horde goes through a palisade and round an iron wall, as forecast", () => {
  assert(fallen(play(begin("round"), 12)).length > 0);
  const [siege, draft] = [begin("round"), { tool: "I", cells: line([16, 5], [16, 7]) }];
  const hash = siege.field.horde.stateHash();
  const { before, after, cost } = forecast(siege, draft);
  assert.deepEqual([before?.isOpen, after?.isOpen, cost, siege.field.horde.stateHash()], [false, true, 3 * (12 - 2), hash]);
  siege.act({ kind: "edit", draft });
  assert.equal(waysIn(siege)[0].plan?.eta, after?.eta);
  assert.deepEqual(fallen(play(siege, 25)), []);
});

test("a few take the gate, and a crowd opens a second breach, but only with teamwork", () => {
  const siege = begin("crowd");
  assert.deepEqual(fallen(play(siege, 16)), []);
  assert(fallen(play(siege, 32)).length > 0);
  assert.deepEqual(fallen(play(begin("crowd", { teamwork: false }), 32)), []);
});

test("juggling the doors works at first, and then the horde learns and breaks in", () => {
  const siege = begin("tricks");
  const [doors, lessons] = [[[18, 4], [18, 17]], new Set()];
  let swings = 0;
  play(siege, 90, () => {
    const { horde } = siege.field;
    const [x, y] = doors[swings % 2];
    if (fallen(siege).length || ![...horde.ids()].some((id) => Math.hypot(...siege.field.positionOf(id).map((it, axis) => it - [x, y][axis])) < 4)) return;
    for (const cell of doors) siege.act({ kind: "door", cell });
    for (const { words } of questionUnit(siege.field, horde.ids()[0])?.lessons ?? []) lessons.add(words);
    swings++;
  });
  assert(swings >= 2 && fallen(siege).length > 0, `${swings} swings`);
  assert.match([...lessons].join(), /shut/);
});

test("at the moat raiders climb, hounds take the causeway and newts swim", () => {
  const { field: { horde, profiles }, level } = begin("moat");
  const [raider, hound, newt] = ["raider", "hound", "newt"].map((name) => {
    const plan = horde.plan({ profile: profiles[TROOPS.findIndex((it) => it.name === name)], from: level.gates[0] });
    return [plan?.legs.some(({ action }) => action === "link"), plan?.cells.some(([x, y]) => level.rows[y][x] === "~")];
  });
  assert.deepEqual([raider, hound, newt], [[true, false], [false, false], [false, true]]);
});

test("every unit of every level can say why, on a ladder and after the loss too", () => {
  for (const { id } of CAMPAIGN) {
    const siege = begin(id);
    const ask = () => {
      const ids = [...siege.field.horde.ids()];
      for (const unit of ids.filter((it, row) => row % 40 === 0 || siege.field.horde.unit(it)?.passage)) {
        const { sentence = "", ways = [] } = questionUnit(siege.field, unit) ?? {};
        assert.match(sentence, /^(It|The) .*\.$/);
        assert.doesNotMatch([sentence, ...ways].join(), /undefined|NaN|no plan|no way/);
      }
    };
    play(siege, 300, () => void (siege.ticks % 240 === 210 && ask()));
    siege.tick();
    ask();
  }
});

test("a way is named for the opening that it takes, and no toll is put down to doors that nobody has shut", () => {
  const answers = ["round", "crowd", "tricks"].map((level) => {
    const { field } = play(begin(level), 3);
    const { plans = [], ways = [], tollCause } = questionUnit(field, field.horde.ids()[0]) ?? {};
    return [ways[plans.findIndex(({ isOpen }) => isOpen)], tollCause];
  });
  assert.deepEqual(answers, ["go round", "use a gap", "use an open door"].map((way) => [way, "queues"]));
});

test("guards march out by a door and not through their own wall, and stand in the formation that they are told", () => {
  const depthAndWidth = (/** @type {"line" | "column"} */ formation) => {
    const siege = begin("host");
    const units = [...siege.field.troops.keys()];
    siege.act({ kind: "order", units, task: { kind: "attackMove", to: [6, 7] }, options: { formation, facing: [-1, 0] } });
    for (let tick = 0; tick < 25 * 60; tick++) {
      siege.tick();
      assert.equal(siege.field.horde.strikes().count, 0);
    }
    const places = units.map((id) => siege.field.positionOf(id));
    assert(places.every(([x, y]) => Math.hypot(x - 6, y - 7) < 6));
    return [0, 1].map((axis) => Math.max(...places.map((it) => it[axis])) - Math.min(...places.map((it) => it[axis])));
  };
  const [line, column] = [depthAndWidth("line"), depthAndWidth("column")];
  assert(line[1] > 2 * line[0] && column[0] > 2 * column[1], `${line}; ${column}`);
});

test("the next wave is sent early only in a lull", () => {
  const siege = play(begin("crowd"), 2);
  siege.act({ kind: "send" });
  assert.equal(siege.time(), 2);
  for (const id of [...play(siege, 5).field.troops.keys()]) siege.field.dismiss(id);
  siege.act({ kind: "send" });
  assert.deepEqual([siege.time(), siege.wave()], [16, 1]);
});

test("whatever is built, sold and undone, no gold is made and the base stays sound", () => {
  for (const seed of [1, 2, 3]) {
    const [siege, roll] = [begin("host"), dice(seed)];
    const [first, gold] = [siege.base.parts.map(String).sort(), siege.works.gold];
    const edit = () => {
      const from = [18 + roll(12), 1 + roll(14)];
      const draft = { tool: ["P", "W", "I", "D", "T", "k", "sell", "sell", "repair"][roll(9)], cells: line(from, [from[0] + roll(3), from[1] + roll(3)]) };
      siege.act(roll(4) ? { kind: "edit", draft } : { kind: "undo" });
      assert(siege.works.gold > -1e-6);
      assert.deepEqual(checkedBase(siege.base), siege.base);
    };
    for (let count = 0; count < 80; count++) edit();
    assert.equal(siege.works.gold, goldFor(siege.base));
    while (!siege.act({ kind: "undo" }));
    assert.deepEqual([siege.base.parts.map(String).sort(), siege.works.gold], [first, gold]);
    play(siege, 45, edit);
  }
});

test("a cracked wall sells for its share, costs the rest to repair, and rubble is rebuilt", () => {
  const siege = play(begin("round"), 12);
  const { field, works } = siege;
  const wall = [...field.built.values()].find(({ piece }) => piece.symbol === "W");
  assert(wall);
  field.setHealth(wall, 60);
  assert.deepEqual(["sell", "repair"].map((tool) => works.quote({ tool, cells: [wall.cell] }).cost), [-1.25, 3.75]);
  const [gold, rubble] = [works.gold, fallen(siege)];
  siege.act({ kind: "edit", draft: { tool: "repair", cells: [wall.cell, ...rubble.map(([, x, y]) => [x, y])] } });
  assert.deepEqual([field.horde.health(wall.id), fallen(siege)], [240, []]);
  siege.act({ kind: "undo" });
  assert.deepEqual([field.horde.health(wall.id), fallen(siege), works.gold], [60, rubble, gold]);
});

test("the sandbox's horde follows its slider", () => {
  const siege = begin("sandbox");
  for (const size of [20_000, 100]) {
    siege.act({ kind: "size", size });
    assert.equal(play(siege, siege.time() + 0.4).field.attackers, size);
  }
});

test("the largest base fits a link, and comes back from it", async () => {
  const [siege, roll] = [begin("sandbox", { name: "𝕂 <b>\"é\"\n" }), dice(5)];
  for (let count = 0; count < 6; count++) {
    const cells = Array.from({ length: 900 }, () => [roll(160), roll(160)]).filter((cell, index, all) => all.findIndex((it) => `${it}` === `${cell}`) === index);
    siege.act({ kind: "edit", draft: { tool: "PWIDTP"[count], cells } });
  }
  assert.equal(siege.base.parts.length, MOST_PARTS);
  assert.deepEqual(await baseIn(await linkTo(siege.base)), siege.base);
});

test("a bad link is refused with its cause", async () => {
  const base = firstBase(CAMPAIGN[0]);
  const good = await linkTo(base);
  const changed = (/** @type {object} */ changes) => linkTo({ ...base, ...changes });
  /** @type {[string, RegExp][]} */
  const links = [
    [good.slice(0, -6), /damaged or cut short/],
    [`${good.slice(0, 60)}${good[60] === "A" ? "B" : "A"}${good.slice(61)}`, /damaged/],
    ["#base=", /damaged/],
    ["#base=%%", /damaged/],
    [good.padEnd(LONGEST_LINK + 1, "A"), /longer than the limit/],
    [await changed({ name: " ".repeat(5_000_000) }), /more than the limit/],
    [await changed({ format: 2 }), /newer version/],
    [await changed({ level: "constructor" }), /level/],
    [await changed({ size: 1e9 }), /horde/],
    [await changed({ parts: [["W", 99, 1]] }), /piece 1 cannot stand at \[99, 1\]/],
    [await changed({ parts: [["W", 9, 4], ["I", 9, 4]] }), /piece 2 cannot stand/],
    [await changed({ parts: [null] }), /piece 1 is not/],
    [await changed({ parts: line([5, 4], [30, 4]).map(([x, y]) => ["T", x, y]) }), /costs more/],
  ];
  for (const [link, message] of links) await assert.rejects(baseIn(link), { message });
});

test("sim-cli runs every level's export, and gives its horde the same time", (context) => {
  assert(process.env.SIM_CLI, "set SIM_CLI to the path of a built sim-cli");
  const [simCli, folder] = [resolve(process.env.SIM_CLI), mkdtempSync(join(tmpdir(), "breachwork-export-"))];
  context.after(() => rmSync(folder, { recursive: true }));
  const ask = (/** @type {string[]} */ ...words) => JSON.parse(execFileSync(simCli, [...words, join(folder, "base.toml"), "--json"], { encoding: "utf8" }));
  for (const level of LEVELS) {
    const siege = begin(level.id, { name: '"""\n[core]\\ \x7f\ud800', size: 300 });
    // A guard is built over, and every door is shut, as `explain` comes before a scenario's events.
    for (const [symbol, x, y] of siege.base.parts) if (symbol === "d") siege.act({ kind: "door", cell: [x, y] });
    for (const [, x, y] of siege.base.parts.filter(([symbol]) => symbol === "k").slice(0, 1)) siege.act({ kind: "edit", draft: { tool: "P", cells: [[x, y]] } });
    writeFileSync(join(folder, "base.toml"), scenarioOf(siege.base));
    const name = level === SANDBOX ? "raider" : Object.keys(level.waves[0].troops)[0];
    const plan = siege.field.horde.plan({ profile: siege.field.profiles[TROOPS.findIndex((it) => it.name === name)], from: level.gates[0] });
    assert(Math.abs(ask("explain", "--from", `${level.gates[0]}`).eta - (plan?.eta ?? 0)) < 0.01, level.name);
    writeFileSync(join(folder, "base.toml"), scenarioOf(firstBase(level)));
    assert(ask("run", "--set", "time_limit=2").spawned > 0);
  }
});
