// `node test/picture.js`: takes the picture of the game that the project's README opens with.

import { fileURLToPath } from "node:url";
import { closeAll, serveGame, visit } from "./browser.js";
import { chooseLevel, settle, use } from "./player.js";

const { page } = await visit(await serveGame(), { viewport: { width: 1200, height: 720 } });
await settle(page);
await chooseLevel(page, "The whole host");
await use(page, "T", [22, 9]);
await page.locator('[data-tool="select"]').click();
await page.keyboard.press("s");
await page.waitForFunction(() => Number(document.body.dataset.time) >= 33.5);
await page.mouse.move(0, 0);
for (const key of "pn") await page.keyboard.press(key);
await settle(page);
await page.screenshot({ path: fileURLToPath(new URL("../../../../docs/game.png", import.meta.url)) });
await closeAll();
