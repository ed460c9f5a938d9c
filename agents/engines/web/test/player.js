// What a visitor does on the game's page, by its buttons and its map alone.

import { Camera } from "../game/replay.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Where a cell of a campaign level is on the screen, while the view is fitted.
 * @param {Page} page
 * @param {readonly number[]} cell
 */
export async function pixelOf(page, cell) {
  const { x, y, width, height } = (await page.locator("#map").boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const turn = (/** @type {readonly number[]} */ [across, down]) => (height > width ? [down, across] : [across, down]);
  const [[columns, rows], [column, row]] = [turn([36, 22]), turn(cell)];
  const camera = new Camera(/** @type {HTMLCanvasElement} */ ({ clientWidth: width, clientHeight: height }), [0, 0, columns, rows]);
  camera.measure();
  return { x: x + camera.left(column + 0.5), y: y + camera.top(row + 0.5) };
}

/**
 * Waits until the page has heard back about all that was done.
 * @param {Page} page
 */
export async function settle(page) {
  await page.evaluate(async () => {
    for (let frames = 0; frames < 3; frames++) {
      await new Promise((resolve) => new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document.body, { attributeFilter: ["data-time"] }));
    }
  });
}

/**
 * @param {Page} page
 * @param {readonly number[]} cell
 */
export async function click(page, cell) {
  const { x, y } = await pixelOf(page, cell);
  await page.mouse.click(x, y);
  await settle(page);
}

/**
 * Presses on a cell and moves to another, without letting go.
 * @param {Page} page
 * @param {readonly number[]} from
 * @param {readonly number[]} to
 */
export async function hold(page, from, to) {
  const [start, end] = [await pixelOf(page, from), await pixelOf(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  // A small sweep makes it a drag even on one cell, so a unit that stands there is not picked.
  await page.mouse.move(start.x + 8, start.y);
  await page.mouse.move(end.x, end.y);
  await settle(page);
}

/**
 * @param {Page} page
 * @param {string} tool
 * @param {readonly number[]} from
 */
export async function use(page, tool, from, to = from) {
  await page.locator(`[data-tool="${tool}"]`).click();
  await hold(page, from, to);
  await page.mouse.up();
  await settle(page);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function chooseLevel(page, name) {
  await page.locator("#open-levels").click();
  await page.locator("#level-list").getByText(name, { exact: true }).click();
  await settle(page);
}

/**
 * @param {Page} page
 * @param {string} id
 */
export async function read(page, id) {
  return (await page.locator(`#${id}`).textContent()) ?? "";
}

/**
 * What the browser has stored of a level's base.
 * @param {Page} page
 * @param {string} level
 * @returns {Promise<import("../game/rules/base.js").Part[]>}
 */
export function storedParts(page, level) {
  return page.evaluate((key) => JSON.parse(localStorage.getItem(key) ?? "{}").parts, `breachwork.base.${level}`);
}
