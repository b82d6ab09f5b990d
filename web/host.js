// All that the game can ask of the page, by name.

import { clipboard, listenToClipboard } from "./clipboard.js";
import { devices, followPixelDensity, listenToDevices } from "./devices.js";
import { keyboard, listenToKeyboard } from "./keyboard.js";
import { locks, watchLocks } from "./locks.js";
import { askForFrame, catalogue, element, events, send } from "./page.js";
import { followSwitch, speaker } from "./speaker.js";
import { files, isFileKey, lend, requestPersistence } from "./storage.js";

/** Past the limit of every format, so the rest of a larger file need not be read to refuse it. */
const MOST_BYTES = 65 << 20;
/** The game takes one event in a frame. */
const FRAMES_TO_PUT_AWAY = 3;
const chooser = element("file", HTMLInputElement);
export let isStopped = false;

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => send({ Opened: lend(file.name, String(reader.result).split("base64,")[1] ?? "") });
  reader.readAsDataURL(file.slice(0, MOST_BYTES));
}

/** It is taken off the address, so that a reload does not open it again. */
function openLink() {
  if (location.hash.length <= 1) return;
  send({ Pasted: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname + location.search);
}

/** A hidden page gets no more frames, and may be closed with no further word. */
export function putAway() {
  wasm_exports.focus(false);
  for (let frame = 0; frame < FRAMES_TO_PUT_AWAY && !isStopped; frame++) wasm_exports.frame();
}

/** @param {boolean} hasFocus */
function setFocus(hasFocus) {
  wasm_exports.focus(hasFocus);
  askForFrame(false);
}

/** Runs no more frames, whatever happens later. */
export function stop() {
  isStopped = true;
  cancelAnimationFrame(animation_frame_timeout);
  speaker.switchSpeaker(false);
  devices.capturePointer(false);
}

/**
 * `prompt` is the one way to bring up every phone's keyboard. It runs after the frame, since it blocks the page.
 * @param {string} text
 */
function edit(text) {
  setTimeout(() => {
    const answer = prompt("", text);
    if (answer !== null) send({ Entered: answer });
  });
}

/** @param {StorageEvent} event */
function storageChanged({ key }) {
  watchLocks();
  // There is no key if everything was cleared. A hidden tab takes no events, and needs only one when it is shown.
  const areFilesChanged = key === null || isFileKey(key);
  if (areFilesChanged && !events.includes("StorageChanged")) send("StorageChanged");
}

export function listen() {
  listenToClipboard();
  listenToDevices();
  listenToKeyboard();
  window.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  };
  chooser.onchange = () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  };
  addEventListener("hashchange", openLink);
  addEventListener("resize", () => askForFrame(false));
  addEventListener("pagehide", putAway);
  addEventListener("focus", () => setFocus(true));
  // Tab and the dialog take the keyboard from the canvas, while the window keeps the focus.
  canvas.addEventListener("focus", () => setFocus(true));
  canvas.addEventListener("blur", () => setFocus(false));
  addEventListener("storage", storageChanged);
  document.addEventListener("visibilitychange", () => (document.hidden ? putAway() : setFocus(true)));
  for (const type of ["keydown", "mousedown", "touchend", "visibilitychange"]) document.addEventListener(type, followSwitch);
  openLink();
  requestPersistence();
}

/** @type {Record<string, (argument: any) => unknown>} */
export const host = {
  ...clipboard,
  ...devices,
  ...files,
  ...keyboard,
  ...locks,
  ...speaker,
  askForFrame,
  catalogue,
  normalize: (/** @type {string[]} */ [text, form]) => text.normalize(form),
  complain: (/** @type {string} */ message) => console.warn(message),
  locales: () => navigator.languages,
  randomBytes: (/** @type {number} */ count) => [...crypto.getRandomValues(new Uint8Array(count))],
  renderer: () => gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  utcOffset: (/** @type {number} */ seconds) => Math.round(-60 * new Date(seconds * 1000).getTimezoneOffset()),
  edit,
  chooseFile: () => chooser.click(),

  /** The game calls this at the start of each frame. */
  events() {
    followPixelDensity();
    return events.splice(0);
  },

  /** @param {[string, string]} file */
  download([name, base64]) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    link.download = name;
    link.click();
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
  },

  /** @param {[string, [string, number, number, number, number][]]} screen */
  describe([language, lines]) {
    document.documentElement.lang = language;
    const elements = lines.map(([text, ...place]) => {
      const line = document.createElement("div");
      const [left, top, width, height] = place.map((pixels) => `${pixels / devicePixelRatio}px`);
      Object.assign(line.style, { left, top, width, height });
      line.textContent = text;
      return line;
    });
    element("words", HTMLElement).replaceChildren(...elements);
  },
};
