// The browser and the server that the tests in one file share. The environment variable CAROM is the path of a native build of
// the same commit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, Player, serve } from "./player.js";

export const ROOT = join(import.meta.dirname, "../..");
export const [browser, site] = [await launch(), await serve()];
after(() => Promise.all([browser.close(), site.close()]));

export const carom = (...words) => execFileSync(process.env.CAROM, words, { cwd: ROOT, encoding: "utf8" }).trim();

/**
 * Defines an end-to-end test that runs `play` in a new browser context, with empty storage. The second argument has the
 * context's options, and optionally the `address` to open.
 */
export function journey(name, { address = site.address, ...device }, play, prepare = () => {}) {
  test(name, async () => {
    const context = await browser.newContext({ locale: "en-GB", ...device });
    try {
      await prepare(context);
      const player = await Player.at(address, context);
      await play(player, context);
      assert.deepEqual(player.errors, []);
    } finally {
      await context.close();
    }
  });
}

export const CAMPAIGN = ["Campaign", "Play level 1"];
export const EDITOR = ["Create", "Make a new level"];

/** Starts a game by clicking the given menu items from the title screen, and waits for the prompt to serve. */
export async function starts(player, choices = CAMPAIGN) {
  await player.click(...choices);
  await player.sees(/Serve/);
}

/** Starts a game, serves the ball, and waits until the score is above zero. */
export async function serves(player, choices = CAMPAIGN) {
  await starts(player, choices);
  await player.press("Space");
  return player.score();
}
