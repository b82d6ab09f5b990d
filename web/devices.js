// The keyboard, the mouse and pads, where miniquad's handling of them falls short.

import { askForFrame, send } from "./page.js";

/** As `PLACES` in `src/platform/keyboard.rs`. */
const PLACES = (
  "Backquote 1 2 3 4 5 6 7 8 9 0 Minus Equal Q W E R T Y U I O P BracketLeft BracketRight Backslash " +
  "A S D F G H J K L Semicolon Quote Z X C V B N M Comma Period Slash"
).split(" ").map((name) => (name.length > 1 ? name : /\d/.test(name) ? `Digit${name}` : `Key${name}`));
/** With Ctrl, these are the game's. All other such keys stay the browser's. */
const SHORTCUTS = ["a", "b", "c", "e", "f", "s", "u", "x", "y", "z"];
const MODIFIER = { shift: 1, ctrl: 2, alt: 4 };
const WHEEL_NOTCH = 100;
const LINES_IN_NOTCH = 3;

/** What is printed on each key, as far as it is known. @type {Map<string, string>} */
const printed = new Map();
const coarsePointer = matchMedia("(pointer: coarse)");
let wantsPointer = false;
let wantsFullscreen = false;

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const isTyping = event.getModifierState("AltGraph") || (!event.ctrlKey && !event.metaKey);
  const isLetter = [...event.key].length === 1;
  if (isLetter && isTyping && !event.shiftKey && !event.altKey) printed.set(event.code, event.key);
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
  if (isTyping ? event.code !== "F12" : SHORTCUTS.includes(letter.toLowerCase())) event.preventDefault();
  const modifiers = +event.shiftKey * MODIFIER.shift + +!isTyping * MODIFIER.ctrl + +event.altKey * MODIFIER.alt;
  wasm_exports.key_down(into_sapp_keycode(event.code), modifiers, event.repeat);
  if (isLetter && isTyping && !event.repeat) wasm_exports.key_press(event.key.codePointAt(0));
}

/**
 * For what the browser does by itself, and the game must follow.
 * @param {string} code
 * @param {number} modifiers
 */
function press(code, modifiers) {
  wasm_exports.key_down(into_sapp_keycode(code), modifiers, false);
  wasm_exports.key_up(into_sapp_keycode(code), modifiers);
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  event.stopPropagation();
  wasm_exports.mouse_wheel(0, -event.deltaY * (event.deltaMode ? WHEEL_NOTCH / LINES_IN_NOTCH : 1));
}

export function listenToDevices() {
  navigator.keyboard?.getLayoutMap().then((map) => map.forEach((key, code) => printed.set(code, key)), console.warn);
  canvas.onkeydown = keyDown;
  canvas.onkeypress = null;
  canvas.addEventListener("keyup", () => askForFrame(false));
  addEventListener("wheel", wheel, { capture: true, passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault());
  // Only a click may take the pointer. Until then it steers for as long as it is over the page.
  canvas.addEventListener("mousedown", () => wantsPointer && canvas.requestPointerLock()?.catch(console.warn));
  canvas.addEventListener("mousemove", (event) => document.pointerLockElement && send({ Pushed: event.movementX * devicePixelRatio }));
  document.addEventListener("pointerlockchange", () => wantsPointer && !document.pointerLockElement && press("Escape", 0));
  document.addEventListener("fullscreenchange", () => wantsFullscreen && !document.fullscreenElement && press("Enter", MODIFIER.alt));
  canvas.focus();
}

export const devices = {
  layout: () => PLACES.map((code) => [...(printed.get(code) ?? "")][0] ?? null),

  hasTouch: () => coarsePointer.matches,

  /** @param {boolean} on */
  capturePointer(on) {
    wantsPointer = on;
    if (!on && document.pointerLockElement) document.exitPointerLock();
  },

  /** @param {boolean} on */
  setFullscreen(on) {
    wantsFullscreen = on;
    (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(console.warn);
  },

  pads: () =>
    navigator.getGamepads().flatMap((pad) => {
      const down = pad?.buttons.slice(0, 16).reduce((bits, button, bit) => bits | (+button.pressed << bit), 0);
      return pad ? [[pad.index, down, pad.axes[0] ?? 0, pad.axes[1] ?? 0]] : [];
    }),

  /** @param {[number, number[]]} request */
  rumble([pad, [heavy, light, duration]]) {
    const effect = { strongMagnitude: heavy / 0xffff, weakMagnitude: light / 0xffff, duration };
    navigator.getGamepads()[pad]?.vibrationActuator?.playEffect("dual-rumble", effect).catch(console.warn);
  },
};
