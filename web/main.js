// Loads the game, and shows the reason if it cannot run.

import { LANGUAGES, PROGRAM_BYTES } from "./build.js";
import { host, isStopped, listen, pauseAndSave, stop } from "./host.js";
import { loadCatalogue, tr } from "./languages.js";
import { watchLocks } from "./locks.js";
import { element } from "./page.js";

const progress = element("progress", HTMLProgressElement);

/** @param {string} message */
function showError(message) {
  element("cover", HTMLElement).hidden = false;
  element("message", HTMLElement).textContent = message;
  progress.hidden = true;
}

/** Downloads the WebAssembly program while updating the progress bar, and returns it. */
async function download() {
  const response = await fetch("carom.wasm");
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const parts = [];
  progress.max = PROGRAM_BYTES;
  const reader = response.body.getReader();
  while (true) {
    const { value } = await reader.read();
    if (!value) break;
    parts.push(value);
    progress.value += value.length;
  }
  const program = new Blob(parts, { type: "application/wasm" });
  if (program.size !== PROGRAM_BYTES) throw new Error("the download is incomplete");
  return program;
}

/**
 * Adds the functions that `crates/platform/src/browser.rs` imports, and overrides two of miniquad's.
 * @param {{ env: Record<string, Function> }} imports
 */
function addImports({ env }) {
  let resultBytes = new Uint8Array();
  env.carom_uptime = () => performance.now();
  env.carom_call = (/** @type {number} */ address, /** @type {number} */ length) => {
    const request = new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, address, length));
    const [name, argument] = JSON.parse(request);
    let result;
    try {
      result = { Ok: host[name](argument) ?? null };
    } catch (error) {
      result = { Err: error instanceof Error ? error.name : "Error" };
    }
    resultBytes = new TextEncoder().encode(JSON.stringify(result, replaceLoneSurrogates));
    return resultBytes.length;
  };
  env.carom_take_response = (/** @type {number} */ address) => new Uint8Array(wasm_memory.buffer).set(resultBytes, address);
  // macroquad releases the pointer on every frame, which throws in browsers that have no pointer lock.
  env.sapp_set_cursor_grab = () => {};
  const scheduleFrame = env.sapp_schedule_update;
  env.sapp_schedule_update = () => isStopped || scheduleFrame();
}

/**
 * A JSON replacer that substitutes U+FFFD for lone surrogates. Rust would reject the whole result because of one.
 * @param {string} _key
 * @param {unknown} value
 */
function replaceLoneSurrogates(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

function showStopped() {
  stop();
  showError(tr("Carom has stopped. Reload the page to go on from your last save."));
}

function start() {
  listen();
  element("cover", HTMLElement).hidden = true;
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) showStopped();
  });
  canvas.addEventListener("webglcontextlost", () => {
    pauseAndSave();
    showStopped();
  });
}

/** @param {Blob} program */
async function run(program) {
  // Validate first, because miniquad's loader would fail silently. A locked-down browser has no WebAssembly at all.
  if (!globalThis.WebAssembly?.validate(await program.arrayBuffer())) {
    return showError(tr("Carom needs WebAssembly with SIMD, which this browser does not offer. Update the browser, or try another."));
  }
  // Start after miniquad has set its own event handlers, so that ours can replace them.
  miniquad_add_plugin({ name: "carom", version: 1, register_plugin: addImports, on_init: () => queueMicrotask(start) });
  load(URL.createObjectURL(program));
  navigator.serviceWorker?.register("worker.js").catch(console.warn);
}

const [language] = navigator.language.split("-");
if (LANGUAGES.includes(language)) document.documentElement.lang = language;
await loadCatalogue(document.documentElement.lang);

if (!document.createElement("canvas").getContext("webgl")) {
  showError(tr("Carom needs WebGL, which this browser does not offer. Turn on hardware acceleration, or try another browser."));
} else {
  try {
    watchLocks();
    await run(await download());
  } catch {
    showError(tr("Carom could not be loaded. Check the connection, and reload the page."));
  }
}
