// Locks between tabs. `navigator.locks` does not exist over plain http, so they are built on two things that do.
//
// A lock is an item of local storage, which every tab can read at once. It names an empty IndexedDB database that its
// owner keeps open. Other tabs ask to delete that database, and the browser makes them wait until the owner has
// closed it, or has itself been closed or has crashed. So no lock outlives its tab, and a slow tab never loses one.

import { storage } from "./storage.js";

const PREFIX = "carom-lock:";
/** This tab's locks by path, each with the function that releases it. @type {Map<string, () => void>} */
const held = new Map();
/** The databases that this tab is waiting to delete. @type {Set<string>} */
const watched = new Set();

/**
 * Removes a lock, unless another tab has taken it since.
 * @param {string} key
 * @param {string} database
 */
function remove(key, database) {
  if (storage()?.getItem(key) === database) localStorage.removeItem(key);
}

/**
 * Shows a lock to other tabs, unless it has been released already.
 * @param {string} path
 * @param {() => void} claim The function that `held` had for it when it was taken.
 */
function publish(path, claim) {
  if (held.get(path) !== claim || !storage()) return;
  const database = PREFIX + crypto.getRandomValues(new Uint32Array(4)).join("-");
  const request = indexedDB.open(database);
  request.onsuccess = () => {
    const release = () => {
      remove(PREFIX + path, database);
      request.result.close();
      indexedDB.deleteDatabase(database);
    };
    if (held.get(path) !== claim) return release();
    held.set(path, release);
    try {
      localStorage.setItem(PREFIX + path, database);
    } catch (error) {
      // The storage is full, which the game reports when it next writes.
      console.warn(error);
    }
  };
}

/** Has the lock of every other tab removed as soon as that tab has gone. */
export function watchLocks() {
  for (const [key, database] of Object.entries(storage() ?? {})) {
    if (!key.startsWith(PREFIX) || held.has(key.slice(PREFIX.length)) || watched.has(database)) continue;
    watched.add(database);
    indexedDB.deleteDatabase(database).onsuccess = () => {
      watched.delete(database);
      remove(key, database);
    };
  }
}

export const locks = {
  /** @param {string} path */
  lock(path) {
    if (held.has(path) || storage()?.getItem(PREFIX + path)) return false;
    const claim = () => {};
    held.set(path, claim);
    // Most locks are released within the frame, and other tabs need not hear of those.
    queueMicrotask(() => publish(path, claim));
    return true;
  },

  /** @param {string} path */
  unlock(path) {
    held.get(path)?.();
    held.delete(path);
  },
};
