// Locks shared between tabs. `navigator.locks` is not available over plain HTTP, so these use local storage and IndexedDB.
//
// A lock is an item in local storage, which every tab can read synchronously. The item holds the name of an empty IndexedDB
// database that the lock's owner keeps open. Other tabs ask to delete that database, and the browser makes them wait until
// the owner closes it, or the owner's tab closes or crashes. So no lock outlives its tab, and a slow tab never loses a lock.

import { storage } from "./storage.js";

const PREFIX = "carom-lock:";
/** The locks that this tab holds, by path, each with the function that releases it. @type {Map<string, () => void>} */
const held = new Map();
/** The databases that this tab is waiting to delete. @type {Set<string>} */
const watched = new Set();

/**
 * Removes a lock, unless another tab has taken it since.
 * @param {string} key
 * @param {string} database
 */
function removeLock(key, database) {
  if (storage()?.getItem(key) === database) localStorage.removeItem(key);
}

/**
 * Makes a lock visible to other tabs, unless it has already been released.
 * @param {string} path
 * @param {() => void} token The placeholder stored in `held` when the lock was taken. It identifies that use of the lock.
 */
function publish(path, token) {
  if (held.get(path) !== token || !storage()) return;
  const database = PREFIX + crypto.getRandomValues(new Uint32Array(4)).join("-");
  const request = indexedDB.open(database);
  request.onsuccess = () => {
    const release = () => {
      removeLock(PREFIX + path, database);
      request.result.close();
      indexedDB.deleteDatabase(database);
    };
    if (held.get(path) !== token) return release();
    held.set(path, release);
    try {
      localStorage.setItem(PREFIX + path, database);
    } catch (error) {
      // The storage is full, which the game reports when it next writes.
      console.warn(error);
    }
  };
}

/** Watches the locks of other tabs, and removes each one as soon as its tab has closed or crashed. */
export function watchLocks() {
  for (const [key, database] of Object.entries(storage() ?? {})) {
    const belongsToOtherTab = key.startsWith(PREFIX) && !held.has(key.slice(PREFIX.length));
    if (!belongsToOtherTab || watched.has(database)) continue;
    watched.add(database);
    indexedDB.deleteDatabase(database).onsuccess = () => {
      watched.delete(database);
      removeLock(key, database);
    };
  }
}

export const locks = {
  /**
   * Takes the lock if it is free, and returns whether it was.
   * @param {string} path
   */
  lock(path) {
    if (held.has(path) || storage()?.getItem(PREFIX + path)) return false;
    const token = () => {};
    held.set(path, token);
    // Publish after the frame. Most locks are released before then, and other tabs do not need to see those.
    queueMicrotask(() => publish(path, token));
    return true;
  },

  /** @param {string} path */
  unlock(path) {
    held.get(path)?.();
    held.delete(path);
  },
};
