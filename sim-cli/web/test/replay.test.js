import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const HOSTILE = "</script><img src=x onerror=console.error('run')><!-- /* script */";

/** The wall takes 3 s to break; the way round takes longer. */
const ROWS = [
  "S....W....C",
  ".#########.",
  ".#########.",
  ".#########.",
  ".#########.",
  ".#########.",
  ".#########.",
  ".#########.",
  "...........",
];

/** @param {string} rest What follows `[[waves]]`. */
async function openReplay(rest, name = "Corridor", rows = ROWS, seconds = 60) {
  const head = `format = 1\ntime_limit = ${seconds}\nname = ${JSON.stringify(name)}\nlegend.W.health = 30\nmap.rows = ${JSON.stringify(rows.join("\n"))}`;
  const opened = await openPage("run", `${head}\n[[waves]]\n${rest}`, "--replay");
  await opened.page.locator("#clock", { hasText: "/" }).waitFor();
  return opened;
}

/**
 * What an element says, once the page has been drawn.
 * @param {Page} page
 * @param {string} selector
 */
async function read(page, selector) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return (await page.locator(selector).innerText()).replace(/\s+/g, " ");
}

/**
 * @param {Page} page
 * @param {number} seconds
 */
function scrubTo(page, seconds) {
  return page.locator("#scrub").fill(`${seconds * 60}`);
}

/**
 * Clicks a point of the map, which is so small that it is centred at the largest scale.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
async function clickMap(page, x, y) {
  const box = await page.locator("#map").boundingBox();
  assert(box);
  await page.mouse.click(box.x + box.width / 2 + (x - ROWS[0].length / 2) * 56, box.y + box.height / 2 + (y - ROWS.length / 2) * 56);
}

test("a clicked unit tells its order, its plan and its rivals at that moment", async () => {
  const { page, faults } = await openReplay("");
  await scrubTo(page, 0.5);
  await clickMap(page, 2, 0.5);
  const marching = await read(page, "#chosen");
  assert.match(marching, /Unit 0 grunt Marching Its plan 5\.\d s Walk [01]\.\d s Break \[5, 0\] alone 3\.0 s Walk 1\.7 s/);
  assert.match(marching, /Its rivals .* chosen A Walk, breaking nothing 8\.\d s \+\d\.\d s Why: it is the quickest/);
  await scrubTo(page, 3);
  assert.match(await read(page, "#chosen"), /Breaking through: striking the wall at \[5, 0\].*Break \[5, 0\] alone 1\.\d s/);
  assert.deepEqual(faults, []);
});

test("a unit that gives up on a repaired wall says why, and the wall is seen to mend", async () => {
  const { page, faults } = await openReplay("[[events]]\ntime = 0.2\nevery = 0.2\nrepair = { at = [5, 0], health = 3 }");
  await scrubTo(page, 8);
  await page.keyboard.press("n");
  assert.match(await read(page, "#chosen"), /Learnt: the structure at \[5, 0\] regains [\d.]+ health a second, and we deal 10\./);
  await clickMap(page, 5.6, 0.5);
  assert.match(await read(page, "#chosen"), /Wall at \[5, 0\] W Health 30 of 30/);
  assert.deepEqual(faults, []);
});

test("a unit that makes way says for whom", async () => {
  const rest = "profile = 'mortar'\nat = [3, 0]\n[[waves]]\ntime = 1\n[profiles.mortar]\nrange = 20\nradius = 0.5\nfire = 'indirect'\nspeed = 1\n[core]\nhealth = inf";
  const { page, faults } = await openReplay(rest, "Lane", ["S...................C"], 10);
  await scrubTo(page, 4);
  await page.keyboard.press("n");
  assert.match(await read(page, "#chosen"), /Unit 0 mortar .*Making way for unit 1\./);
  assert.deepEqual(faults, []);
});

test("a clicked wall tells who is on it and when it falls", async () => {
  const { page, faults, json } = await openReplay("");
  const when = json.destroyed[0].time.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  await scrubTo(page, 3);
  await clickMap(page, 5.6, 0.5);
  const wall = await read(page, "#chosen");
  assert.match(wall, /Wall at \[5, 0\] W Health 1\d of 30 Who is on it A crew of 1, .* grunt 0 When it falls In 1\.\d s/);
  assert(wall.includes(`It falls at ${when} s`), wall);
  await page.getByRole("button", { name: "Go to" }).click();
  assert((await read(page, "#chosen")).includes(`It fell at ${when} s`));
  assert.deepEqual(faults, []);
});

test("the player's edits are marked, and show at their times", async () => {
  const events = "[[events]]\ntime = 1\nbuild = { kind = 'W', at = [3, 8] }\n[[events]]\ntime = 2\nremove = [3, 8]";
  const { page, faults } = await openReplay(events);
  assert.match(await read(page, "#marks"), /breach player's edit first/);
  await clickMap(page, 3.5, 8.5);
  assert.match(await read(page, "#chosen"), /Click a unit/);
  await scrubTo(page, 1.5);
  await clickMap(page, 3.5, 8.5);
  assert.match(await read(page, "#chosen"), /Wall at \[3, 8\].* It is removed at 2\.0 s/);
  assert.deepEqual(faults, []);
});

test("it plays, and the mouse and every key work", async () => {
  const { page, faults, json } = await openReplay("count = 5\n[[guards]]\nat = [9, 8]");
  await page.locator("#play").click();
  await page.locator("#clock", { hasText: /^1\./ }).waitFor();
  await page.locator("#scrub").click();
  assert(Math.abs(parseFloat(await read(page, "#clock")) - json.time / 2) < 0.2);
  const picture = () => page.locator("#map").evaluate((map) => /** @type {HTMLCanvasElement} */ (map).toDataURL());
  for (const key of ["Home", "ArrowRight", ".", ",", "1", "2", "+", "a", "w", "0", "t", "n", "f", "Escape", "m", "End"]) {
    const before = await picture();
    await page.keyboard.press(key);
    await read(page, "#clock");
    assert(before !== (await picture()), `${key} changed nothing`);
  }
  for (const key of ["4", "5", "]"]) await page.keyboard.press(key);
  assert.match(await read(page, "#scales"), /To the core.*Flow of grunt.*stuck/);
  assert.equal(await page.locator("#speed").inputValue(), "2×");
  assert.deepEqual(faults, []);
});

test("a large siege says whose rivals it shows", async () => {
  const rows = Array.from({ length: 300 }, (_, y) => `${y ? "." : "S"}${".".repeat(200)}W${y ? "." : "C"}`);
  const { page, faults } = await openReplay("count = 3000", "Plain", rows, 2);
  assert.match(await read(page, "#thinned"), /Every unit.*Rivals for one unit of each cluster/);
  await scrubTo(page, 1);
  await page.keyboard.press("n");
  assert.match(await read(page, "#chosen"), /Unit 0 .*Its plan .*Rivals of unit \d+ This unit's own were not recorded/);
  assert.deepEqual(faults, []);
});

test("names from a scenario stay text", async () => {
  const quoted = JSON.stringify(HOSTILE);
  const { page, faults } = await openReplay(`profile = ${quoted}\n[profiles.${quoted}]`, HOSTILE);
  await page.keyboard.press("n");
  assert.equal(await read(page, "h1"), HOSTILE);
  assert((await read(page, "#chosen")).includes(HOSTILE));
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(faults, []);
});
