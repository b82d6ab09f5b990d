// Copying and pasting, with a dialog for when the browser does not let the page use the clipboard.

import { tr } from "./languages.js";
import { element, send } from "./page.js";

const dialog = element("dialog", HTMLDialogElement);
const field = element("text", HTMLTextAreaElement);
/** The text of the latest paste event. */
let pasted = "";

/**
 * Shows text in the dialog, and resolves when that closes.
 * @param {string} heading
 * @param {string} text The player can edit it only if it is empty.
 * @param {Record<string, () => unknown>} actions Maps each button's label to its handler. A Cancel button is added.
 * @returns {Promise<boolean>} Whether it was closed by `finish`.
 */
async function showDialog(heading, text, actions) {
  // Wait for the game's frame to return. The dialog takes the focus, and the game cannot handle that event during a frame.
  await Promise.resolve();
  const buttons = Object.entries({ ...actions, [tr("Cancel")]: () => dialog.close() });
  element("heading", HTMLElement).textContent = heading;
  element("buttons", HTMLElement).replaceChildren(
    ...buttons.map(([textContent, onclick]) => Object.assign(document.createElement("button"), { textContent, onclick })),
  );
  field.value = text;
  field.readOnly = text !== "";
  dialog.returnValue = "";
  document.exitPointerLock?.();
  dialog.showModal();
  field.select();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      canvas.focus();
      resolve(dialog.returnValue === "done");
    };
  });
}

function finish() {
  dialog.close("done");
}

/**
 * Shows a dialog from which the player can copy or share the text. Resolves to whether they did.
 * @param {string} text
 */
function copyWithDialog(text) {
  const copy = () => {
    field.select();
    document.execCommand("copy");
  };
  const share = () => navigator.share({ text }).then(finish, console.warn);
  /** @type {Record<string, () => unknown>} */
  const actions = { [tr("Copy it")]: copy };
  if (navigator.canShare?.({ text })) actions[tr("Share")] = share;
  return showDialog(tr("Copy this text, and send it to a friend."), text, actions);
}

/**
 * Returns whether codes are shared as links. Inside an iframe they are not, because players do not visit the frame's own
 * address, and the outer page would not pass a code on to it.
 */
const sharesLinks = () => window.top === window;

/**
 * Turns a share code into a link, which works both in a browser and when pasted into the game.
 * @param {string} text
 */
function codeToLink(text) {
  if (!sharesLinks()) return text;
  return text.replace(/^carom\d\S+$/im, (code) => `${location.origin}${location.pathname}#${code}`);
}

export function listenToClipboard() {
  addEventListener(
    "paste",
    (event) => {
      pasted = event.clipboardData?.getData("text") ?? "";
      // Keep the event from miniquad, which would cancel the paste even in the dialog's text field.
      event.stopPropagation();
    },
    { capture: true },
  );
  // This handles both the dialog's button and Ctrl+C.
  field.addEventListener("copy", (event) => {
    if (!field.readOnly) return;
    event.clipboardData?.setData("text/plain", field.value);
    event.preventDefault();
    finish();
  });
}

export const clipboard = {
  sharesLinks,
  pasted: () => pasted,

  /** @param {string} heading */
  async askToPaste(heading) {
    if (await showDialog(heading, "", { [tr("Open")]: finish })) send({ Pasted: field.value });
  },

  /** @param {[string, string | null]} request The text, and the notice that the game shows if the copy succeeds. */
  async copy([text, notice]) {
    const linked = codeToLink(text);
    let worked = true;
    try {
      await navigator.clipboard.writeText(linked);
    } catch {
      worked = notice !== null && (await copyWithDialog(linked));
    }
    send({ Copied: { notice, worked } });
  },
};
