// Tests that accidental input and a full storage lose no progress, and tests of backups, in Chromium.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { carom, journey, ROOT, serves } from "./journey.js";
import { DESK, UPRIGHT } from "./player.js";

const scratch = mkdtempSync(join(tmpdir(), "carom-"));
after(() => rmSync(scratch, { recursive: true }));

async function scoreInCampaign(player) {
  await serves(player);
  await player.press("p");
  await player.sees(/Paused/);
}

/** Returns the key and the contents of each file that the page has stored, in sorted order. */
function stored(player) {
  return player.page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("carom:")).sort());
}

async function chooseBackup(player, file) {
  const chooser = player.page.waitForEvent("filechooser");
  await player.click("Import a backup…");
  await (await chooser).setFiles(file);
}

journey("a double-click neither answers a question nor costs a save", DESK, async (player) => {
  await scoreInCampaign(player);
  await player.click("More");
  const end = await player.find("End this game");
  await player.page.mouse.dblclick(end.x, end.y, { delay: 60 });
  await player.sees(/End this game\?/);
  await player.press("Enter");
  await player.sees(/Collision lens/);
  await player.press("Escape");
  await player.click("Save and leave", "40 levels");

  const campaign = await player.find("Play level 1");
  await player.page.mouse.dblclick(campaign.x, campaign.y, { delay: 60 });
  await player.sees(/Your earlier one is under/);
  await player.frames(30);
  await player.sees(/Serve the ball/);
  await player.press("Space");
  await player.score();
  await player.page.reload();
  await player.click("Saved games");
  await player.sees(/Campaign.*Campaign Older game/);
});

journey("a double-tap on a mode does not serve", UPRIGHT, async (player) => {
  await player.click("Arcade");
  const row = await player.find("Classic");
  await player.tap(row);
  await player.tap(row);
  await player.sees(/Serve/);
  await player.frames(30);
  assert.match(await player.words(), /Serve/);
});

journey("a backup goes from the desktop to the page and back", DESK, async (player) => {
  const desktop = join(scratch, "desktop");
  const file = join(scratch, "desktop.carom-backup");
  cpSync(join(ROOT, "tests/stored/v2/data"), desktop, { recursive: true });
  rmSync(join(desktop, "settings.toml"));
  carom("export", file, "--data-dir", desktop);

  await scoreInCampaign(player);
  await player.click("Save and leave");
  await player.click("Settings", "Backup");
  await chooseBackup(player, file);
  await player.sees(/2 saved games, 2 scores and 1 level set/);
  await player.click("Import it");
  await player.sees(/has been imported/);
  const once = await stored(player);
  await chooseBackup(player, file);
  await player.click("Import it");
  await player.sees(/already have everything/);
  assert.deepEqual(await stored(player), once);

  const saves = () => carom("saves", "--json", "--data-dir", desktop).trim().split("\n");
  const before = saves();
  carom("import", await player.downloads("Export a backup…"), "--data-dir", desktop);
  const added = saves().filter((save) => !before.includes(save));
  assert.deepEqual(added.map((save) => JSON.parse(save).mode), ["campaign"]);
  assert.equal(saves().length, before.length + 1);
});

journey("with the storage full, Save and leave stays, and a backup is refused whole", DESK, async (player) => {
  const file = join(scratch, "large.carom-backup");
  const desktop = join(scratch, "large");
  cpSync(join(ROOT, "tests/stored/v2/data"), desktop, { recursive: true });
  carom("export", file, "--data-dir", desktop);
  const fillStorage = () =>
    player.page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size >= 1; count++) {
        try {
          localStorage.setItem(`filler ${count}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
      localStorage.setItem("filler 0", localStorage.getItem("filler 0").slice(500));
    });

  await scoreInCampaign(player);
  await fillStorage();
  await player.click("Save and leave");
  await player.sees(/Paused.*Leave without saving.*storage is full/);
  await player.click("Leave without saving");
  await player.click("Leave");
  await player.click("Settings", "Backup");
  await player.page.evaluate(() => localStorage.setItem("filler 0", localStorage.getItem("filler 0").slice(8000)));
  await chooseBackup(player, file);
  await player.sees(/Import this backup/);
  const before = await stored(player);
  await player.click("Import it");
  await player.sees(/Nothing was imported.*storage is full/);
  assert.deepEqual(await stored(player), before);
});
