// Copying and pasting, with a dialog for when the browser does not let the page use the clipboard.

import { element, send, tr } from "./page.js";

const dialog = element("dialog", HTMLDialogElement);
const field = element("text", HTMLTextAreaElement);
let pasted = "";

/**
 * Shows text in the dialog, and resolves when that closes.
 * @param {string} heading
 * @param {string} text The player can edit it only if it is empty.
 * @param {Record<string, () => unknown>} actions By the labels of their buttons. Cancel is added.
 * @returns {Promise<boolean>} Whether it was closed by `finish`.
 */
async function showDialog(heading, text, actions) {
  // The dialog takes the focus, and the game cannot be told of that until its frame has returned.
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
 * Returns whether the player copied or shared the text.
 * @param {string} text
 */
function copyByHand(text) {
  const copy = () => {
    field.select();
    document.execCommand("copy");
  };
  const share = () => navigator.share({ text }).then(finish, console.warn);
  const actions = { [tr("Copy it")]: copy, ...(navigator.canShare?.({ text }) && { [tr("Share")]: share }) };
  return showDialog(tr("Copy this text, and send it to a friend."), text, actions);
}

/**
 * Turns a code into a link, which opens in a browser and also when pasted. In a frame the code stays as it is, since the
 * frame's address is not the one that players visit, and the outer page would not pass the code on.
 * @param {string} text
 */
function withLink(text) {
  if (window.top !== window) return text;
  return text.replace(/^carom\d\S+$/im, (code) => `${location.origin}${location.pathname}#${code}`);
}

export function listenToClipboard() {
  addEventListener(
    "paste",
    (event) => {
      pasted = event.clipboardData?.getData("text") ?? "";
      // miniquad would cancel the paste, in the dialog too.
      event.stopPropagation();
    },
    { capture: true },
  );
  // The dialog's button and the player's own Ctrl+C both come here.
  field.addEventListener("copy", (event) => {
    if (!field.readOnly) return;
    event.clipboardData?.setData("text/plain", field.value);
    event.preventDefault();
    finish();
  });
}

export const clipboard = {
  pasted: () => pasted,

  /** @param {string} heading */
  async askToPaste(heading) {
    if (await showDialog(heading, "", { [tr("Open")]: finish })) send({ Pasted: field.value });
  },

  /** @param {[string, string | null]} errand The text, and the notice that the game shows if it is copied. */
  async copy([text, notice]) {
    const linked = withLink(text);
    let worked = true;
    try {
      await navigator.clipboard.writeText(linked);
    } catch {
      worked = notice !== null && (await copyByHand(linked));
    }
    send({ Copied: { notice, worked } });
  },
};
