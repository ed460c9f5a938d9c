// The mouse and fingers on the map. One uses the tool; two fingers, the wheel and the other buttons move the view.

/** A press that moves less than this is a click. */
const CLICK_PIXELS = { mouse: 5, touch: 10 };

/** After a unit is picked, the mouse must move this far to bring the forecast back. */
const RESTING_PIXELS = 90;

/** @param {import("./game.js").Game} game */
export function listenToPointer(game) {
  const { hand } = game;
  const { canvas } = game.view.camera;
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  /** @type {{pixel: number[], isPanning: boolean, hasMoved: boolean, subject?: ReturnType<typeof hand.subject>}} */
  let press = { pixel: [0, 0], isPanning: false, hasMoved: false };

  canvas.addEventListener("pointerdown", (event) => {
    const pixel = [event.offsetX, event.offsetY];
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    hand.isByKeyboard = false;
    hand.cancel();
    if (pressed.size > 1) return void (press = { pixel, isPanning: true, hasMoved: true });
    hand.moveTo(game.view.toMap(pixel));
    const hasNothingToBox = hand.tool === "select" && !game.view.level.hasGuards;
    // A unit walks on while the button is down, so it is picked now.
    press = { pixel, isPanning: event.button !== 0 || hasNothingToBox, hasMoved: false, subject: hand.subject() };
  });

  canvas.addEventListener("pointermove", (event) => {
    const { camera } = game.view;
    const [x, y] = [event.offsetX, event.offsetY];
    const [from, travelled] = [pressed.get(event.pointerId), Math.hypot(x - press.pixel[0], y - press.pixel[1])];
    if (from) {
      pressed.set(event.pointerId, [x, y]);
      press.hasMoved ||= travelled > CLICK_PIXELS[event.pointerType === "mouse" ? "mouse" : "touch"];
      if (!press.hasMoved) return;
      const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
      if (other) camera.zoom(Math.hypot(x - other[0], y - other[1]) / (Math.hypot(from[0] - other[0], from[1] - other[1]) || 1), other[0], other[1]);
      if (press.isPanning) return camera.pan((x - from[0]) / pressed.size, (y - from[1]) / pressed.size);
      if (!hand.point) return;
      if (!hand.anchor) hand.dragFrom(hand.point);
    }
    hand.isByKeyboard = false;
    hand.isResting &&= travelled < RESTING_PIXELS;
    hand.moveTo(game.view.toMap([x, y]));
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId) || (press.isPanning && press.hasMoved)) return;
    if (event.button === 0) hand.release(event.shiftKey, press.subject);
    if (event.button === 2) hand.order(event.shiftKey);
  });
  canvas.addEventListener("pointercancel", (event) => {
    pressed.delete(event.pointerId);
    hand.cancel();
  });
  canvas.addEventListener("pointerleave", () => hand.isByKeyboard || hand.cancel());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    game.view.camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
