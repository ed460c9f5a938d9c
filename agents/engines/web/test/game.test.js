// The built game, played in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { linkTo } from "../game/keeping/link.js";
import { firstBase } from "../game/rules/base.js";
import { CAMPAIGN } from "../game/rules/levels.js";
import { closeAll, serveGame, visit } from "./browser.js";
import { DEFENCES } from "./defences.js";
import { chooseLevel, click, hold, pixelOf, read, settle, storedParts, use } from "./player.js";

after(closeAll);

const address = await serveGame();

/**
 * Plays as a new visitor, and fails if the page reports any fault.
 * @param {string} name
 * @param {(page: import("playwright-core").Page) => Promise<unknown>} play
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function visitor(name, play, options) {
  test(name, async (context) => {
    const { page, faults } = await visit(address, { viewport: { width: 1024, height: 640 }, ...options });
    context.after(() => page.close());
    await settle(page);
    await play(page);
    assert.deepEqual(faults, []);
  });
}

visitor("the page opens on a siege, and a visitor who builds wins it", async (page) => {
  await page.keyboard.press("p");
  assert.match(await read(page, "wave"), /Wave 1\/4/);
  await page.locator("#restart").click();
  await page.locator('[data-tool="I"]').click();
  await hold(page, [16, 5], [16, 7]);
  assert.match(await read(page, "guidance"), /^The raiders need 1\d\.\d\ss, breaking 1 piece\. With this: 1\d\.\d\ss, breaking nothing\. Costs 30 gold\.$/);
  assert.equal(await read(page, "gold"), "150");
  await page.mouse.up();
  for (const [tool, from, to] of DEFENCES.round.slice(1, 4)) await use(page, tool, from, to);
  assert.equal(await read(page, "gold"), "0");
  for (const key of "stt") await page.keyboard.press(key);
  await page.waitForFunction(() => Number(document.getElementById("gold")?.textContent) >= 80);
  for (const [tool, from, to] of DEFENCES.round.slice(4, 6)) await use(page, tool, from, to);
  await page.locator("#verdict").waitFor();
  assert.equal(await read(page, "verdict-title"), "The keep stands");
  await page.locator("#onward").click();
  assert.equal(await read(page, "level-name"), "2. A second breach");
  await page.locator("#open-levels").click();
  assert.equal(await page.getByText("✓ Won").count(), 1);
});

visitor("one who does nothing loses, and can ask a unit why", async (page) => {
  await chooseLevel(page, "Old tricks");
  for (const key of "sttfbq") await page.keyboard.press(key);
  await page.locator("#verdict").waitFor();
  assert.equal(await read(page, "verdict-title"), "The keep has fallen");
  await page.getByText("Look round", { exact: true }).click();
  await page.keyboard.press("n");
  await settle(page);
  assert.match(await read(page, "reason"), /^It (will .*, because .*|has reached the keep, and strikes it)\.$/);
  assert.equal(await page.locator("#legend li").count(), 3);
});

visitor("a click on a unit gives its plan, its rivals and its reason", async (page) => {
  await page.keyboard.press("p");
  await page.keyboard.press("v");
  for (let x = 15; x > 8 && (await page.locator("#answer").isHidden()); x--) await click(page, [x, 6]);
  assert.equal(await read(page, "answer-name"), "raider");
  assert.match(await read(page, "reason"), /^(It|The crowd) .*\.$/);
  assert.match(await read(page, "details"), /Its choice and its rivals✓.*A.*Its plan.*Walk/);
});

visitor("a box selects guards, and a click sends them off", async (page) => {
  await chooseLevel(page, "The whole host");
  await use(page, "select", [23, 5], [27, 11]);
  assert.equal(await read(page, "squad-count"), "10 guards");
  await page.locator("#task").selectOption("patrol");
  await page.locator("#formation").selectOption("wedge");
  await page.locator("#pause").click();
  await click(page, [12, 7]);
  await click(page, [24, 8]);
  assert.deepEqual([await read(page, "answer-name"), await read(page, "reason")], ["knight", "It patrols, because you told it to."]);
  await page.locator("#hold").click();
  await settle(page);
  assert.equal(await read(page, "reason"), "It stands fast, because you told it to.");
});

visitor("the keyboard alone builds, sells and undoes in mid-siege", async (page) => {
  const before = CAMPAIGN.map(firstBase)[0].parts.length;
  const press = async (/** @type {string} */ keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await settle(page);
    return (await storedParts(page, "round")).length - before;
  };
  assert.equal(await press("p 1 ArrowRight ArrowRight Shift+ArrowDown Shift+ArrowDown Enter"), 3);
  assert.equal(await press("x Enter"), 2);
  assert.equal(await press("z"), 3);
  assert.equal(await press("Control+z"), 0);
});

visitor("a finger builds on a phone, and two move the view", async (page) => {
  await page.locator("#pause").tap();
  const session = await page.context().newCDPSession(page);
  const touch = async (/** @type {number[][][]} */ ...moments) => {
    for (const [index, cells] of moments.entries()) {
      const touchPoints = await Promise.all(cells.map(async (cell, id) => ({ id, ...(await pixelOf(page, cell)) })));
      await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await settle(page);
    const words = await read(page, "guidance");
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settle(page);
    return words;
  };
  assert.match(await touch([[24, 3]], [[24, 5]], [[24, 6]]), /Costs 20 gold/);
  const parts = await storedParts(page, "round");
  assert.deepEqual(parts.slice(-4), [3, 4, 5, 6].map((y) => ["W", 24, y]));
  await touch([[22, 12], [26, 12]], [[20, 12], [28, 12]]);
  assert.deepEqual(await storedParts(page, "round"), parts);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
}, { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

visitor("a base survives a reload, a link and an export, and its name stays text", async (page) => {
  const name = "<img src=x onerror=alert(1)>";
  await chooseLevel(page, "The moat");
  await use(page, "T", [27, 13]);
  await page.reload();
  await settle(page);
  assert.deepEqual([await read(page, "level-name"), await read(page, "gold")], ["4. The moat", "220"]);
  await page.locator("#open-share").click();
  await page.locator("#name").fill(name);
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#export").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /^#\.{15}~~~W\.{7}T/m);
  const friend = await visit(await page.locator("#link").inputValue());
  await settle(friend.page);
  assert.deepEqual([await read(friend.page, "base-name"), await read(friend.page, "gold"), await friend.page.locator("img").count(), friend.faults], [name, "220", 0, []]);
  await friend.page.close();
});

visitor("a damaged or oversized link gets a message, and loses nothing", async (page) => {
  await chooseLevel(page, "The moat");
  await use(page, "T", [27, 13]);
  const good = await linkTo(firstBase(CAMPAIGN[3]));
  for (const [link, cause] of [[good.slice(0, -9), "damaged"], [good.padEnd(40_000, "A"), "longer than the limit"]]) {
    await page.goto(address + link);
    await page.locator("#notice").getByText(cause).waitFor();
    await page.reload();
    await settle(page);
    assert.match(await read(page, "notice"), new RegExp(cause));
    assert.equal(await read(page, "gold"), "220");
  }
});

visitor("the sandbox holds 20,000, and tells the time of a tick", async (page) => {
  await chooseLevel(page, "Sandbox");
  await page.locator("#size").fill("20000");
  await page.waitForFunction(() => document.getElementById("size-count")?.textContent === "20,000");
  assert.match(await read(page, "tick"), /^\d+\.\d ms$/);
  await page.locator("#teamwork").uncheck();
  await page.reload();
  await settle(page);
  assert.deepEqual([await page.locator("#size").inputValue(), await page.locator("#teamwork").isChecked()], ["20000", false]);
});
