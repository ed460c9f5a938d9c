// Getting about in a replay: by address, look-up, keys and mouse, on small screens, and in a broken file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openFile } from "./browser.js";
import { newFile, scenarioAt } from "./desk.js";
import { boxOf, corridor, goTo, picture, pixelOf, read, replayOf, watch } from "./viewer.js";

const FIVE = corridor("count = 5\n[[guards]]\nat = [9, 8]");

test("it plays, and the mouse and every key work", () =>
  watch(replayOf(FIVE), {}, async (page) => {
    await page.locator("#play").click();
    await page.locator("#clock", { hasText: /^[1-9]\./ }).waitFor();
    await page.locator("#scrub").click();
    assert(Math.abs(parseFloat(await read(page, "#clock")) - replayOf(FIVE).json.time / 2) < 0.2);
    let before = await picture(page);
    for (const key of ["Home", "ArrowRight", ".", ",", "1", "2", "+", "a", "w", "0", "t", "n", "f", "Escape", "m", "End"]) {
      await page.keyboard.press(key);
      const after = await picture(page);
      assert(before !== after, `${key} changed nothing`);
      before = after;
    }
    for (const key of ["4", "5", "]"]) await page.keyboard.press(key);
    assert.match(await read(page, "#scales"), /ETA of grunt.*Flow of grunt.*stuck/);
    assert.equal(await page.locator("#speed").inputValue(), "2×");
  }));

test("the address holds the moment, the view and the selection, and opens them again", async () => {
  let [address, panel, map] = ["", "", ""];
  await watch(replayOf(FIVE), {}, async (page) => {
    for (const key of ["ArrowRight", ".", "n", "n", "+", "d", "2"]) await page.keyboard.press(key);
    await page.waitForFunction(() => location.hash.includes("flow"));
    [address, panel, map] = [await page.evaluate(() => location.hash), await read(page), await read(page, "#scales")];
  });
  assert.match(address, /^#t=1\.05&unit=1&view=[\d.]+,4\.5,[\d.]+&show=flow,fronts$/);
  await watch(replayOf(FIVE), { address }, async (page) => {
    assert.deepEqual([await read(page), await read(page, "#scales"), await read(page, "#play")], [panel, map, "Play"]);
    await page.keyboard.press("5");
    await page.waitForFunction(() => location.hash.includes("stuck"));
    assert.equal(await page.evaluate(() => location.hash), `${address},stuck`);
    await goTo(page, "#t=soon&unit=-3&cell=99,0&view=1,2&show=x&field=77&%");
    assert.match(await read(page), /Click a unit/);
  });
});

test("a time, a unit or a cell can be looked up, and the map tells the cell under the pointer", () =>
  watch(replayOf(FIVE), {}, async (page) => {
    const lookUp = async (/** @type {string} */ words, /** @type {string} */ selector) => {
      await page.locator("#find").fill(words);
      await page.keyboard.press("Enter");
      return read(page, selector);
    };
    assert.match(await lookUp("0:01.5", "#clock"), /^1\.5 s/);
    assert.match(await lookUp("unit 3", "#title"), /^Unit 3 /);
    assert.equal(await lookUp("[5, 0]", "#title"), "Wall at [5, 0] W");
    assert.match(await lookUp("9 8", "#chosen"), /^Cell \[9, 8\] .* Who is here guard \d/);
    assert.match(await lookUp("unit 77", "#refusal"), /no unit 77/);
    assert.equal(await lookUp("11,0", "#refusal"), "The map runs from [0, 0] to [10, 8].");
    assert.match(await lookUp("999", "#refusal"), /^The replay runs from 0\.0 s to/);
    assert.match(await lookUp("wall", "#refusal"), /^Give a time/);
    await page.mouse.move(...(await pixelOf(page, 7.5, 3.5)));
    assert.equal(await read(page, "#under"), "[7, 3]");
  }));

test("the keyboard reaches every structure and cell, goes back a unit, and works after the speed list", () =>
  watch(replayOf(FIVE), { address: "#t=0" }, async (page) => {
    const titles = [];
    await page.locator("#speed").focus();
    await page.locator("#speed").selectOption("4×");
    for (const key of ["n", "n", "Shift+N", "Shift+N", "b", "b", "Shift+B", "Shift+ArrowDown"]) {
      await page.keyboard.press(key);
      titles.push((await read(page, "#title")).replace(/Guard|Unit| \w+$/g, "").trim());
    }
    assert.deepEqual(titles, ["0", "1", "0", "5", "Wall at [5, 0]", "Core at [10, 0]", "Wall at [5, 0]", "Cell [5, 1]"]);
    await page.keyboard.press("ArrowRight");
    assert.match(await read(page, "#clock"), /^1\.0 s/);
    assert.equal(await page.locator("#speed").inputValue(), "4×");
  }));

test("a button in the panel takes a slow click while the replay plays", () =>
  watch(replayOf(corridor("[profiles.grunt]\ndps = 0.5\nreluctance = 0")), { address: "#t=3" }, async (page) => {
    for (const key of ["n", " "]) await page.keyboard.press(key);
    await read(page);
    // The plan's seconds count down, so its rows are new in every frame.
    const { x, y } = await boxOf(page, ".plan button");
    await page.mouse.move(x + 8, y + 8);
    await page.mouse.down();
    const pressedAt = parseFloat(await read(page, "#clock"));
    await page.waitForFunction((seconds) => parseFloat(`${document.getElementById("clock")?.textContent}`) > seconds + 0.5, pressedAt);
    await page.mouse.up();
    assert.equal(await read(page, "#title"), "Wall at [5, 0] W");
  }));

for (const [width, height] of [[844, 390], [667, 375], [390, 844]]) {
  test(`at ${width}×${height} the map is large, and the panel opens in view`, () =>
    watch(replayOf(scenarioAt("scenarios/guarded-keep")), { address: "#t=12&unit=10", width, height }, async (page) => {
      await read(page);
      const [map, why, timeline] = await Promise.all(["#map", ".why", "#timeline"].map((selector) => boxOf(page, selector)));
      assert(map.width > 350 && map.height > 210, `${map.width} by ${map.height}`);
      for (const box of [map, why, timeline]) assert(box.top >= 0 && box.bottom <= height && box.right <= width, JSON.stringify(box));
    }));
}

test("a file that is cut short or damaged says so", async () => {
  const whole = readFileSync(replayOf(FIVE).file, "utf8");
  const cuts = ["</style>", '"reels"', "class Player"].map((mark) => [whole.slice(0, whole.indexOf(mark) - 20), "cut short"]);
  for (const [text, words] of [...cuts, [whole.replace(/"data":"..../, '"data":"////'), "damaged"]]) {
    const { page } = await openFile(newFile("html", text));
    await page.getByRole("alert").filter({ hasText: words }).waitFor();
    assert.doesNotMatch(await read(page, "body"), /Unpacking/);
  }
});
