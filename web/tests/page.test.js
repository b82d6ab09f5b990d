// How the page deals with the browser: its keys, clipboard, storage, screen and failures.

import assert from "node:assert/strict";
import { carom, EDITOR, journey, serves, site, starts } from "./journey.js";
import { DESK, INSECURE_HOST, Player } from "./player.js";

const INSECURE = { ...DESK, address: site.address.replace("127.0.0.1", INSECURE_HOST) };

const withScript = (script) => (context) => context.addInitScript(script);

/** Calls one of the page's host functions, as the game does. */
function callHost(player, name, argument) {
  return player.page.evaluate(async ([name, argument]) => (await import("./host.js")).host[name](argument), [name, argument]);
}

/** Returns the contents of the stored files, by storage key. */
function storedFiles(player) {
  return player.page.evaluate(() => {
    const items = Object.entries(localStorage).filter(([key]) => key.startsWith("carom:"));
    return Object.fromEntries(items.map(([key, item]) => [key, atob(item.split(" ")[1])]));
  });
}

/** Presses each key, and returns those whose usual effect in the browser was prevented. */
async function preventedKeys(player, ...keys) {
  const found = [];
  for (const key of keys) {
    await player.page.locator("canvas").focus();
    await player.press(key);
    if (await player.page.evaluate(() => window.lastKey.defaultPrevented)) found.push(key);
  }
  return found;
}

const watchKeys = withScript(() => addEventListener("keydown", (event) => (window.lastKey = event)));

async function bindKey(player, action, key) {
  await player.click(action);
  await player.sees(/Press a key/);
  assert.deepEqual(await preventedKeys(player, key), [key]);
}

async function copyLevel(player) {
  await starts(player);
  await player.press("Control+c");
}

journey(
  "the browser keeps the keys that the screen does not use",
  DESK,
  async (player) => {
    await player.sees(/Campaign/);
    assert.deepEqual(await preventedKeys(player, "F5", "Alt+ArrowLeft", "Control+s", "Control+f", "ArrowDown", "Tab"), ["ArrowDown"]);
    assert.notEqual(await player.page.evaluate(() => document.activeElement.tagName), "CANVAS");
    await player.click(...EDITOR);
    await player.sees(/Bricks/);
    assert.deepEqual(await preventedKeys(player, "Tab", "Control+z", "Alt+ArrowLeft", "F5"), ["Tab", "Control+z", "F5"]);
  },
  watchKeys,
);

journey(
  "any key can be bound, and is then kept from the browser",
  DESK,
  async (player) => {
    await player.click("Settings");
    await player.click("Controls");
    await player.click("Keys");
    await bindKey(player, "Rewind", "/");
    await bindKey(player, "Swerve and strike", "'");
    await bindKey(player, "Serve and smash", "`");
    await bindKey(player, "Mute", "F5");
    await player.sees(/F5/);
    const settings = (await storedFiles(player))["carom:/carom/settings.toml"];
    for (const line of ['rewind = ["at Slash"', 'swerve = ["at Apostrophe"', 'serve = ["at GraveAccent"']) {
      assert.ok(settings.includes(line), `no ${line} in ${settings}`);
    }
    assert.deepEqual(await preventedKeys(player, "F5", "F6"), ["F5"]);
  },
  watchKeys,
);

journey("Ctrl+C and Ctrl+X with nothing to copy leave the clipboard alone", DESK, async (player, context) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.sees(/Campaign/);
  await player.page.evaluate(() => navigator.clipboard.writeText("my own text"));
  for (const keys of ["Control+c", "Control+x", "Control+c"]) await player.page.keyboard.press(keys, { delay: 300 });
  assert.equal(await player.page.evaluate(() => navigator.clipboard.readText()), "my own text");
});

journey("with no clipboard, a dialog has the link, and the game says that it is copied only once it is", INSECURE, async (player) => {
  const { page } = player;
  await copyLevel(player);
  const link = await page.getByRole("textbox").inputValue();
  await player.sees(/Paused/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await player.sees(/It could not be copied/);
  assert.doesNotMatch(await player.words(), /has been copied/);

  await player.press("Control+c");
  await page.getByRole("button", { name: "Copy it" }).click();
  await player.sees(/has been copied/);
  assert.ok(link.startsWith(`${INSECURE.address}#carom`), link);

  await page.reload();
  await player.click("Create", "Paste a code");
  await page.getByRole("textbox").press("Control+v");
  assert.equal(await page.getByRole("textbox").inputValue(), link);
  await page.getByRole("button", { name: "Open" }).click();
  await player.sees(/A shared level/);
});

journey(
  "the dialog holds a long code whole, and can share it",
  INSECURE,
  async (player) => {
    const code = carom("share", "assets/levels/campaign.toml");
    assert.ok(code.length > 2000);
    await player.sees(/Campaign/);
    const copying = callHost(player, "copy", [code, "It is done."]);
    await player.page.getByRole("button", { name: "Share" }).click();
    await copying;
    await player.sees(/It is done/);
    assert.equal(await player.page.evaluate(() => window.shared), `${INSECURE.address}#${code}`);
  },
  withScript(() => Object.assign(navigator, { canShare: () => true, share: async ({ text }) => (window.shared = text) })),
);

journey("in another site's frame, with no clipboard permission, the code is offered without the frame's address", DESK, async (_, context) => {
  const page = await context.newPage();
  await page.goto(`${INSECURE.address}framed.html`);
  const game = page.frameLocator("iframe");
  for (const label of ["Campaign", "Play level 1"]) {
    await game.getByText(label, { exact: true }).waitFor();
    await game.locator("canvas").press("Enter", { delay: 600 });
  }
  await game.getByText("Serve").first().waitFor();
  await game.locator("canvas").press("Control+c");
  await game.getByRole("dialog").waitFor();
  assert.match(await game.getByRole("textbox").inputValue(), /^carom\d/);
});

journey("over plain http, two editors keep their own drafts, and a crash frees one", INSECURE, async (first, context) => {
  assert.equal(await first.page.evaluate(() => navigator.locks), undefined);
  const second = await Player.at(INSECURE.address, context);
  for (const player of [first, second]) {
    await player.page.bringToFront();
    await player.click(...EDITOR);
    await player.sees(/Bricks/);
    assert.doesNotMatch(await player.words(), /Recover/);
    await player.press("Space");
    await player.sees(/Save •/);
  }
  await second.page.waitForFunction(() => {
    const drafts = localStorage.getItem("carom:/carom/drafts.json");
    return drafts && Object.keys(JSON.parse(atob(drafts.split(" ")[1])).desks).length === 2;
  });

  const crashed = second.page.waitForEvent("crash");
  (await context.newCDPSession(second.page)).send("Page.crash").catch(() => {});
  await crashed;
  const third = await Player.at(INSECURE.address, context);
  await third.click(...EDITOR);
  await third.sees(/Recover it/);
});

journey("a lost WebGL context saves the game and stops it", DESK, async (player) => {
  await serves(player);
  await player.page.evaluate(() => gl.getExtension("WEBGL_lose_context").loseContext());
  await player.page.getByText("Carom has stopped").waitFor();
  assert.ok(Object.keys(await storedFiles(player)).some((path) => path.endsWith("game.save")));
  const words = await player.words();
  await player.press("p", "Enter", "Space");
  await player.page.waitForTimeout(2000);
  assert.equal(await player.words(), words);

  await player.page.reload();
  await player.click("Continue");
  await player.score();
});

for (const isGranted of [true, false]) {
  journey(
    `the page asks to keep its storage, and knows when that is ${isGranted ? "granted" : "refused"}`,
    DESK,
    async (player) => {
      await player.sees(/Campaign/);
      await player.press("m");
      await player.page.waitForFunction(() => window.persistCalls === 1);
      assert.equal(await callHost(player, "isPersistenceRefused"), !isGranted);
    },
    (context) =>
      context.addInitScript((answer) => {
        navigator.storage.persist = async () => {
          window.persistCalls = (window.persistCalls ?? 0) + 1;
          return answer;
        };
      }, isGranted),
  );
}

journey("another tab's write is passed on to the game", DESK, async (first, context) => {
  await first.sees(/Campaign/);
  await first.page.evaluate(async () => {
    const { host } = await import("./host.js");
    const takeEvents = host.events;
    host.events = () => {
      const events = takeEvents();
      window.wasTold ||= events.includes("StorageChanged");
      return events;
    };
  });
  const second = await Player.at(site.address, context);
  await second.sees(/Campaign/);
  await second.press("m");
  await first.page.waitForFunction(() => window.wasTold);
});

/** Waits until the stored `fullscreen` setting, which the Settings screen shows, has this value. */
function waitForFullscreenSetting(player, on) {
  return player.page.waitForFunction((on) => {
    const item = localStorage.getItem("carom:/carom/settings.toml");
    return item && /^fullscreen = true/m.test(atob(item.split(" ")[1])) === on;
  }, on);
}

journey("Fullscreen is off after a reload, and after a refusal", DESK, async (player) => {
  const { page } = player;
  await player.sees(/Campaign/);
  await player.press("Alt+Enter");
  await page.waitForFunction(() => document.fullscreenElement);
  await waitForFullscreenSetting(player, true);
  await page.reload();
  await waitForFullscreenSetting(player, false);

  await player.sees(/Campaign/);
  await page.evaluate(() => {
    document.documentElement.requestFullscreen = () => new Promise((_, reject) => (window.refuse = reject));
  });
  await player.press("Alt+Enter");
  await waitForFullscreenSetting(player, true);
  await page.evaluate(() => window.refuse(new TypeError("refused")));
  await waitForFullscreenSetting(player, false);
});

journey("clicks still land after the pixel density changes", DESK, async (player, context) => {
  await player.sees(/Campaign/);
  const session = await context.newCDPSession(player.page);
  await session.send("Emulation.setDeviceMetricsOverride", { ...DESK.viewport, deviceScaleFactor: 1.5, mobile: false });
  await player.page.waitForFunction(() => canvas.width === 1200);
  await player.click("Arcade");
  await player.sees(/Level sets/);
});

journey(
  "a saved game has the local date",
  { ...DESK, timezoneId: "Pacific/Auckland" },
  async (player) => {
    await serves(player);
    await player.page.reload();
    await player.click("Saved games");
    await player.sees(/2026-12-30/);
  },
  withScript(() => (Date.now = () => Date.parse("2026-12-29T18:00Z"))),
);

journey(
  "a browser without WebAssembly SIMD is told so",
  DESK,
  (player) => player.page.getByText("Carom needs WebAssembly with SIMD").waitFor(),
  withScript(() => (WebAssembly.validate = () => false)),
);

journey(
  "a download that is cut short blames the connection",
  DESK,
  (player) => player.page.getByText("Check the connection").waitFor(),
  (context) => context.route("**/carom.wasm", (route) => route.fulfill({ body: "\0asm" })),
);

journey(
  "sound plays past a silent switch, and a pad with an unknown mapping is ignored",
  DESK,
  async (player) => {
    await player.sees(/Campaign/);
    assert.equal(await player.page.evaluate(() => navigator.audioSession.type), "playback");
    assert.deepEqual(await callHost(player, "pads"), []);
  },
  withScript(() => {
    navigator.audioSession = { type: "auto" };
    navigator.getGamepads = () => [{ index: 0, mapping: "", buttons: [{ pressed: true }], axes: [0, 0] }];
  }),
);
