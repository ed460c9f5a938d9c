// A base as the end of a link: its JSON, gzipped for the checksum as much as the size, in base64url.

import { checkedBase } from "../rules/base.js";

/** @typedef {import("../rules/base.js").Base} Base */

export const LINK_PREFIX = "#base=";

/** The largest base fits both with room to spare. */
export const LONGEST_LINK = 32_000;
const MOST_BYTES = 100_000;

/** @param {Base} base */
export async function linkTo(base) {
  const packed = new Blob([JSON.stringify(base)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return LINK_PREFIX + btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * What is wrong with a link is thrown, as a clause.
 * @param {string} hash
 */
export async function baseIn(hash) {
  if (hash.length > LONGEST_LINK) throw new Error(`it is longer than the limit of ${LONGEST_LINK} characters`);
  let [size, data] = [0, undefined];
  const limit = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MOST_BYTES) out.error();
      else out.enqueue(chunk);
    },
  });
  try {
    const text = atob(hash.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]).stream();
    data = await new Response(packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).json();
  } catch (cause) {
    throw new Error(size > MOST_BYTES ? `it holds more than the limit of ${MOST_BYTES} bytes` : "it is damaged or cut short", { cause });
  }
  return checkedBase(data);
}
