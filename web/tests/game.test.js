// End-to-end tests of the packaged game, in Chromium.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { browser, CAMPAIGN, carom, EDITOR, journey, ROOT, serves, site, starts } from "./journey.js";
import { DESK, launch, Player, serve, SIDEWAYS, UPRIGHT } from "./player.js";

test("all that the page loads is at most 1.5 MB gzipped", () => {
  const size = (name) => gzipSync(readFileSync(join(process.env.SITE, name)), { level: 9 }).length;
  const isCatalogue = (name) => /^[a-z]{2}\.json$/.test(name);
  const files = readdirSync(process.env.SITE).filter((name) => !name.startsWith("licences"));
  // The page loads only the catalogue of its own language.
  let bytes = Math.max(...files.filter(isCatalogue).map(size));
  for (const name of files.filter((name) => !isCatalogue(name))) bytes += size(name);
  console.log(`${bytes} bytes`);
  assert.ok(bytes <= 1_500_000);
});

journey("by keys: a reload in play loses nothing, and the record verifies natively", DESK, async (player) => {
  await player.sees(/Campaign/);
  await player.press("Enter");
  await player.find("Play level 1");
  await player.press("Enter");
  await player.sees(/Serve/);
  await player.press("ArrowLeft", "Space");
  await player.score();
  await player.page.reload();
  await player.click("Continue");
  await player.sees(/Paused/);
  await player.score();
  await player.click("More", "End this game", "End it");
  await player.sees(/your name/);
  await player.find("Save score");
  await player.page.keyboard.type("Zoë O'Hara");
  await player.press("Enter");
  await player.click("Watch or share it");
  const [, score] = await player.sees(/([\d,]+) Not cleared.* Verified/);
  const verdict = JSON.parse(carom("replay", "--json", await player.downloads("Download as a file")));
  assert.equal(verdict.score, Number(score.replaceAll(",", "")));
  await player.page.reload();
  await player.click("Records");
  await player.sees(/O'Hara/);
});

for (const [name, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  journey(`by touch, ${name}: play, reload, Continue, and a link`, phone, async (player) => {
    const thumb = { x: phone.viewport.width - 60, y: phone.viewport.height - 30 };
    await starts(player);
    await player.drag(thumb, -30, 0);
    await player.tap(thumb);
    await player.score();
    await player.page.reload();
    await player.click("Continue");
    await player.click("Resume");
    await player.score();
    await player.page.goto(`${site.address}#${carom("share", "assets/levels/campaign.toml", "--level", "12")}`);
    await player.sees(/A shared level/);
    await player.click("Play");
    await player.sees(/Serve/);
    await player.drag(thumb, 0, -50);
    await player.score();
  });
}

journey("the stored records verify", DESK, async (player) => {
  const stored = join(ROOT, "tests/stored");
  const records = readdirSync(stored, { recursive: true }).filter((name) => name.endsWith(".carom"));
  assert.ok(records.length > 5);
  await player.click("Create");
  for (const record of records.map((name) => join(stored, name))) {
    await player.opens(record);
    await player.sees(/Verified/);
    await player.press("Escape");
  }
});

journey("a link opens at the first visit, and a copied code is such a link", DESK, async (player, context) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await starts(player);
  await player.press("Control+c");
  await player.sees(/has been copied/);
  const friend = await Player.at(await player.page.evaluate(() => navigator.clipboard.readText()), context);
  await friend.sees(/A shared level/);
  await friend.press("Escape");
  await friend.sees(/Settings/);
  await friend.press("Control+v");
  await friend.sees(/A shared level/);
});

journey("two tabs keep their own games and their own drafts", DESK, async (first, context) => {
  const second = await Player.at(site.address, context);
  const tabs = [
    [first, CAMPAIGN, ["Space"]],
    [second, ["Arcade", "Swarm"], ["ArrowRight", "Space", "ArrowRight", "Space"]],
  ];
  for (const [player, choices, presses] of tabs) {
    await player.page.bringToFront();
    await serves(player, choices);
    await player.press("p");
    await player.click("Save and leave", ...EDITOR);
    await player.sees(/Bricks/);
    assert.doesNotMatch(await player.words(), /Recover/);
    await player.press(...presses);
    await player.sees(/Save •/);
  }
  await Promise.all([first.page.close(), second.page.close()]);
  for (let draft = 0; draft < 2; draft++) {
    const later = await Player.at(site.address, context);
    await later.click("Saved games");
    await later.sees(/Swarm.*Campaign/);
    await later.press("Escape");
    await later.click(...EDITOR, "Recover it", "Properties");
    await later.press("ArrowUp");
    await later.click("Level set and files");
    assert.match(carom("check", await later.downloads("Download")), /1 level/);
  }
});

const STORAGE_FAILURES = {
  "is full": () => {
    for (let [key, size] = [0, 1 << 20]; size > 0; key++) {
      try {
        localStorage.setItem(`junk ${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  "refuses": () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};
for (const [words, breakStorage] of Object.entries(STORAGE_FAILURES)) {
  const play = async (player) => {
    await starts(player);
    await player.press("Space");
    await player.sees(new RegExp(words));
    await player.score();
  };
  journey(`if storage ${words}, a notice says so and play goes on`, DESK, play, (context) => context.addInitScript(breakStorage));
}

journey(
  "it has sound, and takes a pad",
  DESK,
  async (player) => {
    await player.sees(/Campaign/);
    for (const screen of [/Play level 1/, /Serve/, /SCORE [1-9]/]) {
      await player.page.evaluate(() => (window.pad.buttons[0].pressed = true));
      await player.sees(screen);
      await player.page.evaluate(() => (window.pad.buttons[0].pressed = false));
      await player.frames(30);
    }
    await player.press("ArrowLeft");
    await player.page.waitForFunction(() => window.loudest > 0.02);
  },
  (context) =>
    context.addInitScript(() => {
      window.pad = { index: 0, mapping: "standard", buttons: [{ pressed: false }], axes: [0, 0] };
      navigator.getGamepads = () => [window.pad];
      const create = AudioContext.prototype.createScriptProcessor;
      AudioContext.prototype.createScriptProcessor = function (...settings) {
        const source = create.apply(this, settings);
        const recordLoudest = ({ outputBuffer }) => (window.loudest = Math.max(window.loudest ?? 0, ...outputBuffer.getChannelData(1)));
        setTimeout(() => source.addEventListener("audioprocess", recordLoudest));
        return source;
      };
    }),
);

journey("it speaks the browser's language", { ...DESK, locale: "sv-SE" }, (player) => player.sees(/Inställningar/));

test("once loaded it runs with no server, and its manifest is sound", async () => {
  const server = await serve();
  const context = await browser.newContext({ locale: "en-GB", ...DESK });
  const player = await Player.at(server.address, context);
  await player.sees(/Campaign/);
  await player.page.evaluate(() => navigator.serviceWorker.ready);
  const { installabilityErrors } = await (await context.newCDPSession(player.page)).send("Page.getInstallabilityErrors");
  server.close();
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  await player.page.reload();
  await serves(player);
  await context.close();
});

test("a new version replaces the old one once its tabs are closed, and keeps the saves", async () => {
  let isUpdated = false;
  const edits = { "worker.js": ['VERSION = "', 'VERSION = "new'], "index.html": ["<title>", "<title>New "] };
  const server = await serve((name, bytes) => (isUpdated && edits[name] ? String(bytes).replace(...edits[name]) : bytes));
  const context = await browser.newContext({ locale: "en-GB", ...DESK });
  try {
    const player = await Player.at(server.address, context);
    await player.page.evaluate(() => navigator.serviceWorker.ready);
    await serves(player);
    await player.page.reload();

    isUpdated = true;
    await player.page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((installed) => (installing.onstatechange = installed));
    });
    await player.page.reload();
    assert.equal(await player.page.title(), "Carom");
    const [newWorker] = context.serviceWorkers().slice(-1);
    const activated = newWorker.evaluate(() => new Promise((done) => self.addEventListener("activate", () => done())));
    await player.page.close();
    await activated;

    const later = await Player.at(server.address, context);
    assert.equal(await later.page.title(), "New Carom");
    await later.click("Continue");
    await later.score();
    const versions = (await later.page.evaluate(() => caches.keys())).filter((name) => name.includes(server.address));
    assert.equal(versions.length, 1);
  } finally {
    await context.close();
    server.close();
  }
});

test("with no WebGL it says so", async () => {
  const plain = await launch(["--disable-webgl", "--disable-3d-apis"]);
  try {
    const { page } = await Player.at(site.address, await plain.newContext({ locale: "en-GB" }));
    await page.getByText("Carom needs WebGL").waitFor();
  } finally {
    await plain.close();
  }
});
