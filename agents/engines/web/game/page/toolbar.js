// The buttons round the map, and what they do.

import { icon } from "../draw/art.js";
import { recall, remember } from "../keeping/shelf.js";
import { find, make, switchTheme } from "../replay.js";
import { firstBase } from "../rules/base.js";
import { PIECES, TROOPS } from "../rules/catalogue.js";
import { askNext } from "./keyboard.js";
import { dismiss } from "./notice.js";

/** @typedef {import("./game.js").Game} Game */

const SPEEDS = [1, 2, 4];
const ZOOM = 1.4;

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  find(id, HTMLElement).addEventListener("click", action);
}

function addBuildingTools() {
  const pieces = PIECES.map(({ name, symbol, price, health, tower, isDoor }) => {
    const deed = tower ? `, and shoots ${tower.range} cells` : isDoor ? ". Guards pass, and a click opens it to all" : "";
    return { name: name.replace(" wall", ""), symbol, price, picture: symbol, about: `${health} health${deed}.`, isGuard: false };
  });
  const guards = TROOPS.flatMap(({ name, symbol, gold, about }) => (symbol ? [{ name, symbol, price: gold, picture: name, about: `A ${name} ${about}.`, isGuard: true }] : []));
  [...pieces, ...guards].forEach(({ name, symbol, price, picture, about, isGuard }, index) => {
    const button = make("button.tool", icon(picture), make("span", name), make("small.price", `${price}`), make("kbd", `${index + 1}`));
    Object.assign(button, { title: about, ariaLabel: `${name}, ${price} gold`, ariaKeyShortcuts: `${index + 1}` });
    button.dataset.tool = symbol;
    button.classList.toggle("for-guards", isGuard);
    find("mending", HTMLElement).before(button);
  });
}

/** @param {Game} game */
function wireSandbox(game) {
  const [size, teamwork] = [find("size", HTMLInputElement), find("teamwork", HTMLInputElement)];
  size.addEventListener("input", () => game.act({ kind: "size", size: size.valueAsNumber }));
  teamwork.addEventListener("change", () => {
    game.keep({ ...game.base, teamwork: teamwork.checked });
    game.start(game.base);
  });
}

/**
 * @param {Game} game
 * @param {() => void} restyle
 */
export function wireToolbar(game, restyle) {
  addBuildingTools();
  for (const button of document.querySelectorAll("button")) {
    const { tool, overlay } = button.dataset;
    if (tool) button.addEventListener("click", () => game.hand.take(tool));
    if (overlay) button.addEventListener("click", () => game.overlays.delete(overlay) || game.overlays.add(overlay));
  }
  onClick("undo", () => game.act({ kind: "undo" }));
  onClick("send", () => {
    game.act({ kind: "send" });
    game.isPaused = false;
  });
  onClick("pause", () => (game.isPaused = !game.isPaused));
  onClick("speed", () => (game.speed = SPEEDS[(SPEEDS.indexOf(game.speed) + 1) % SPEEDS.length]));
  onClick("restart", () => game.start(game.base));
  onClick("reset", () => {
    if (!confirm("Throw your base away, and begin from the level's own?")) return;
    game.keep(firstBase(game.view.level));
    game.start(game.base);
  });
  onClick("closer", () => game.view.camera.zoom(ZOOM));
  onClick("farther", () => game.view.camera.zoom(1 / ZOOM));
  onClick("fit", () => game.view.fit());
  onClick("ask", () => askNext(game));
  onClick("all-guards", () => game.hand.select(() => true));
  onClick("hold", () => game.act({ kind: "order", units: [...game.squad], task: { kind: "hold" } }));
  onClick("deselect", () => game.squad.clear());
  onClick("close-answer", () => (game.chosen = undefined));
  onClick("close-notice", dismiss);
  wireSandbox(game);

  const { dataset } = document.documentElement;
  const theme = recall("theme");
  if (theme === "light" || theme === "dark") dataset.theme = theme;
  onClick("theme", () => {
    switchTheme();
    remember("theme", dataset.theme ?? "");
    restyle();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
  restyle();
}
