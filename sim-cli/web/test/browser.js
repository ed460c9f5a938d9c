// Runs the sim-cli that SIM_CLI names, and opens its pages in the Chromium that CHROMIUM or PATH gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const simCli = process.env.SIM_CLI;
assert(simCli, "set SIM_CLI to the path of a built sim-cli");
const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath });
const desk = mkdtempSync(join(tmpdir(), "sim-cli-pages-"));

after(async () => {
  await browser.close();
  rmSync(desk, { recursive: true });
});

/**
 * Runs a command on a scenario, with `flag` naming the page, and opens that page offline.
 * @param {string} command
 * @param {string} scenario
 * @param {string} flag
 */
export async function openPage(command, scenario, flag) {
  const [source, file] = [join(desk, "siege.toml"), join(desk, "page.html")];
  writeFileSync(source, scenario);
  const printed = execFileSync(resolve(simCli ?? ""), [command, source, flag, file, "--json", "--threads", "1"]);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", offline: true });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("requestfailed", (request) => faults.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, faults, json: JSON.parse(printed.toString()) };
}
