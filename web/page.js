// What the other scripts share.

const IDLE_FRAME_MS = 100;
let idleTimer = 0;

/**
 * As `PageEvent` in `src/platform/window/browser.rs`.
 * @typedef {{ Pasted: string } | { Entered: string } | { Opened: string } | { Pushed: number }} PageEvent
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
