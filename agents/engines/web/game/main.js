// Starts the page.

import { Stage } from "./draw/stage.js";
import { baseIn, LINK_PREFIX } from "./keeping/link.js";
import { recall, storedBase } from "./keeping/shelf.js";
import { showAnswer } from "./page/answer.js";
import { openLevel, wireDialogs } from "./page/dialogs.js";
import { Game, HEAD_START_SECONDS } from "./page/game.js";
import { listenToKeyboard } from "./page/keyboard.js";
import { tell } from "./page/notice.js";
import { listenToPointer } from "./page/pointer.js";
import { showFrame, showLevel } from "./page/readouts.js";
import { wireToolbar } from "./page/toolbar.js";
import { levelOf } from "./rules/base.js";
import { STONE } from "./rules/catalogue.js";
import { CAMPAIGN, LEVELS } from "./rules/levels.js";

/** @param {{message: string}} error */
function giveUp({ message }) {
  tell(`The game has stopped: ${message || "its script could not be loaded"}. Your base is kept.`, true);
}

/**
 * Opens the base in the page's address, if there is one. A bad link changes nothing.
 * @param {Game} game
 */
async function followLink(game) {
  if (!location.hash.startsWith(LINK_PREFIX)) return;
  try {
    const base = await baseIn(location.hash);
    const warning = recall(`base.${base.level}`) ? " If you change it, it replaces your own for this level." : "";
    game.start(base);
    tell(`Opened ${base.name ? `“${base.name}”` : "a shared base"} for ${levelOf(base).name}.${warning}`, Boolean(warning));
  } catch (error) {
    tell(`That link could not be opened: ${/** @type {Error} */ (error).message}. Your own base is as it was.`, true);
  }
}

async function main() {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", giveUp);
  const level = LEVELS.find(({ id }) => id === recall("level")) ?? CAMPAIGN[0];
  const [stage, game] = [new Stage(), new Game(storedBase(level).base)];
  wireToolbar(game, () => stage.restyle());
  listenToPointer(game);
  listenToKeyboard(game);
  const showVerdict = wireDialogs(game);
  game.onStart = () => {
    const { level } = game.view;
    stage.set(level);
    showLevel(game);
    game.hand.take(level.hasGuards && !level.isSandbox ? "select" : STONE.symbol);
  };
  openLevel(game, level, level === CAMPAIGN[0] ? HEAD_START_SECONDS : undefined);
  addEventListener("hashchange", () => followLink(game));
  await followLink(game);
  /** @type {import("./worker.js").Frame | undefined} */
  let last;
  game.run(worker, (frame, seconds) => {
    showFrame(game, frame);
    showAnswer(game, frame);
    showVerdict(frame);
    stage.draw(frame, game, seconds);
    // Tests wait on this, so a frame that is shown again leaves it alone.
    if (frame !== last) document.body.dataset.time = `${frame.time}`;
    last = frame;
  });
}

main().catch(giveUp);
