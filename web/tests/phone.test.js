// Tests of the game on a phone: accidental touches, rotation, the Back button and the on-screen keyboard.

import assert from "node:assert/strict";
import { journey, starts } from "./journey.js";
import { SIDEWAYS, UPRIGHT } from "./player.js";

/** Returns the x of the ball that waits on the paddle, which is the only pure white in the middle of the screen. */
async function ballX(player) {
  const clip = { x: 0, y: 420, width: UPRIGHT.viewport.width, height: 120 };
  const png = await player.page.screenshot({ clip });
  return player.page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, picture.width, picture.height).data.buffer);
    return pixels.lastIndexOf(0xffffffff) % picture.width;
  }, [...png]);
}

journey("a thumb steers beside a finger that was already resting on the glass", UPRIGHT, async (player) => {
  await player.click("Campaign");
  await player.find("Play level 1");
  const palm = { id: 1, x: 5, y: 740 };
  await player.fingers("touchStart", palm);
  await player.press("Enter");
  await player.sees(/Serve/);
  await player.frames(30);
  const before = await ballX(player);
  await player.fingers("touchStart", palm, { id: 2, x: 300, y: 650 });
  for (const x of [270, 240, 210]) {
    await player.fingers("touchMove", palm, { id: 2, x, y: 650 });
    await player.frames(5);
  }
  assert.ok((await ballX(player)) < before - 40);
});

journey("turning the phone pauses the game", UPRIGHT, async (player) => {
  await starts(player);
  await player.page.setViewportSize(SIDEWAYS.viewport);
  await player.sees(/Paused/);
});

journey("Back goes back one screen at a time, and leaves the site from the title", UPRIGHT, async (player) => {
  const back = async () => {
    await player.page.waitForFunction(() => history.state?.catchesBack);
    await player.page.evaluate(() => history.back());
  };
  await player.click("Settings", "Display");
  await player.sees(/High contrast/);
  await back();
  await player.sees(/Music volume/);
  await back();
  await starts(player);
  await back();
  await player.click("Save and leave");
  await player.sees(/Arcade/);
  await player.page.waitForFunction(() => !history.state?.catchesBack);
  await player.page.goBack();
  assert.equal(player.page.url(), "about:blank");
});

journey("a name is typed in a labelled field, in any script", UPRIGHT, async (player) => {
  await player.click("Settings", "Your name");
  const field = player.page.getByRole("textbox", { name: "Your name" });
  await field.tap();
  await player.page.keyboard.insertText("李小龙");
  await field.press("Enter");
  await player.sees(/Your name 李小龙/);
});
