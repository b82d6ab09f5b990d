// Helpers that the other scripts share: the event queue, frame scheduling and translation.

import { MESSAGES, TRANSLATIONS } from "./build.js";

const IDLE_FRAME_MS = 100;
let idleTimer = 0;

/**
 * The events that the game has not read yet. The type matches `PageEvent` in `crates/platform/src/window/browser.rs`.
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
 * Schedules a frame. An idle game still gets one after a delay, so that it can poll the gamepads.
 * @param {boolean} isIdle
 */
export function askForFrame(isIdle) {
  clearTimeout(idleTimer);
  if (isIdle) idleTimer = setTimeout(askForFrame, IDLE_FRAME_MS, false);
  else importObject.env.sapp_schedule_update();
}

/**
 * Returns an object that maps each English message to its translation.
 * @param {string} language
 */
export function catalogue(language) {
  const translations = TRANSLATIONS[language] ?? [];
  return Object.fromEntries(translations.map((text, index) => [MESSAGES[index], text]));
}

/**
 * Translates a message into the page's language, which is the browser's language until the game sets its own.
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
