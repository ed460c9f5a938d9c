// Reels: compressed lists of records, each of one tick.

/** @typedef {{data: string, fullAt: number | null}} Packed */
/** @typedef {{tick: number, bytes: Uint8Array}} Take */

/** Reads whole numbers, seven bits to a byte. */
export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  byte() {
    return this.bytes[this.at++];
  }

  number() {
    let byte = this.byte();
    let value = byte & 127;
    for (let scale = 128; byte & 128; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value;
  }

  signed() {
    const value = this.number();
    return value < 128 ? (value >> 1) ^ -(value & 1) : value % 2 ? -(value + 1) / 2 : value / 2;
  }

  thousandths() {
    const count = this.number();
    return count ? (count - 1) / 1000 : Infinity;
  }

  /** @returns {[number, number]} */
  cell() {
    return [this.number(), this.number()];
  }

  /** @returns {[number, number]} */
  point() {
    return [this.number() / 8, this.number() / 8];
  }

  /** A length, and then that many bytes. */
  chunk() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  text() {
    return new TextDecoder().decode(this.chunk());
  }

  /**
   * Items, up to the end.
   * @template T
   * @param {() => T} item
   */
  rest(item) {
    const items = [];
    while (this.at < this.bytes.length) items.push(item());
    return items;
  }

  /**
   * A count, and then that many items.
   * @template T
   * @param {() => T} item
   */
  list(item) {
    const items = [];
    for (let count = this.number(); count > 0 && this.at < this.bytes.length; count--) items.push(item());
    return items;
  }
}

/**
 * @param {Packed} packed
 * @returns {Promise<Take[]>}
 */
export async function unpack(packed) {
  const text = atob(packed.data);
  const deflated = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) deflated[index] = text.charCodeAt(index);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const reader = new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
  return reader.rest(() => ({ tick: reader.number(), bytes: reader.chunk() }));
}

/**
 * The index of the last item at or before a tick, or -1.
 * @param {{tick: number}[]} items
 * @param {number} tick
 */
export function latest(items, tick) {
  return lastUpTo(items.length, (index) => items[index].tick, tick);
}

/**
 * The index of the last of some rising values that is at most `most`, or -1.
 * @param {number} count
 * @param {(index: number) => number} value
 * @param {number} most
 */
export function lastUpTo(count, value, most) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value(middle) <= most) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Keeps the last few results of a function of an index.
 * @template T
 * @param {number} most
 * @param {(index: number) => T} work
 * @returns {(index: number) => T}
 */
export function remembered(most, work) {
  /** @type {Map<number, T>} */
  const known = new Map();
  return (index) => {
    const result = known.get(index) ?? work(index);
    known.delete(index);
    known.set(index, result);
    if (known.size > most) known.delete(known.keys().next().value ?? 0);
    return result;
  };
}
