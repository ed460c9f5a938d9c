// Opens pages by file://, in the browser that PAGE_BROWSER names: `chromium`, or `firefox`.
// The program is the one that CHROMIUM or FIREFOX gives, or else is found on the PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { writePage } from "./desk.js";

/** @param {...string} names */
function onPath(...names) {
  const found = names.flatMap((name) => process.env.PATH?.split(delimiter).map((folder) => join(folder, name)) ?? []).find(existsSync);
  assert(found, `no ${names.join(" or ")} is on the PATH`);
  return found;
}

const isFirefox = process.env.PAGE_BROWSER === "firefox";

// This channel drives an ordinary Firefox, by WebDriver BiDi, in place of Playwright's own build.
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"), firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } })
  : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") }));
const context = await browser.newContext(isFirefox ? {} : { reducedMotion: "reduce", offline: true });
// On a busy machine a page can take longer to open than Playwright's own limit.
context.setDefaultTimeout(180_000);

afterEach(() => Promise.all(context.pages().map((page) => page.close())));
after(() => browser.close());

/**
 * Opens a file, which stays open to the end of the test. `faults` gathers its errors, and anything that
 * it asks of a network.
 * @param {string} file
 * @param {{address?: string, width?: number, height?: number}} options
 */
export async function openFile(file, { address = "", width = 1280, height = 800 } = {}) {
  const page = await context.newPage();
  await page.setViewportSize({ width, height });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  await page.goto(pathToFileURL(file).href + address);
  return { page, faults };
}

/**
 * Runs a command on a scenario, with `flag` naming the page, and opens that page.
 * @param {string} command
 * @param {string} scenario
 * @param {string} flag
 */
export async function openPage(command, scenario, flag) {
  const { file, json } = writePage(command, scenario, flag);
  return { ...(await openFile(file)), file, json };
}
