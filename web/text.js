// Text that needs the browser: characters that the game's font lacks, and typing with an on-screen keyboard.

import { element, pressKey, send } from "./page.js";

/** Text is measured at this size in pixels, which is large enough that rounding does not matter. */
const MEASURING_SIZE = 100;
const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
/** This field lies over the one that the game draws, and is invisible until it has the focus. */
export const textField = element("field", HTMLInputElement);
let textFieldId = -1;

/**
 * @param {boolean} isBold
 * @param {number} size
 */
function font(isBold, size) {
  return `${isBold ? "bold" : "normal"} ${size}px system-ui, sans-serif`;
}

/** Gives the focus back to the canvas. This waits for the frame to return, because the game cannot handle the event during one. */
function returnFocus() {
  if (document.activeElement === textField) queueMicrotask(() => canvas.focus());
}

export function listenToTextField() {
  textField.oninput = () => send({ TextEntered: textField.value });
  textField.onfocus = () => textField.select();
  textField.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    returnFocus();
    pressKey(event.key);
  };
}

export const text = {
  /** @param {[string, boolean]} request */
  measureText([text, isBold]) {
    context.font = font(isBold, MEASURING_SIZE);
    return context.measureText(text).width / MEASURING_SIZE;
  },

  /**
   * Returns the pixels of white text, in Base64.
   * @param {[string, boolean, number[]]} request
   */
  paintText([text, isBold, [size, width, height, baseline]]) {
    Object.assign(context.canvas, { width, height });
    context.font = font(isBold, size);
    context.fillStyle = "white";
    context.fillText(text, 0, baseline);
    const bytes = context.getImageData(0, 0, width, height).data;
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  },

  /** @param {[number, string, string, number, number[]]} field */
  showTextField([id, label, text, maxChars, rectangle]) {
    if (id !== textFieldId) returnFocus();
    // While the player types, the game's copy of the text lags behind the field's.
    if (id !== textFieldId || document.activeElement !== textField) textField.value = text;
    textFieldId = id;
    const [left, top, width, height] = rectangle.map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(textField.style, { left, top, width, height });
    Object.assign(textField, { ariaLabel: label, placeholder: label, maxLength: maxChars, hidden: false });
  },

  hideTextField() {
    returnFocus();
    queueMicrotask(() => (textField.hidden = true));
  },
};
