// A file system in local storage. Each file is one item, so a write is atomic and synchronous.

const PREFIX = "carom:";
/** Files that the player has opened from their device. These are kept in memory only. @type {Map<string, string>} */
const openedFiles = new Map();
/**
 * Whether the browser has refused to make the storage persistent. It is undefined until the browser has been asked, and false
 * while the answer is pending.
 * @type {boolean | undefined}
 */
let isPersistenceRefused;

/** Returns the time in microseconds since the Unix epoch. */
const now = () => Date.now() * 1000;

/** Returns local storage, or null if the browser blocks it. Blocked storage reads as empty, and only writes fail. */
export function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/**
 * Returns a file's modification time in microseconds and its bytes in Base64, or undefined if there is no such file.
 * @param {string} path
 */
function readEntry(path) {
  return (openedFiles.get(path) ?? storage()?.getItem(PREFIX + path))?.split(" ");
}

/** @param {string} folder */
function filesUnder(folder) {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(`${PREFIX}${folder}/`));
  return keys.map((key) => key.slice(PREFIX.length));
}

/** @returns {never} */
function throwNotFound() {
  throw new DOMException("no such file", "NotFoundError");
}

/**
 * Keeps a file that the player has opened, until the next one is opened. Returns the path at which the game can read it.
 * @param {string} name
 * @param {string} base64
 */
export function addOpenedFile(name, base64) {
  openedFiles.clear();
  openedFiles.set(name, `${now()} ${base64}`);
  return name;
}

/** Asks the browser not to delete the storage. Some browsers prompt the player, so this waits until there is a file to keep. */
export async function requestPersistence() {
  if (isPersistenceRefused !== undefined || !Object.keys(storage() ?? {}).some(isFileKey)) return;
  isPersistenceRefused = false;
  // `navigator.storage` does not exist over plain HTTP, which counts as a refusal.
  isPersistenceRefused = !(await navigator.storage?.persist?.().catch(() => false));
}

/** @param {string} key */
export function isFileKey(key) {
  return key.startsWith(PREFIX);
}

export const files = {
  now,

  isPersistenceRefused: () => isPersistenceRefused ?? false,

  /**
   * Returns the size in bytes and the modification time. A folder's size is null.
   * @param {string} path
   */
  info(path) {
    const [modified, base64] = readEntry(path) ?? [];
    if (base64 === undefined) return filesUnder(path).length > 0 ? [null, 0] : throwNotFound();
    const size = Math.floor((base64.replaceAll("=", "").length * 3) / 4);
    return [size, Number(modified) || 0];
  },

  /** @param {string} path */
  read: (path) => readEntry(path)?.[1] ?? throwNotFound(),

  /** @param {string} folder */
  list(folder) {
    const names = filesUnder(folder).map((path) => path.slice(folder.length + 1).split("/")[0]);
    return [...new Set(names)].map((name) => `${folder}/${name}`);
  },

  /** @param {[string, string]} file */
  write([path, base64]) {
    localStorage.setItem(PREFIX + path, `${now()} ${base64}`);
    requestPersistence();
  },

  /** @param {[string, string]} paths */
  rename([from, to]) {
    for (const path of readEntry(from) ? [from] : filesUnder(from)) {
      const item = localStorage.getItem(PREFIX + path) ?? throwNotFound();
      // Remove the old item first, so that renaming needs no extra space and works even when the storage is nearly full.
      localStorage.removeItem(PREFIX + path);
      try {
        localStorage.setItem(PREFIX + to + path.slice(from.length), item);
      } catch (error) {
        localStorage.setItem(PREFIX + path, item);
        throw error;
      }
    }
  },

  /** @param {string} path */
  remove: (path) => storage()?.removeItem(PREFIX + path),
};
