// Opens the recording and starts the page.

import { keepAddress } from "./address.js";
import { listenToControls } from "./controls.js";
import { openRecording } from "./data/recording.js";
import { find } from "./elements.js";
import { listenToLookup } from "./lookup.js";
import { showAbout } from "./panels/about.js";
import { Player } from "./player.js";
import { listenToPointer } from "./pointer.js";

const player = new Player(await openRecording(JSON.parse(find("data", HTMLScriptElement).text)));
showAbout(player.recording);
listenToControls(player);
listenToPointer(player);
listenToLookup(player);
new ResizeObserver(() => player.refresh()).observe(player.camera.canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
// The bars round the map take their room first, or the address's view would be set for a taller map.
player.draw();
player.play(!keepAddress(player) && !matchMedia("(prefers-reduced-motion: reduce)").matches);
document.documentElement.dataset.state = "open";
