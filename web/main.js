// Loads the game, and says why if it cannot run.

import { PROGRAM_BYTES, TRANSLATIONS } from "./build.js";
import { host, isStopped, listen, putAway, stop } from "./host.js";
import { watchLocks } from "./locks.js";
import { element, tr } from "./page.js";

const progress = element("progress", HTMLProgressElement);

/** @param {string} message */
function fail(message) {
  element("cover", HTMLElement).hidden = false;
  element("message", HTMLElement).textContent = message;
  progress.hidden = true;
}

/** Returns the program, once all of it is here. */
async function download() {
  const response = await fetch("carom.wasm");
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const parts = [];
  progress.max = PROGRAM_BYTES;
  for (const reader = response.body.getReader(); ; ) {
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
 * The other end of `src/platform/browser.rs`.
 * @param {{ env: Record<string, Function> }} imports
 */
function connect({ env }) {
  let answer = new Uint8Array();
  env.carom_uptime = () => performance.now();
  env.carom_call = (/** @type {number} */ at, /** @type {number} */ length) => {
    const [name, argument] = JSON.parse(new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, at, length)));
    let result;
    try {
      result = { Ok: host[name](argument) ?? null };
    } catch (error) {
      result = { Err: error instanceof Error ? error.name : "Error" };
    }
    answer = new TextEncoder().encode(JSON.stringify(result, withoutHalfLetters));
    return answer.length;
  };
  env.carom_take_answer = (/** @type {number} */ at) => new Uint8Array(wasm_memory.buffer).set(answer, at);
  // macroquad lets go of the pointer in every frame, which throws where there is no pointer lock.
  env.sapp_set_cursor_grab = () => {};
  const scheduleFrame = env.sapp_schedule_update;
  env.sapp_schedule_update = () => isStopped || scheduleFrame();
}

/**
 * Rust would refuse a whole answer for one lone surrogate.
 * @param {string} _key
 * @param {unknown} value
 */
function withoutHalfLetters(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

function showStopped() {
  stop();
  fail(tr("Carom has stopped. Reload the page to go on from your last save."));
}

function start() {
  listen();
  element("cover", HTMLElement).hidden = true;
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && showStopped());
  canvas.addEventListener("webglcontextlost", () => {
    putAway();
    showStopped();
  });
}

/** @param {Blob} program */
async function run(program) {
  // miniquad's loader would fail with no word. A locked-down browser has no WebAssembly at all.
  if (!globalThis.WebAssembly?.validate(await program.arrayBuffer())) {
    return fail(tr("Carom needs WebAssembly with SIMD, which this browser does not offer. Update the browser, or try another."));
  }
  // Once miniquad has set its own handlers, so that ours can replace them.
  miniquad_add_plugin({ name: "carom", version: 1, register_plugin: connect, on_init: () => queueMicrotask(start) });
  load(URL.createObjectURL(program));
  navigator.serviceWorker?.register("worker.js").catch(console.warn);
}

const [language] = navigator.language.split("-");
if (language in TRANSLATIONS) document.documentElement.lang = language;

if (!document.createElement("canvas").getContext("webgl")) {
  fail(tr("Carom needs WebGL, which this browser does not offer. Turn on hardware acceleration, or try another browser."));
} else {
  try {
    watchLocks();
    await run(await download());
  } catch {
    fail(tr("Carom could not be loaded. Check the connection, and reload the page."));
  }
}
