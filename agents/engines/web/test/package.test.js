// The package as a user gets it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { closeAll, desk, serve, visit } from "./browser.js";

after(closeAll);

const home = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} file
 * @param {string} language
 */
function blockOf(file, language) {
  const [, block] = readFileSync(join(home, file), "utf8").replaceAll("\r", "").split(`\`\`\`${language}\n`);
  return block.slice(0, block.indexOf("```"));
}

/**
 * @param {string} program
 * @param {string[]} words
 */
function run(program, ...words) {
  return execFileSync(program, words, { cwd: desk, encoding: "utf8" });
}

const [example, printed] = [blockOf("README.md", "js"), blockOf("README.md", "text")];
writeFileSync(join(desk, "package.json"), '{ "type": "module" }');
writeFileSync(join(desk, "main.js"), example);
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${run("npm", "pack", "--silent", home).trim()}`);

test("the README's example runs in Node", () => {
  assert.equal(run(process.execPath, "main.js"), printed);
});

test("it is strict TypeScript too, and a misspelt key is not", () => {
  const compile = (/** @type {string} */ source) => {
    writeFileSync(join(desk, "main.ts"), source);
    return run(join(home, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "main.ts");
  };
  compile(example);
  assert.throws(() => compile(example.replace("speed:", "sped:")), { stdout: /'sped'/ });
});

test("it runs through a bundler", async () => {
  writeFileSync(join(desk, "main.js"), `const console = { log: (line) => document.body.append(line + "\\n") };\n${example}document.title = "done";`);
  writeFileSync(join(desk, "index.html"), '<link rel="icon" href="data:,"><body><script type="module" src="main.js"></script>');
  await build({ root: desk, base: "./", configFile: false, logLevel: "silent" });
  const { page, faults } = await visit(await serve(join(desk, "dist")));
  await page.waitForFunction(() => document.title === "done");
  assert.deepEqual([(await page.textContent("body"))?.trim(), faults], [printed.trim(), []]);
});

test("the manual's page moves a horde from a plain module script", async () => {
  writeFileSync(join(desk, "plain.html"), blockOf("../../../docs/web.md", "html"));
  const { page, faults } = await visit(`${await serve(desk)}plain.html`);
  const hasCrossed = () => document.querySelector("canvas")?.getContext("2d")?.getImageData(400, 0, 100, 400).data.some(Boolean);
  await page.waitForFunction(hasCrossed);
  assert.deepEqual(faults, []);
});
