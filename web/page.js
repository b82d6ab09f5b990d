// Helpers that the other scripts share: the event queue and frame scheduling.

const IDLE_FRAME_MS = 100;
let idleTimer = 0;

/**
 * The events that the game has not read yet. The type matches `PageEvent` in `crates/platform/src/window/browser.rs`.
 * @typedef {{ KeyDown: { code: string, ctrl: boolean, shift: boolean, alt: boolean, repeat: boolean } }
 *   | { KeyUp: string } | { Typed: string } | { Pasted: string } | { Copied: { notice: string | null, worked: boolean } }
 *   | { TextEntered: string } | { Opened: string } | { Pushed: number } | "StorageChanged"} PageEvent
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
 * Sends the game a press and a release of a key.
 * @param {string} code
 */
export function pressKey(code) {
  send({ KeyDown: { code, ctrl: false, shift: false, alt: false, repeat: false } });
  send({ KeyUp: code });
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
