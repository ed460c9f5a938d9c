// `node game/build.js FOLDER`: writes the game as static files. The package's WebAssembly must be built first.

import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [source, folder] = [fileURLToPath(new URL(".", import.meta.url)), resolve(process.argv[2])];

await build({ entryPoints: ["main.js", "worker.js", "style.css"], absWorkingDir: source, outdir: folder, bundle: true, minify: true, format: "esm" });
copyFileSync(join(source, "index.html"), join(folder, "index.html"));
copyFileSync(fileURLToPath(import.meta.resolve("breachwork/breachwork.wasm")), join(folder, "breachwork.wasm"));
