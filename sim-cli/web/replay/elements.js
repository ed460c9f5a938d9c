// Building the page's parts. Strings only ever become text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} selector A tag, and any classes, each after a dot.
 * @param {...Child} children
 */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Replaces what an element holds, unless that would change nothing: a button must outlive a click.
 * @param {string} id
 * @param {...Child} children
 */
export function show(id, ...children) {
  const [element, fresh] = [find(id, HTMLElement), make("div", ...children)];
  const old = [...element.childNodes];
  [...fresh.childNodes].forEach((node, index) => {
    if (!old[index]) element.append(node);
    else if (!node.isEqualNode(old[index])) old[index].replaceWith(node);
  });
  old.slice(children.filter(Boolean).length).forEach((node) => node.remove());
}

/**
 * @param {string} shape
 * @param {string} colour
 */
export function swatch(shape, colour) {
  const element = make(`i.swatch.${shape}`);
  element.style.color = colour;
  return element;
}

/**
 * @param {number} share
 * @param {string} colour
 */
export function bar(share, colour) {
  const filled = make("div");
  filled.style.width = `${(share * 100).toFixed(1)}%`;
  filled.style.background = colour;
  return make("div.bar", filled);
}

/**
 * A context whose units are CSS pixels, on a canvas that is as sharp as the screen.
 * @param {HTMLCanvasElement} canvas
 */
export function sharpContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.round(it * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

/**
 * A canvas of one pixel for each index.
 * @param {number} width
 * @param {number} height
 * @param {(index: number) => number[] | undefined} colour
 */
export function bitmap(width, height, colour) {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let index = 0; index < width * height; index++) {
    const channels = colour(index);
    if (!channels) continue;
    for (let channel = 0; channel < 4; channel++) data[4 * index + channel] = channels[channel] ?? 255;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
