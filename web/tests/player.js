// Drives the game in a page by reading the text on its screen. SITE is the folder that `scripts/package.py web` wrote.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export const DESK = { viewport: { width: 800, height: 600 } };
export const UPRIGHT = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 800, height: 360 } };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Software WebGL on a busy machine is slow. */
const TIMEOUT_MS = 120_000;
const FOLDER = "/games/carom/";

/** A host name for the test server. Browsers treat 127.0.0.1 as secure, but not this name. */
export const INSECURE_HOST = "carom.test";

export function launch(flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: [...flags, `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`] });
}

/**
 * Serves the site from a subfolder, so that an absolute path would fail. `framed.html` has the game in a frame.
 * `change` is given each file's name and bytes, and returns what to send.
 */
export async function serve(change = (_name, bytes) => bytes) {
  const server = createServer(async (request, response) => {
    const name = request.url.replace(FOLDER, "") || "index.html";
    const framed = `<iframe src="http://127.0.0.1:${server.address().port}${FOLDER}" width="780" height="580"></iframe>`;
    const bytes = name === "framed.html" ? framed : await readFile(join(process.env.SITE, name)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(change(name, bytes));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, close };
}

export class Player {
  errors = [];

  static async at(address, context) {
    const player = new Player();
    const page = await context.newPage();
    player.page = page;
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => player.errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && player.errors.push(message.text()));
    // A request to any other host counts as an error.
    page.on("request", (request) => request.url().includes(new URL(address).host) || player.errors.push(request.url()));
    await page.goto(address);
    player.touch = (await page.evaluate(() => navigator.maxTouchPoints)) > 0 && (await context.newCDPSession(page));
    return player;
  }

  /** Returns all the text on the screen, as the page gives it to screen readers. */
  words() {
    return this.page.evaluate(() => [...document.querySelectorAll("#words div")].map((line) => line.textContent).join(" "));
  }

  /** Waits until the text on the screen matches `pattern`, and returns the match. */
  async sees(pattern) {
    for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; ) {
      const match = (await this.words()).match(pattern);
      if (match) return match;
      await this.page.waitForTimeout(100);
    }
    assert.fail(`no ${pattern} in: ${await this.words()}\n${this.errors.join("\n")}`);
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Returns the centre of the last-drawn line whose text is `label`, if there is one. */
  async find(label) {
    // A second click at the same place within half a second would be dropped as half of a double-click.
    // The game counts a slow frame as 50 ms, so this waits for enough frames as well as enough time.
    await Promise.all([this.page.waitForTimeout(600), this.frames(12)]);
    return this.page.evaluate((label) => {
      const box = [...document.querySelectorAll("#words div")].findLast((line) => line.textContent === label)?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, label);
  }

  /** Clicks or taps each label in turn. */
  async click(...labels) {
    for (const label of labels) await this.scrollToAndClick(label);
  }

  async scrollToAndClick(label) {
    const { height } = this.page.viewportSize();
    for (let tries = 0; tries < 40; tries++) {
      const at = await this.find(label);
      if (at && at.y > 0 && at.y < height) return this.touch ? this.tap(at) : this.page.mouse.click(at.x, at.y);
      if (this.touch && (at || tries > 3)) await this.drag({ x: 3, y: height / 2 }, 0, at?.y <= 0 ? 150 : -150);
      else if (tries > 3) await this.press("ArrowUp");
    }
    assert.fail(`no ${label} in: ${await this.words()}`);
  }

  tap({ x, y }) {
    return this.page.touchscreen.tap(x, y);
  }

  async drag({ x, y }, dx, dy) {
    await this.fingers("touchStart", { x, y });
    await this.fingers("touchMove", { x: x + dx, y: y + dy });
    await this.frames(10);
    await this.fingers("touchEnd");
  }

  fingers(type, ...touchPoints) {
    return this.touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until the score is above zero, and returns it as text. */
  async score() {
    return (await this.sees(/SCORE ([1-9][\d,]*)/))[1];
  }

  async opens(file) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Open a file…");
    await (await chooser).setFiles(file);
  }

  async downloads(label) {
    const download = this.page.waitForEvent("download");
    await this.click(label);
    return (await download).path();
  }
}
