// What the game shares with sim-cli's replay page.

export { Camera } from "../../../../sim-cli/web/replay/camera.js";
export { bar, find, make, sharpContext, show, swatch } from "../../../../sim-cli/web/replay/elements.js";
export { drawTags, placeTag } from "../../../../sim-cli/web/replay/tags.js";
export { css, readTheme, switchTheme } from "../../../../sim-cli/web/replay/theme.js";
export { drawWay, labelWay, ringCells, RIVAL_COLOURS, RIVAL_LETTERS, strokeChosen } from "../../../../sim-cli/web/replay/ways.js";
export { counted, figure, inSeconds } from "../../../../sim-cli/web/replay/wording.js";

/** @typedef {import("../../../../sim-cli/web/replay/tags.js").Surface} Surface */
/** @typedef {import("../../../../sim-cli/web/replay/minds.js").Plan} Way */
