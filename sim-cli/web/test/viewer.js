// What the replay's tests do to a page, as a user would.

import assert from "node:assert/strict";
import { openFile } from "./browser.js";
import { writePage } from "./desk.js";

/** @typedef {import("playwright-core").Page} Page */

/** The wall takes 3 s to break; the way round takes longer. */
export const ROWS = ["S....W....C", ...Array(7).fill(".#########."), "..........."];

/** @type {Map<string, ReturnType<typeof writePage>>} */
const written = new Map();

/** @param {string} rest What follows `[[waves]]`. */
export function corridor(rest, name = "Corridor", rows = ROWS, seconds = 60) {
  return `format = 1\ntime_limit = ${seconds}\nname = ${JSON.stringify(name)}\nlegend.W.health = 30\nmap.rows = ${JSON.stringify(rows.join("\n"))}\n[[waves]]\n${rest}`;
}

/**
 * A scenario's replay, which is written once.
 * @param {string} scenario
 */
export function replayOf(scenario) {
  const replay = written.get(scenario) ?? writePage("run", scenario, "--replay");
  written.set(scenario, replay);
  return replay;
}

/**
 * Opens a replay and does something with it. It fails if the page reports any fault.
 * @param {{file: string}} replay
 * @param {Parameters<typeof openFile>[1]} options
 * @param {(page: Page) => Promise<unknown>} use
 */
export async function watch({ file }, options, use) {
  const { page, faults } = await openFile(file, options);
  await page.locator("#clock", { hasText: "/" }).waitFor();
  await use(page);
  assert.deepEqual(faults, []);
}

/**
 * What an element says, once the page has been drawn.
 * @param {Page} page
 */
export function read(page, selector = "#chosen") {
  return page.evaluate(async (wanted) => {
    await new Promise(requestAnimationFrame);
    return /** @type {HTMLElement} */ (document.querySelector(wanted)).innerText.replace(/\s+/g, " ").trim();
  }, selector);
}

/**
 * Goes to an address within the page.
 * @param {Page} page
 * @param {string} address
 */
export function goTo(page, address) {
  return page.evaluate((hash) => new Promise((done) => (addEventListener("hashchange", () => done(0), { once: true }), (location.hash = hash))), address);
}

/** @param {Page} page */
export async function picture(page) {
  await read(page);
  return page.evaluate(() => /** @type {HTMLCanvasElement} */ (document.getElementById("map")).toDataURL());
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export function boxOf(page, selector) {
  return page.evaluate((wanted) => /** @type {Omit<DOMRect, "toJSON">} */ (document.querySelector(wanted)?.getBoundingClientRect().toJSON()), selector);
}

/**
 * The pixel of a point on the corridor's map, which is so small that it is centred at the largest scale.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @returns {Promise<[number, number]>}
 */
export async function pixelOf(page, x, y) {
  const box = await boxOf(page, "#map");
  return [box.x + box.width / 2 + (x - ROWS[0].length / 2) * 56, box.y + box.height / 2 + (y - ROWS.length / 2) * 56];
}

/**
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
export async function clickMap(page, x, y) {
  await page.mouse.click(...(await pixelOf(page, x, y)));
}
