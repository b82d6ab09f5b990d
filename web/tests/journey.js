// The browser and the server that a file of tests shares. CAROM is a native build of the same commit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, Player, serve } from "./player.js";

export const ROOT = join(import.meta.dirname, "../..");
export const [browser, site] = [await launch(), await serve()];
after(() => Promise.all([browser.close(), site.close()]));

export const carom = (...words) => execFileSync(process.env.CAROM, words, { cwd: ROOT, encoding: "utf8" }).trim();

/** Runs a journey in a browser that has never seen the game. `device` may name an `address` to open. */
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

/** Starts a game by the given choices from the title, and waits for the serve. */
export async function starts(player, choices = CAMPAIGN) {
  await player.click(...choices);
  await player.sees(/Serve/);
}

export async function serves(player, choices = CAMPAIGN) {
  await starts(player, choices);
  await player.press("Space");
  return player.score();
}
