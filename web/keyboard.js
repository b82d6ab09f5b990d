// Sends key events to the game. Keys that the game is not using keep their normal meaning in the browser.

import { send } from "./page.js";

/** These keys do something in a browser even with no modifier. All others belong to the game. */
const BROWSER_KEYS = /^(Tab|F\d+|Browser\w+|Audio\w+|Media\w+)$/;

/** The character printed on each key, by key code, as far as it is known. @type {Map<string, string>} */
const keyLabels = new Map();
/** The keys that the game is using now. `crates/platform/src/window/browser.rs` defines their names. */
let reservedKeys = new Set();

/**
 * Returns whether Ctrl or Command is held. Windows reports AltGr as Ctrl with Alt, which does not count.
 * @param {KeyboardEvent} event
 */
function hasCtrl(event) {
  return (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/** @param {KeyboardEvent} event */
function isUsedByGame(event) {
  /** Returns whether the game uses both this key and the modifier. A player who has bound Ctrl or Alt may hold both at once. */
  const isBoundWith = (/** @type {string} */ modifier) =>
    reservedKeys.has(event.code) && (reservedKeys.has(`${modifier}Left`) || reservedKeys.has(`${modifier}Right`));

  if (reservedKeys.has("Any")) return true;
  if (hasCtrl(event)) {
    // On a layout without Latin letters, shortcuts use the key positions of the US layout.
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    return reservedKeys.has(`Ctrl+${letter.toLowerCase()}`) || isBoundWith("Control");
  }
  if (event.altKey) return event.key === "Enter" || isBoundWith("Alt");
  return reservedKeys.has(event.code) || !BROWSER_KEYS.test(event.code);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { code, key, repeat, shiftKey: shift, altKey: alt } = event;
  const ctrl = hasCtrl(event);
  const isCharacter = [...key].length === 1;
  if (isUsedByGame(event)) {
    event.preventDefault();
  } else if (alt && !isCharacter) {
    // Do not send this key to the game: Alt+Left goes back a page, and must not also change a setting. Characters are still sent,
    // because a Mac types some of them with Alt.
    return;
  }

  if (isCharacter && !ctrl && !shift && !alt) keyLabels.set(code, key);
  send({ KeyDown: { code, ctrl, shift, alt, repeat } });
  if (isCharacter && !ctrl && !repeat) send({ Typed: key });
}

export function listenToKeyboard() {
  navigator.keyboard?.getLayoutMap().then((map) => map.forEach((key, code) => keyLabels.set(code, key)), console.warn);
  canvas.onkeydown = onKeyDown;
  canvas.onkeyup = (event) => send({ KeyUp: event.code });
  canvas.onkeypress = null;
  canvas.focus();
}

export const keyboard = {
  layout: () => Object.fromEntries(keyLabels),

  /** @param {string[]} names */
  reserveKeys(names) {
    reservedKeys = new Set(names);
  },
};
