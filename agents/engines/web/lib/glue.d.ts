// What wasm-bindgen writes into glue.js. A test holds its methods to index.d.ts.

import type { HordeClass, Source } from "./index.js";

export const Horde: HordeClass;
export default function start(options: { module_or_path: Source }): Promise<unknown>;
