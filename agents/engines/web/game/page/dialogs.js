// The level list, sharing, help, and the end of a level.

import { linkTo } from "../keeping/link.js";
import { scenarioOf } from "../keeping/scenario.js";
import { recall, remember, storedBase } from "../keeping/shelf.js";
import { figure, find, make } from "../replay.js";
import { CAMPAIGN, LEVELS, SANDBOX } from "../rules/levels.js";
import { tell } from "./notice.js";
import { reveal, write } from "./readouts.js";
import { onClick } from "./toolbar.js";

/** @typedef {import("./game.js").Game} Game */

/** The keep's fall is seen before the verdict covers it. */
const VERDICT_DELAY_MS = 900;

/** @param {string} id */
function dialog(id) {
  return find(id, HTMLDialogElement);
}

/**
 * Starts a level with the player's own base.
 * @param {Game} game
 * @param {import("../rules/levels.js").Level} level
 * @param {number} [headStart]
 */
export function openLevel(game, level, headStart) {
  const { base, fault } = storedBase(level);
  if (fault) tell(`Your stored base could not be opened: ${fault}. This is the level's own.`, true);
  game.start(base, headStart);
}

/**
 * @param {Game} game
 * @param {import("../rules/levels.js").Level} level
 */
function goTo(game, level) {
  history.replaceState(null, "", location.pathname + location.search);
  openLevel(game, level);
}

/** @param {Game} game */
function listLevels(game) {
  const buttons = LEVELS.map((level, index) => {
    const mark = level.isSandbox ? "∞" : `${index + 1}`;
    const button = make("button", make("i", mark), make("span", make("b", level.name), make("small", level.lesson.replace(/(?<=\.) .*/, ""))), recall(`won.${level.id}`) && make("em", "✓ Won"));
    button.ariaCurrent = `${level === game.view.level}`;
    button.addEventListener("click", () => goTo(game, level));
    return button;
  });
  find("level-list", HTMLElement).replaceChildren(...buttons);
  dialog("levels").showModal();
}

/** @param {Game} game */
function wireSharing(game) {
  const [name, link] = [find("name", HTMLInputElement), find("link", HTMLInputElement)];
  const refresh = async () => {
    const { base } = game;
    const address = new URL(await linkTo(base), location.href).href;
    if (base === game.base) link.value = address;
  };
  onClick("open-share", async () => {
    name.value = game.base.name;
    write("shared", "");
    await refresh();
    dialog("share").showModal();
  });
  name.addEventListener("input", () => {
    game.keep({ ...game.base, name: name.value });
    write("base-name", name.value);
    refresh();
  });
  link.addEventListener("focus", () => link.select());
  onClick("copy", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      write("shared", "The link is copied.");
    } catch {
      link.focus();
      write("shared", "The browser would not copy it. It is selected for you to copy.");
    }
  });
  onClick("export", () => {
    const download = `${game.base.level}.toml`;
    const href = URL.createObjectURL(new Blob([scenarioOf(game.base)], { type: "application/toml" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    write("shared", `Run it with: sim-cli run ${download}`);
  });
}

/**
 * Returns what must be told of each frame.
 * @param {Game} game
 */
export function wireDialogs(game) {
  onClick("open-levels", () => listLevels(game));
  onClick("open-help", () => dialog("help").showModal());
  onClick("again", () => game.start(game.base));
  onClick("onward", () => goTo(game, game.next() ?? SANDBOX));
  wireSharing(game);
  let phase = "";
  return (/** @type {import("../worker.js").Frame} */ frame) => {
    if (frame.phase === phase) return;
    ({ phase } = frame);
    if (phase !== "won" && phase !== "lost") return;
    const { level } = game.view;
    const isWon = phase === "won";
    if (isWon) remember(`won.${level.id}`, "yes");
    write("verdict-title", isWon ? (level === CAMPAIGN.at(-1) ? "The campaign is won" : "The keep stands") : "The keep has fallen");
    write("verdict-words", isWon
      ? `You beat all ${level.waves.length} waves, with ${figure(Math.ceil(frame.keep))} of its ${figure(level.keep)} health left.`
      : `It fell in wave ${frame.wave + 1} of ${level.waves.length}. Your base will be rebuilt for the next try. Or look round first, and click a unit to learn why it came that way.`);
    write("onward", game.next() ? "Next level" : "On to the sandbox");
    reveal("onward", isWon);
    find("again", HTMLElement).classList.toggle("primary", !isWon);
    setTimeout(() => game.frame?.phase === frame.phase && dialog("verdict").showModal(), VERDICT_DELAY_MS);
  };
}
