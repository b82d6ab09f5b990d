// Files, in local storage. Each is one item, so it is replaced whole or not at all, and at once.

const PREFIX = "carom:";
/** The files that the player has opened, which are not stored. @type {Map<string, string>} */
const opened = new Map();
/** Unknown until the browser has been asked, and false until it has answered. @type {boolean | undefined} */
let isPersistenceRefused;

const now = () => Date.now() * 1000;

/** Storage that is refused reads as empty, and fails only when it is written to. */
export function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/**
 * Its time in microseconds and its bytes in base 64, if it is a file.
 * @param {string} path
 */
function file(path) {
  return (opened.get(path) ?? storage()?.getItem(PREFIX + path))?.split(" ");
}

/** @param {string} folder */
function filesUnder(folder) {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(`${PREFIX}${folder}/`));
  return keys.map((key) => key.slice(PREFIX.length));
}

/** @returns {never} */
function missing() {
  throw new DOMException("no such file", "NotFoundError");
}

/**
 * Returns a path at which the game can read it, until the next one is opened.
 * @param {string} name
 * @param {string} base64
 */
export function lend(name, base64) {
  opened.clear();
  opened.set(name, `${now()} ${base64}`);
  return name;
}

/** Asks the browser not to delete the storage. Some browsers ask the player, so it waits until there is something to keep. */
export async function requestPersistence() {
  if (isPersistenceRefused !== undefined || !Object.keys(storage() ?? {}).some(isFileKey)) return;
  isPersistenceRefused = false;
  // Over plain http there is no way to ask.
  isPersistenceRefused = !(await navigator.storage?.persist?.().catch(() => false));
}

/** @param {string} key */
export function isFileKey(key) {
  return key.startsWith(PREFIX);
}

export const files = {
  now,

  isPersistenceRefused: () => isPersistenceRefused ?? false,

  /** A folder has no size. @param {string} path */
  info(path) {
    const [modified, base64] = file(path) ?? [];
    if (base64 === undefined) return filesUnder(path).length > 0 ? [null, 0] : missing();
    return [Math.floor((base64.replaceAll("=", "").length * 3) / 4), Number(modified) || 0];
  },

  /** @param {string} path */
  read: (path) => file(path)?.[1] ?? missing(),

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
    for (const path of file(from) ? [from] : filesUnder(from)) {
      const item = localStorage.getItem(PREFIX + path) ?? missing();
      // Removing it first means that a file never needs room twice, so a write that fitted can be renamed.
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
