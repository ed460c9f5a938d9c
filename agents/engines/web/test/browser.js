// Serves folders on this machine, and opens them in the Chromium that CHROMIUM or PATH gives.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

/** @typedef {import("playwright-core").Page} Page */

const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--enable-unsafe-swiftshader"] });
/** @type {import("vite").PreviewServer[]} */
const servers = [];

/** A folder outside the checkout. */
export const desk = mkdtempSync(join(tmpdir(), "breachwork-web-"));

export async function closeAll() {
  await browser.close();
  await Promise.all(servers.map((server) => server.close()));
  rmSync(desk, { recursive: true });
}

/**
 * Serves a folder below the root, as GitHub Pages does, and returns its address.
 * @param {string} folder
 */
export async function serve(folder) {
  const options = { root: folder, base: "/project/", build: { outDir: "." }, preview: { host: "127.0.0.1", port: 0 } };
  const server = await preview({ ...options, appType: "mpa", configFile: false, logLevel: "silent" });
  servers.push(server);
  return server.resolvedUrls?.local[0] ?? "";
}

/** Builds the game, serves it, and returns its address. */
export function serveGame() {
  execFileSync(process.execPath, [fileURLToPath(new URL("../game/build.js", import.meta.url)), desk]);
  return serve(desk);
}

/**
 * Opens a page as a new visitor. `faults` gathers its errors, and any request to another site.
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function visit(address, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(180_000);
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => new URL(request.url()).origin === new URL(address).origin || faults.push(request.url()));
  await page.goto(address);
  return { page, faults };
}
