// The pages of `playtest`, `sweep`, `evolve` and `learn`, as a browser shows them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openFile } from "./browser.js";
import { ask, desk, newFile, scenarioAt, writePage } from "./desk.js";

/** @typedef {import("playwright-core").Page} Page */

const NAME = "<img src=x> & </title> `";

/** A wall, a door and a tower, and a second spawn that rock cuts off. */
const FORT = `format = 1
name = ${JSON.stringify(NAME)}
tick_rate = 10
time_limit = 20
map.rows = "S..W...\\n...G..C\\n...T...\\n#######\\nS......"
legend = { W.health = 10, G = { health = 200, passable_by = ["defenders"] }, T = { health = 200, range = 2, dps = 1 } }
[[waves]]
at = [0, 0]`;

const sweep = join(desk, "sweep");
ask("sweep", newFile("toml", FORT), "--vary", "core.health=10,50,9000", "--vary", "legend.T.dps=1,2", "--seeds", "2", "--out", sweep);

const PAGES = {
  playtest: writePage("playtest", FORT, "--html", "--pieces", "0", "--scouts", "0").file,
  sweep: join(sweep, "report.html"),
  evolve: writePage("evolve", FORT, "--plot", "--out", newFile("toml"), "--pieces", "1", "--population", "2", "--generations", "2").file,
  learn: writePage("learn", FORT, "--plot", "--out", newFile("json"), "--episodes", "2").file,
};

/**
 * Each text that is too small, too faint or off the screen, with its fault. It runs in the page.
 * @param {string} theme
 */
function illegible(theme) {
  document.documentElement.dataset.theme = theme;
  const luminance = (/** @type {string} */ colour) => {
    const [red, green, blue] = (colour.match(/[\d.]+/g) ?? []).map((it) => ((Number(it) / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  /** @type {(element: Element) => string} */
  const behind = (element) => {
    const [disc, own] = [element.closest(".pin")?.querySelector("circle"), getComputedStyle(element).backgroundColor];
    if (disc) return getComputedStyle(disc).fill;
    return own.startsWith("rgba") && element.parentElement ? behind(element.parentElement) : own;
  };
  const hasText = (/** @type {Element} */ it) => [...it.childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.querySelectorAll("main :not(title)")].filter(hasText).flatMap((element) => {
    const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
    const drawn = element instanceof SVGGraphicsElement ? element.getScreenCTM() : null;
    const [dark, light] = [drawn ? style.fill : style.color, behind(element)].map(luminance).sort((a, b) => a - b);
    const faults = [
      parseFloat(style.fontSize) * (drawn ? Math.hypot(drawn.a, drawn.b) : 1) < 11.5 && "small",
      (light + 0.05) / (dark + 0.05) < 4.5 && "faint",
      (box.left < 0 || box.right > innerWidth) && !element.closest(".table") && "off the screen",
    ];
    return faults.filter(Boolean).map((fault) => `${fault} in the ${theme}: ${element.textContent}`);
  });
}

/**
 * One computed style of each element that a selector finds.
 * @param {Page} page
 * @param {string} selector
 * @param {string} property
 */
function styles(page, selector, property) {
  return page.locator(selector).evaluateAll((all, name) => all.map((it) => getComputedStyle(it).getPropertyValue(name)), property);
}

for (const [command, file] of Object.entries(PAGES)) {
  test(`the page of ${command} stands by itself, and can be read on a phone in the light and the dark`, async () => {
    const { page, faults } = await openFile(file, { width: 390 });
    const shown = await page.locator("main").innerText();
    assert(shown.split("\n")[0].endsWith(NAME), shown);
    assert.match(shown, /[Ww]arnings[^]*\nNext\n[^]*\nsim-cli [^]*\nSettings\n[^]*\nTerms\n/);
    assert.deepEqual([...(await page.evaluate(illegible, "light")), ...(await page.evaluate(illegible, "dark"))], []);
    assert.deepEqual(faults, []);
  });
}

test("a map tells walls, doors and towers apart, and shows every spawn", async () => {
  for (const file of [PAGES.playtest, PAGES.evolve]) {
    const { page } = await openFile(file);
    assert.equal(new Set(await styles(page, ".shape:is(.wall, .door, .tower, .rock, .core)", "fill")).size, 5);
    assert.equal((await page.locator(".dot.spawn").getAttribute("d"))?.match(/M/g)?.length, 2);
  }
});

test("equal curves both show, and a base that never fell is marked above the scale", async () => {
  const { page } = await openFile(PAGES.sweep);
  const falls = page.locator(".chart", { hasText: "When the base falls" });
  const lines = await falls.locator(".plot polyline").evaluateAll((all) => all.map((it) => [it.getAttribute("points"), getComputedStyle(it).strokeDasharray]));
  assert.deepEqual([lines[0][0] === lines[1][0], lines[0][1] === lines[1][1]], [true, false]);
  const [top, ...marks] = await falls.locator(".plot, .lane .never").evaluateAll((all) => all.reverse().map((it) => it.getBoundingClientRect().top));
  assert.deepEqual(marks.map((mark) => mark < top), [true, true]);
});

test("a finding's link opens its replay at the moment and the cell", async () => {
  const { file, json } = writePage("playtest", scenarioAt("tests/cases/playtest/snag"), "--html", "--only", "walkers");
  const { page, faults } = await openFile(file);
  await page.locator("a.replay").click();
  const clock = await page.locator("#clock", { hasText: "/" }).innerText();
  assert(json.findings[0].time > 1 && Math.abs(parseFloat(clock) - json.findings[0].time) < 0.11, clock);
  await page.locator("#chosen", { hasText: "[5, 1]" }).waitFor();
  assert.deepEqual([await page.locator("#play").innerText(), faults], ["Play", []]);
});
