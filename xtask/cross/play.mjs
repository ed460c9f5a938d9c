// Prints the hash that the WebAssembly build of the game comes to.
import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";

const { instance } = await WebAssembly.instantiate(readFileSync(argv[2]));
const hash = BigInt.asUintN(64, instance.exports.hash_on_one_thread());
stdout.write(`${hash.toString(16).padStart(16, "0")}\n`);
