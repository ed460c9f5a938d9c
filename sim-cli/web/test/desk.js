// Runs the sim-cli that SIM_CLI names, in a folder that is thrown away afterwards.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

assert(process.env.SIM_CLI, "set SIM_CLI to the path of a built sim-cli");
const simCli = resolve(process.env.SIM_CLI);
export const desk = mkdtempSync(join(tmpdir(), "sim-cli-pages-"));
after(() => rmSync(desk, { recursive: true }));

let files = 0;

/**
 * The path of a new file on the desk, which is written if there is anything to put in it.
 * @param {string} extension
 * @param {string | Uint8Array} [content]
 */
export function newFile(extension, content) {
  const path = join(desk, `${files++}.${extension}`);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

/**
 * The text of one of the crate's own scenarios.
 * @param {string} path From the crate's folder, without the extension.
 */
export function scenarioAt(path) {
  return readFileSync(new URL(`../../${path}.toml`, import.meta.url), "utf8");
}

/**
 * What a command prints with `--json`. It may find faults, but not refuse its input.
 * @param {...string} words
 */
export function ask(...words) {
  const { status, stdout, stderr } = spawnSync(simCli, [...words, "--json"], { encoding: "utf8", maxBuffer: Infinity });
  assert(status === 0 || status === 1, stderr);
  return JSON.parse(stdout);
}

/**
 * Runs a command on a scenario, with `flag` naming the page.
 * @param {string} command
 * @param {string} scenario
 * @param {string} flag
 * @param {...string} more
 */
export function writePage(command, scenario, flag, ...more) {
  const [source, file] = [newFile("toml", scenario), newFile("html")];
  return { source, file, json: ask(command, source, flag, file, "--threads", "1", ...more) };
}
