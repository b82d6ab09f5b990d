// Handles the mouse, the screen and gamepads, where miniquad's own handling is not enough.

import { askForFrame, pressKey, send } from "./page.js";

const PIXELS_PER_NOTCH = 100;
const LINES_PER_NOTCH = 3;

const coarsePointer = matchMedia("(pointer: coarse)");
let pixelDensity = devicePixelRatio;
let wantsPointerLock = false;
/** How many requests to enter or leave fullscreen the browser has yet to answer. */
let pendingFullscreenRequests = 0;

/**
 * Resizes the canvas if the pixel density has changed. Call this on every frame.
 *
 * miniquad resizes the canvas only on a `resize` event, and moving to a screen of another density does not fire one.
 * A media query would also miss some changes, such as those made by Chromium's device emulation.
 */
export function checkPixelDensity() {
  if (pixelDensity === devicePixelRatio) return;
  pixelDensity = devicePixelRatio;
  // The game cannot be resized until its frame has returned.
  queueMicrotask(() => dispatchEvent(new Event("resize")));
}

/** @param {WheelEvent} event */
function onWheel(event) {
  if (event.target !== canvas) return;
  event.preventDefault();
  event.stopPropagation();
  const scale = event.deltaMode ? PIXELS_PER_NOTCH / LINES_PER_NOTCH : 1;
  wasm_exports.mouse_wheel(0, -event.deltaY * scale);
}

export function listenToDevices() {
  addEventListener("wheel", onWheel, { capture: true, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // A browser grants a pointer lock only on a click. Until then, the mouse steers only while it is over the page.
  canvas.addEventListener("mousedown", () => {
    if (wantsPointerLock) canvas.requestPointerLock()?.catch(console.warn);
  });
  canvas.addEventListener("mousemove", (event) => {
    if (document.pointerLockElement) send({ Pushed: event.movementX * devicePixelRatio });
  });
  document.addEventListener("pointerlockchange", () => {
    // The browser does not deliver the Esc that ends a pointer lock, so send one to pause the game. That is not needed if the
    // canvas has lost the focus, because the game then pauses by itself.
    if (wantsPointerLock && !document.pointerLockElement && document.activeElement === canvas) pressKey("Escape");
  });
  document.addEventListener("fullscreenchange", () => askForFrame(false));
}

export const devices = {
  hasTouch: () => coarsePointer.matches,

  /** @param {boolean} on */
  capturePointer(on) {
    wantsPointerLock = on;
    if (!on && document.pointerLockElement) document.exitPointerLock();
  },

  /** @param {boolean} on */
  async setFullscreen(on) {
    pendingFullscreenRequests++;
    try {
      await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch (error) {
      console.warn(error);
    }
    pendingFullscreenRequests--;
    askForFrame(false);
  },

  /** Returns whether the page is fullscreen, or null while a request to change that is still pending. */
  isFullscreen: () => (pendingFullscreenRequests > 0 ? null : Boolean(document.fullscreenElement)),

  /**
   * Returns each pad's index, its pressed buttons as a bit mask, and its left stick's x and y.
   * A pad without the standard mapping is ignored, because its buttons cannot be identified.
   */
  pads: () =>
    navigator.getGamepads().flatMap((pad) => {
      if (pad?.mapping !== "standard") return [];
      const buttonMask = pad.buttons.slice(0, 16).reduce((bits, button, bit) => bits | (+button.pressed << bit), 0);
      return [[pad.index, buttonMask, pad.axes[0] ?? 0, pad.axes[1] ?? 0]];
    }),

  /** @param {[number, number[]]} request */
  rumble([pad, [heavy, light, duration]]) {
    const effect = { strongMagnitude: heavy / 0xffff, weakMagnitude: light / 0xffff, duration };
    navigator.getGamepads()[pad]?.vibrationActuator?.playEffect("dual-rumble", effect).catch(console.warn);
  },
};
