// Opens the recording and starts the page.

import { showAbout } from "./about.js";
import { listenToControls } from "./controls.js";
import { find } from "./elements.js";
import { Player } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { openRecording } from "./recording.js";

const player = new Player(await openRecording(JSON.parse(find("data", HTMLScriptElement).text)));
showAbout(player.recording);
listenToControls(player);
listenToPointer(player);
new ResizeObserver(() => player.refresh()).observe(player.camera.canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
player.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
