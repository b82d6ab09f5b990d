// The host functions, which the game calls by name, and the page's event listeners.

import { catchBack, listenToBack } from "./back.js";
import { clipboard, listenToClipboard } from "./clipboard.js";
import { checkPixelDensity, devices, listenToDevices } from "./devices.js";
import { keyboard, listenToKeyboard } from "./keyboard.js";
import { catalogue } from "./languages.js";
import { locks, watchLocks } from "./locks.js";
import { askForFrame, element, events, send } from "./page.js";
import { speaker, updateAudioState } from "./speaker.js";
import { addOpenedFile, files, isFileKey, requestPersistence } from "./storage.js";
import { listenToTextField, text, textField } from "./text.js";

/** Larger than the size limit of every file format, so the game can refuse a larger file without reading all of it. */
const MAX_FILE_BYTES = 65 << 20;
/** The game handles one event per frame, so it needs a few frames to pause and save. */
const FRAMES_TO_SAVE = 3;
const fileInput = element("file", HTMLInputElement);
export let isStopped = false;

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => {
    const base64 = String(reader.result).split("base64,")[1] ?? "";
    send({ Opened: addOpenedFile(file.name, base64) });
  };
  reader.readAsDataURL(file.slice(0, MAX_FILE_BYTES));
}

/** Passes a share code in the URL's fragment to the game, and removes it so that a reload does not open it again. */
function openLink() {
  if (location.hash.length <= 1) return;
  send({ Pasted: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname + location.search);
}

/** Makes the game pause and save now. A hidden page gets no more frames, and may be closed without another event. */
export function pauseAndSave() {
  wasm_exports.focus(false);
  for (let frame = 0; frame < FRAMES_TO_SAVE && !isStopped; frame++) wasm_exports.frame();
}

/** @param {boolean} hasFocus */
function setFocus(hasFocus) {
  wasm_exports.focus(hasFocus);
  askForFrame(false);
}

/** Stops the game permanently. */
export function stop() {
  isStopped = true;
  cancelAnimationFrame(animation_frame_timeout);
  speaker.switchSpeaker(false);
  devices.capturePointer(false);
}

/** @param {StorageEvent} event */
function onStorageChanged({ key }) {
  watchLocks();
  // The key is null if all storage was cleared. A hidden tab handles no events, so queue at most one for it.
  const areFilesChanged = key === null || isFileKey(key);
  if (areFilesChanged && !events.includes("StorageChanged")) send("StorageChanged");
}

export function listen() {
  listenToBack();
  listenToClipboard();
  listenToDevices();
  listenToKeyboard();
  listenToTextField();
  window.ondrop = (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  };
  fileInput.onchange = () => {
    openFile(fileInput.files?.[0]);
    fileInput.value = "";
  };
  addEventListener("hashchange", openLink);
  addEventListener("resize", () => askForFrame(false));
  addEventListener("pagehide", pauseAndSave);
  addEventListener("focus", () => setFocus(true));
  // The Tab key and the dialog can take the focus from the canvas while the window keeps it, so watch the canvas too.
  canvas.addEventListener("focus", () => setFocus(true));
  canvas.addEventListener("blur", (event) => setFocus(event.relatedTarget === textField));
  addEventListener("storage", onStorageChanged);
  document.addEventListener("visibilitychange", () => (document.hidden ? pauseAndSave() : setFocus(true)));
  for (const type of ["keydown", "mousedown", "touchend", "visibilitychange"]) {
    document.addEventListener(type, updateAudioState);
  }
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
  ...text,
  askForFrame,
  catalogue,
  catchBack,
  printError: (/** @type {string} */ message) => console.warn(message),
  locales: () => navigator.languages,
  randomBytes: (/** @type {number} */ count) => [...crypto.getRandomValues(new Uint8Array(count))],
  renderer: () => gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  utcOffset: (/** @type {number} */ seconds) => Math.round(-60 * new Date(seconds * 1000).getTimezoneOffset()),
  chooseFile: () => fileInput.click(),

  /** The game calls this at the start of each frame. */
  events() {
    checkPixelDensity();
    return events.splice(0);
  },

  /** @param {[string, string]} file */
  download([name, base64]) {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = name;
    link.click();
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
  },

  /**
   * Copies the text on the canvas into elements of the page, for screen readers.
   * @param {[string, [string, number, number, number, number][]]} screen The language, and each line with its rectangle.
   */
  describe([language, lines]) {
    document.documentElement.lang = language;
    const elements = lines.map(([text, ...rectangle]) => {
      const line = document.createElement("div");
      const [left, top, width, height] = rectangle.map((pixels) => `${pixels / devicePixelRatio}px`);
      Object.assign(line.style, { left, top, width, height });
      line.textContent = text;
      return line;
    });
    element("words", HTMLElement).replaceChildren(...elements);
  },
};
