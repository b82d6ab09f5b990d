// Makes the browser's Back button go back one screen in the game. From the title screen, it leaves the site as usual.
//
// While the game has a screen to go back to, the page adds one entry to the history. Back removes that entry.

import { pressKey } from "./page.js";

let isRemovingEntry = false;

export function listenToBack() {
  addEventListener("popstate", () => {
    // Opening a link to a code also fires this event.
    if (!isRemovingEntry && !location.hash && !history.state?.catchesBack) pressKey("Escape");
    isRemovingEntry = false;
  });
}

/** @param {boolean} on */
export function catchBack(on) {
  if (isRemovingEntry || on === Boolean(history.state?.catchesBack)) return;
  if (on) {
    history.pushState({ catchesBack: true }, "");
  } else {
    isRemovingEntry = true;
    history.back();
  }
}
