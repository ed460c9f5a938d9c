// The package in Node, which cannot fetch a file.

import { readFile } from "node:fs/promises";
import { load as loadFrom } from "./browser.js";

export * from "./browser.js";

/** @param {import("./index.js").Source} [source] */
export async function load(source = new URL("./breachwork.wasm", import.meta.url)) {
  return loadFrom(source instanceof URL && source.protocol === "file:" ? await readFile(source) : source);
}
