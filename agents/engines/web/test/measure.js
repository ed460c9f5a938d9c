// `node test/measure.js`: the time of a tick that the sandbox shows, with 20,000 units in Chromium.

import { closeAll, serveGame, visit } from "./browser.js";
import { chooseLevel, read, settle } from "./player.js";

/** Of the game's time. The horde is pressed against the fort well before the end. */
const SECONDS = 20;

const { page } = await visit(await serveGame());
await settle(page);
await chooseLevel(page, "Sandbox");
await page.locator("#size").fill("20000");
await page.waitForFunction(() => document.getElementById("size-count")?.textContent === "20,000");
const readings = [];
for (let second = 2; second <= SECONDS; second++) {
  await page.waitForFunction((wanted) => Number(document.body.dataset.time) >= wanted, second, { polling: 50 });
  readings.push(parseFloat(await read(page, "tick")));
}
console.log(`Each second's mean, in ms: ${readings.join(" ")}`);
readings.sort((one, other) => one - other);
console.log(`Median ${readings[readings.length >> 1]} ms, worst ${readings.at(-1)} ms, in Chromium ${page.context().browser()?.version()}`);
await closeAll();
