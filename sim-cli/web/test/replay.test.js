// What the replay says of units and structures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, newFile, scenarioAt, writePage } from "./desk.js";
import { clickMap, corridor, goTo, picture, pixelOf, read, replayOf, ROWS, watch } from "./viewer.js";

const HOSTILE = "</script><img src=x onerror=console.error('run')><!-- /* script */";

/** @param {number} seconds */
const tenths = (seconds) => seconds.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/**
 * The colour of the corridor's map at a point.
 * @param {import("playwright-core").Page} page
 * @param {number} x
 * @param {number} y
 */
async function colourAt(page, x, y) {
  await read(page);
  return page.evaluate(([left, top]) => {
    const map = /** @type {HTMLCanvasElement} */ (document.getElementById("map"));
    const box = map.getBoundingClientRect();
    return `${map.getContext("2d")?.getImageData(left - box.x, top - box.y, 1, 1).data}`;
  }, await pixelOf(page, x, y));
}

test("a clicked unit tells its order, its reason, its plan and its rivals at that moment", () =>
  watch(replayOf(corridor("")), { address: "#t=0.5" }, async (page) => {
    await clickMap(page, 2, 0.5);
    const marching = await read(page);
    assert.match(marching, /Unit 0 grunt Follow Marching Why: it is the quickest\. Its plan 5\.\d s Walk [01]\.\d s Break the wall at \[5, 0\] alone 3\.0 s Walk 1\.7 s Strike the core/);
    assert.match(marching, /Its rivals ✓ Break the wall at \[5, 0\] .* chosen A Walk, breaking nothing 8\.\d s \+\d\.\d s/);
    await page.locator("#scrub").fill("180");
    assert.match(await read(page), /Breaking through: striking the wall at \[5, 0\] .* Its plan \S+ s Break the wall at \[5, 0\] alone 1\.\d s/);
  }));

test("in a large siege too, the plan and rivals are those of the unit that is chosen", () => {
  const rows = Array.from({ length: 300 }, (_, y) => `${y ? "." : "S"}${".".repeat(200)}${y === 299 ? "." : "W"}${y ? "." : "C"}`);
  const replay = replayOf(corridor("count = 1500", "Plain", rows, 1));
  assert(replay.json.spawned > 1000);
  return watch(replay, { address: "#t=1&unit=0" }, async (page) => {
    const etas = async () => (await read(page)).match(/Its rivals ✓ Break .*? ([\d.]+) s chosen .*Walk, breaking nothing ([\d.]+) s/)?.slice(1).map(Number) ?? [];
    const near = await etas();
    await goTo(page, `#t=1&unit=${replay.json.spawned - 1}`);
    const far = await etas();
    assert(Math.abs(near[0] - far[0]) > 0.5, `${near} and ${far}`);
    for (const [unit, [, open]] of /** @type {const} */ ([[0, near], [replay.json.spawned - 1, far]])) {
      const { alternatives } = ask("explain", replay.source, "--time", "1", "--unit", `${unit}`);
      assert(Math.abs(alternatives.at(-1).eta - open) < 0.1, `unit ${unit}: ${open} against ${alternatives.at(-1).eta}`);
    }
  });
});

test("a unit that gives up on a repaired wall says why, and the wall is seen to mend", () =>
  watch(replayOf(corridor("[[events]]\ntime = 0.2\nevery = 0.2\nrepair = { at = [5, 0], health = 3 }")), { address: "#t=8&unit=0" }, async (page) => {
    assert.match(await read(page), /Learnt: the wall at \[5, 0\] regains [\d.]+ health a second, and we deal 10\./);
    await clickMap(page, 5.6, 0.5);
    assert.match(await read(page), /Wall at \[5, 0\] W Health 30 of 30/);
  }));

test("a unit that makes way says for whom", () => {
  const rest = "profile = 'mortar'\nat = [3, 0]\n[[waves]]\ntime = 1\n[profiles.mortar]\nrange = 20\nradius = 0.5\nfire = 'indirect'\nspeed = 1\n[core]\nhealth = inf";
  return watch(replayOf(corridor(rest, "Lane", ["S...................C"], 10)), { address: "#t=4&unit=0" }, async (page) => {
    assert.match(await read(page), /Unit 0 mortar .*Making way for unit 1\./);
  });
});

test("a clicked wall tells who is on it and when it falls", () => {
  const replay = replayOf(corridor(""));
  return watch(replay, { address: "#t=3" }, async (page) => {
    const when = tenths(replay.json.destroyed[0].time);
    await clickMap(page, 5.6, 0.5);
    const wall = await read(page);
    assert.match(wall, /Wall at \[5, 0\] W .* Health 1\d of 30 Who strikes it A crew of 1, .* unit 0 \(grunt\) When it falls In 1\.\d s/);
    assert(wall.includes(`It falls at ${when} s`), wall);
    await page.getByRole("button", { name: "Go to" }).click();
    assert((await read(page)).includes(`It fell at ${when} s`));
  });
});

test("the player's edits are marked, and a wall has no health before it is built", () =>
  watch(replayOf(corridor("[[events]]\ntime = 1\nbuild = { kind = 'W', at = [3, 8] }\n[[events]]\ntime = 2\nremove = [3, 8]")), { address: "#t=1.5" }, async (page) => {
    assert.match(await read(page, "#marks"), /breach player's edit first/);
    await clickMap(page, 3.5, 8.5);
    assert.match(await read(page), /Wall at \[3, 8\].* Health 30 of 30 .* It is removed at 2\.0 s/);
    await page.keyboard.press("Home");
    assert.equal(await read(page), "Cell [3, 8] Go to 1.0 s Open floor (.). A wall is built here at 1.0 s.");
  }));

test("a tower's shot is drawn, and it names its target and its kills, as the dead name their killer", () => {
  const rows = ["S...C......", "...........", "...T.......", ...Array(6).fill("...........")];
  return watch(replayOf(corridor("count = 2\n[legend.T]\nhealth = 50\nrange = 2\ndps = 50\n[core]\nhealth = inf", "Tower", rows)), { address: "#t=0&show=" }, async (page) => {
    const ground = async () => Promise.all([3.2, 3.3, 3.4, 3.5, 3.6, 3.7, 3.8].map((x) => colourAt(page, x, 1.8)));
    const quiet = await ground();
    await goTo(page, "#t=3.5&show=");
    assert.notDeepEqual(await ground(), quiet);
    await clickMap(page, 3.5, 2.5);
    const [, target, dead] = (await read(page)).match(/Tower at \[3, 2\] .* It shoots unit (\d) \(grunt\)\. Kills so far 1 unit (\d) \(grunt\)/) ?? [];
    assert(target && target !== dead);
    await page.getByRole("button", { name: `unit ${dead}` }).click();
    assert.match(await read(page), new RegExp(`^Unit ${dead} grunt .* It died at \\d\\.\\d s on \\[\\d, \\d\\], killed by the tower at \\[3, 2\\]\\.`));
  });
});

test("a guard tells its state by name, and is still a guard when it has died", () =>
  watch(replayOf(corridor("profile = 'brute'\ntime = 1\n[profiles.brute]\nhealth = 900\ndps = 50\n[[guards]]\nat = [3, 0]")), { address: "#t=0.5&unit=0" }, async (page) => {
    assert.match(await read(page), /^Guard 0 grunt .* State: Idle Why: it stands at its post/);
    await goTo(page, "#t=2.5&unit=0");
    assert.match(await read(page), /striking unit 1 State: Attack/);
    await page.getByRole("button", { name: "unit 1" }).click();
    assert.match(await read(page), /striking guard 0 Why: it (fights|hits back at) guard 0, which deals 10 a second.* Its plan, afterwards/);
    await goTo(page, "#t=5&unit=0");
    assert.match(await read(page), /^Guard 0 grunt .* It died at \d\.\d s on \[\d, 0\], killed by unit 1 \(brute\)\./);
    assert.match(await read(page, "#marks"), /guard's death/);
    await goTo(page, "#t=0&unit=1");
    assert.match(await read(page), /^Unit 1 brute .* It appears at 1\.\d s/);
  }));

test("a unit tells its task and its place, that it waits, and what noise it heard", () => {
  const events = ["noise = { at = [0, 4], radius = 9 }", "order = { group = 'left', kind = 'move', to = [8, 8] }", "order = { group = 'left', kind = 'hold', queue = true }"];
  const timed = events.map((event, index) => `[[events]]\ntime = ${index ? 4 : 1}\n${event}`).join("\n");
  return watch(replayOf(corridor(`name = 'left'\ngoal = 'none'\n${timed}`, "Orders", undefined, 12)), { address: "#t=0.5&unit=0" }, async (page) => {
    assert.match(await read(page), /^Unit 0 grunt, of left .*Waiting Why: it waits for an enemy, a noise or an order\. Its place: \[0, 0\]/);
    const quiet = await colourAt(page, 1, 4.5);
    await goTo(page, "#t=1.3&unit=0");
    assert.match(await read(page), /Why: it heard a noise or a friend's alarm at \[0, 4\]/);
    assert.notEqual(await colourAt(page, 1, 4.5), quiet);
    await goTo(page, "#t=5&unit=0");
    assert.match(await read(page), /Moving .*Task: move to \[8, 8\], and 1 more after it\. Its place: \[8, 8\]/);
    assert.match(await read(page, "#marks"), /order noise/);
  });
});

test("a link is named in a plan and at its ends, ground by its name, and a flyer does not walk", () => {
  const links = "[[links]]\nfrom = [4, 0]\nto = [6, 0]\nseconds = 1\nkind = 'ladder'\ninterval = 0.5\n[[links]]\nfrom = [8, 8]\nto = [2, 8]\nseconds = 9\nkind = 'drop'\none_way = true";
  const rest = `[[waves]]\nprofile = 'bat'\n[profiles.bat]\nflying = true\n[legend.w]\nground = 'water'\nterrain = 2\n${links}`;
  return watch(replayOf(corridor(rest, "Links", [...ROWS.slice(0, -1), ".....w....."])), { address: "#t=0.2&unit=0" }, async (page) => {
    assert.match(await read(page), /Walk \S+ s Take the ladder at \[4, 0\] 1\.0 s Walk .* ✓ Take the ladder at \[4, 0\], breaking nothing/);
    const answers = {
      "unit=1": /Its plan \S+ s Fly /,
      "cell=6,0": /The ladder leads to \[4, 0\] and back, in 1\.0 s\. It lets one in every 0\.5 s\./,
      "cell=2,8": /The drop leads here from \[8, 8\], one way, in 9\.0 s\.$/,
      "cell=5,8": /Open water \(w\), which takes 2 times as long to cross\.$/,
    };
    for (const [chosen, words] of Object.entries(answers)) {
      await goTo(page, `#t=0.2&${chosen}`);
      assert.match(await read(page), words);
    }
  });
});

test("a healer says whom it aids", () => {
  const rest = "[[waves]]\nprofile = 'medic'\ntime = 0.5\n[profiles.medic]\naid = 3\ndps = 0\nrange = 2\n[legend.T]\nhealth = inf\nrange = 3\ndps = 9\n[core]\nhealth = inf";
  return watch(replayOf(corridor(rest, "Aid", ["S......C", "#######T"], 8)), { address: "#t=7&unit=1" }, async (page) => {
    assert.match(await read(page), /^Unit 1 medic.* Aiding unit 0 Why: it tends to the friend/);
  });
});

test("a door has one name, and after a resume it still has its full health to be measured by", () => {
  const [rows, save] = [["....G.C", "....G..", "S...G.."], newFile("save")];
  const scenario = corridor("[legend.G]\nhealth = 150\njoined = true\npassable_by = ['defenders']", "Door", rows);
  ask("run", newFile("toml", scenario), "--save-at", "7.7", "--save", save);
  return watch(writePage("run", scenario, "--replay", "--resume", save), { address: "#t=0&unit=0" }, async (page) => {
    const names = (await read(page)).match(/door at \[.*?\]/g);
    assert.deepEqual([names?.length, new Set(names)], [2, new Set(["door at [4, 0]"])]);
    await goTo(page, "#t=0&cell=4,2");
    assert.match(await read(page), /^Door at \[4, 0\] G .* Health 8\d of 150/);
  });
});

test("a toll is not put down to towers where there are none", () =>
  watch(replayOf(scenarioAt("tests/cases/plans/queue-or-breach")), {}, async (page) => {
    let said = "";
    for (const seconds of [4, 6, 8, 10]) {
      await goTo(page, `#t=${seconds}&unit=30`);
      said += await read(page);
    }
    assert.match(said, /longer for queues/);
    assert.doesNotMatch(said, /tower/);
  }));

test("ETA and Flow are of the chosen unit's own field, on a scale that holds still", () => {
  const names = ["a", "b", "c", "d", "runner"];
  const waves = names.map((name, index) => `[[waves]]\nprofile = '${name}'\n[profiles.${name}]\nspeed = ${1 + index / 4}`).join("\n");
  return watch(replayOf(corridor(waves)), { address: "#t=1&unit=5&show=heat,flow" }, async (page) => {
    const [early, before] = [await read(page, "#scales"), await picture(page)];
    assert.match(early, /^ETA of runner.* or more Flow of runner/);
    await goTo(page, "#t=4.5&unit=5&show=heat,flow");
    assert.equal((await read(page, "#scales")).split("Flow")[0], early.split("Flow")[0]);
    assert.notEqual(await picture(page), before);
  });
});

test("names from a scenario stay text", () => {
  const quoted = JSON.stringify(HOSTILE);
  return watch(replayOf(corridor(`profile = ${quoted}\nname = ${quoted}\n[profiles.${quoted}]`, HOSTILE)), { address: "#t=0&unit=0" }, async (page) => {
    assert.equal(await read(page, "h1"), HOSTILE);
    assert((await read(page)).includes(`${HOSTILE}, of ${HOSTILE}`));
    assert.equal(await page.locator("img").count(), 0);
  });
});
