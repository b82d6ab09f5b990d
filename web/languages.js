// The translations. A language is downloaded only when it is needed, and is then kept for playing offline.

import { LANGUAGES } from "./build.js";
import { askForFrame } from "./page.js";

const CACHE = "carom languages";
/**
 * The catalogues by language. Each maps the English messages to their translations, and is null while it downloads.
 * @type {Map<string, Record<string, string> | null>}
 */
const catalogues = new Map();

/** @param {string} file */
async function fetchWithCacheFallback(file) {
  // Plain HTTP has no caches, and a browser that blocks storage refuses to open one.
  const cache = await globalThis.caches?.open(CACHE).catch(console.warn);
  const response = await fetch(file).catch(console.warn);
  if (!response?.ok) return cache?.match(file);
  await cache?.put(file, response.clone()).catch(console.warn);
  return response;
}

/**
 * Downloads a language's catalogue. If that fails, the game stays in English.
 * @param {string} language
 */
export async function loadCatalogue(language) {
  catalogues.set(language, null);
  const response = LANGUAGES.includes(language) ? await fetchWithCacheFallback(`${language}.json`) : undefined;
  catalogues.set(language, (await response?.json().catch(console.warn)) ?? {});
}

/**
 * Returns a language's catalogue, or null until it has been downloaded.
 * @param {string} language
 */
export function catalogue(language) {
  if (!catalogues.has(language)) loadCatalogue(language).then(() => askForFrame(false));
  return catalogues.get(language) ?? null;
}

/**
 * Translates a message into the page's language, which is the browser's language until the game sets its own.
 * @param {string} message
 */
export function tr(message) {
  return catalogues.get(document.documentElement.lang)?.[message] ?? message;
}
