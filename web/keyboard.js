// The keyboard. The game gets its keys from here, and the browser keeps those that the game is not using.

import { send } from "./page.js";

/** These keys do something in a browser even with no modifier. All others belong to the game. */
const BROWSER_KEYS = /^(Tab|F\d+|Browser\w+|Audio\w+|Media\w+)$/;

/** What is printed on each key, as far as it is known. @type {Map<string, string>} */
const printed = new Map();
/** The keys that the game is using now, as `name_of` in `src/platform/window/browser.rs` names them. */
let reserved = new Set();

/**
 * Ctrl or Command. Windows reports AltGr as Ctrl with Alt, which does not count.
 * @param {KeyboardEvent} event
 */
function hasCtrl(event) {
  return (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/** @param {KeyboardEvent} event */
function isUsedByGame(event) {
  /** A player who has bound Ctrl or Alt holds it down while pressing their other keys. */
  const isBoundWith = (/** @type {string} */ modifier) =>
    reserved.has(event.code) && (reserved.has(`${modifier}Left`) || reserved.has(`${modifier}Right`));

  if (reserved.has("Any")) return true;
  if (hasCtrl(event)) {
    // A layout with no Latin letters has its shortcuts where the American one does.
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    return reserved.has(`Ctrl+${letter.toLowerCase()}`) || isBoundWith("Control");
  }
  if (event.altKey) return event.key === "Enter" || isBoundWith("Alt");
  return reserved.has(event.code) || !BROWSER_KEYS.test(event.code);
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const { code, key, repeat, shiftKey: shift, altKey: alt } = event;
  const ctrl = hasCtrl(event);
  const isCharacter = [...key].length === 1;
  if (isUsedByGame(event)) event.preventDefault();
  // Alt+Left goes back a page, and must not change a setting on the way. On a Mac, Alt types characters.
  else if (alt && !isCharacter) return;

  if (isCharacter && !ctrl && !shift && !alt) printed.set(code, key);
  send({ KeyDown: { code, ctrl, shift, alt, repeat } });
  if (isCharacter && !ctrl && !repeat) send({ Typed: key });
}

export function listenToKeyboard() {
  navigator.keyboard?.getLayoutMap().then((map) => map.forEach((key, code) => printed.set(code, key)), console.warn);
  canvas.onkeydown = keyDown;
  canvas.onkeyup = (event) => send({ KeyUp: event.code });
  canvas.onkeypress = null;
  canvas.focus();
}

export const keyboard = {
  layout: () => Object.fromEntries(printed),

  /** @param {string[]} names */
  reserveKeys(names) {
    reserved = new Set(names);
  },
};
