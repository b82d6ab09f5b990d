// What the other scripts share.

import { MESSAGES, TRANSLATIONS } from "./build.js";

const IDLE_FRAME_MS = 100;
let idleTimer = 0;

/**
 * As `PageEvent` in `src/platform/window/browser.rs`.
 * @typedef {{ KeyDown: { code: string, ctrl: boolean, shift: boolean, alt: boolean, repeat: boolean } }
 *   | { KeyUp: string } | { Typed: string } | { Pasted: string } | { Copied: { notice: string | null, worked: boolean } }
 *   | { Entered: string } | { Opened: string } | { Pushed: number } | "StorageChanged"} PageEvent
 * @type {PageEvent[]}
 */
export const events = [];

/** @param {PageEvent} event */
export function send(event) {
  events.push(event);
  askForFrame(false);
}

/**
 * Even an idle game looks at its pads now and then.
 * @param {boolean} isIdle
 */
export function askForFrame(isIdle) {
  clearTimeout(idleTimer);
  if (isIdle) idleTimer = setTimeout(askForFrame, IDLE_FRAME_MS, false);
  else importObject.env.sapp_schedule_update();
}

/** @param {string} language */
export function catalogue(language) {
  return Object.fromEntries(TRANSLATIONS[language]?.map((text, index) => [MESSAGES[index], text]) ?? []);
}

/**
 * In the language of the page, which is the browser's until the game has said its own.
 * @param {string} message
 */
export function tr(message) {
  return catalogue(document.documentElement.lang)[message] ?? message;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}
