// All that the game can ask of the page, by name.

import { MESSAGES, TRANSLATIONS } from "./build.js";
import { devices, listenToDevices } from "./devices.js";
import { askForFrame, element, events, send } from "./page.js";
import { followSwitch, speaker } from "./speaker.js";
import { files, lend, lookAtLocks } from "./storage.js";

/** Past the limit of every format, so the rest of a larger file need not be read to refuse it. */
const MOST_BYTES = 65 << 20;
/** The game takes one event in a frame. */
const FRAMES_TO_PUT_AWAY = 3;
const chooser = element("file", HTMLInputElement);
let pasted = "";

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
  send({ Pasted: location.hash.slice(1).replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))) });
  history.replaceState(null, "", location.pathname + location.search);
}

/** A hidden page gets no more frames, and may be closed with no further word. */
function putAway() {
  wasm_exports.focus(false);
  for (let frame = 0; frame < FRAMES_TO_PUT_AWAY; frame++) wasm_exports.frame();
}

function comeBack() {
  wasm_exports.focus(true);
  askForFrame(false);
  lookAtLocks();
}

/**
 * After the frame, since the page stands still while it asks.
 * @param {string} heading
 * @param {string} text
 * @param {(answer: string) => void} take
 */
function ask(heading, text, take) {
  setTimeout(() => {
    const answer = prompt(heading, text);
    if (answer !== null) take(answer);
  });
}

/** @param {string} language */
export function catalogue(language) {
  return Object.fromEntries(TRANSLATIONS[language]?.map((text, index) => [MESSAGES[index], text]) ?? []);
}

export function listen() {
  listenToDevices();
  addEventListener("paste", (event) => (pasted = event.clipboardData?.getData("text") ?? ""), true);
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
  addEventListener("focus", comeBack);
  addEventListener("storage", lookAtLocks);
  document.addEventListener("visibilitychange", () => (document.hidden ? putAway() : comeBack()));
  for (const type of ["keydown", "mousedown", "touchend", "visibilitychange"]) document.addEventListener(type, followSwitch);
  openLink();
}

/** @type {Record<string, (argument: any) => unknown>} */
export const host = {
  ...devices,
  ...files,
  ...speaker,
  askForFrame,
  catalogue,
  normalize: (/** @type {string[]} */ [text, form]) => text.normalize(form),
  events: () => events.splice(0),
  complain: (/** @type {string} */ message) => console.warn(message),
  locales: () => navigator.languages,
  randomBytes: (/** @type {number} */ count) => [...crypto.getRandomValues(new Uint8Array(count))],
  renderer: () => gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  pasted: () => pasted,
  edit: (/** @type {string} */ text) => ask("", text, (Entered) => send({ Entered })),
  askToPaste: (/** @type {string} */ heading) => ask(heading, "", (Pasted) => send({ Pasted })),
  chooseFile: () => chooser.click(),

  /** A code is copied as a link, which opens in a browser and also when pasted. @param {string} text */
  copy(text) {
    const linked = text.replace(/^carom\d\S+$/im, (code) => `${location.origin}${location.pathname}#${code}`);
    const byHand = () => text.trim() && ask("", linked, () => {});
    if (navigator.clipboard) navigator.clipboard.writeText(linked).catch(byHand);
    else byHand();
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
