// The mouse, the screen and pads, where miniquad's handling of them falls short.

import { askForFrame, send } from "./page.js";

const WHEEL_NOTCH = 100;
const LINES_IN_NOTCH = 3;

const coarsePointer = matchMedia("(pointer: coarse)");
let pixelDensity = devicePixelRatio;
let wantsPointer = false;
/** How many requests to enter or leave fullscreen the browser has yet to answer. */
let fullscreenRequests = 0;

/** The browser keeps for itself the Esc that frees the pointer, and the game must still pause. */
function pressEscape() {
  send({ KeyDown: { code: "Escape", ctrl: false, shift: false, alt: false, repeat: false } });
  send({ KeyUp: "Escape" });
}

/**
 * Call in each frame. miniquad resizes the canvas only at `resize`, which a move to a screen of another density does not
 * cause. A media query would miss some changes too, such as those made by Chromium's device emulation.
 */
export function followPixelDensity() {
  if (pixelDensity === devicePixelRatio) return;
  pixelDensity = devicePixelRatio;
  // The game cannot be resized until its frame has returned.
  queueMicrotask(() => dispatchEvent(new Event("resize")));
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (event.target !== canvas) return;
  event.preventDefault();
  event.stopPropagation();
  wasm_exports.mouse_wheel(0, -event.deltaY * (event.deltaMode ? WHEEL_NOTCH / LINES_IN_NOTCH : 1));
}

export function listenToDevices() {
  addEventListener("wheel", wheel, { capture: true, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Only a click may take the pointer. Until then it steers for as long as it is over the page.
  canvas.addEventListener("mousedown", () => wantsPointer && canvas.requestPointerLock()?.catch(console.warn));
  canvas.addEventListener("mousemove", (event) => document.pointerLockElement && send({ Pushed: event.movementX * devicePixelRatio }));
  document.addEventListener("pointerlockchange", () => {
    // When the canvas loses the focus, the game pauses by itself.
    if (wantsPointer && !document.pointerLockElement && document.activeElement === canvas) pressEscape();
  });
  document.addEventListener("fullscreenchange", () => askForFrame(false));
}

export const devices = {
  hasTouch: () => coarsePointer.matches,

  /** @param {boolean} on */
  capturePointer(on) {
    wantsPointer = on;
    if (!on && document.pointerLockElement) document.exitPointerLock();
  },

  /** @param {boolean} on */
  async setFullscreen(on) {
    fullscreenRequests++;
    try {
      await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch (error) {
      console.warn(error);
    }
    fullscreenRequests--;
    askForFrame(false);
  },

  isFullscreen: () => (fullscreenRequests > 0 ? null : Boolean(document.fullscreenElement)),

  /** A pad without the standard mapping is ignored, since nothing says which of its buttons is which. */
  pads: () =>
    navigator.getGamepads().flatMap((pad) => {
      if (pad?.mapping !== "standard") return [];
      const down = pad.buttons.slice(0, 16).reduce((bits, button, bit) => bits | (+button.pressed << bit), 0);
      return [[pad.index, down, pad.axes[0] ?? 0, pad.axes[1] ?? 0]];
    }),

  /** @param {[number, number[]]} request */
  rumble([pad, [heavy, light, duration]]) {
    const effect = { strongMagnitude: heavy / 0xffff, weakMagnitude: light / 0xffff, duration };
    navigator.getGamepads()[pad]?.vibrationActuator?.playEffect("dual-rumble", effect).catch(console.warn);
  },
};
