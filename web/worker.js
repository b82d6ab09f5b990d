// A service worker that caches the game's files, so that it runs offline. `scripts/package.py` fills in VERSION and FILES.

const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `carom ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

// A new version takes over only once every tab of the old one is closed, so their files never mix.
worker.addEventListener("activate", (event) => {
  const isStale = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const deleteStale = (/** @type {string[]} */ names) => Promise.all(names.filter(isStale).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(deleteStale));
});

worker.addEventListener("fetch", (event) => {
  const cached = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
