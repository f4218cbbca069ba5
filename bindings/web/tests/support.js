// A scratch project, the command, and Chromium. PRONK and CHROMIUM name other programs than the usual ones.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PRONK = path.resolve(process.env.PRONK ?? new URL("../../../target/debug/pronk", import.meta.url).pathname);
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "pronk-"));
process.on("exit", () => fs.rmSync(SCRATCH, { recursive: true }));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Folder {
  constructor(files = {}) {
    this.path = fs.mkdtempSync(path.join(SCRATCH, "project-"));
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.path, name)), { recursive: true });
    fs.writeFileSync(path.join(this.path, name), text);
  }

  run(...words) {
    const { status, stdout, stderr } = spawnSync(PRONK, words, { cwd: this.path, encoding: "utf8", maxBuffer: 1 << 28 });
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /parted/);
    return stdout;
  }

  /** Gives the page's address. */
  export(...flags) {
    this.run("export", "game.html", ...flags);
    return pathToFileURL(path.join(this.path, "game.html")).href;
  }

  /** The trace of a tape's run. */
  replay(tape, ...flags) {
    this.write("run.tape", tape);
    return this.run("sim", "--tape", "run.tape", ...flags).trim().split("\n").map((row) => JSON.parse(row));
  }
}

/** The hash that each run of a tape ended with, in the order of playing. */
export function hashes(tape) {
  const [last, ...earlier] = [...tape.matchAll(/the hash (\w+)/g)].map((found) => found[1]);
  return [...earlier, last];
}

/** Frames come only when a test asks, so that nothing depends on the machine's speed. */
function takeOverFrames() {
  let waiting;
  let now;
  window.requestAnimationFrame = (callback) => {
    now ??= performance.now();
    waiting = callback;
  };
  window.frames_ = (count, milliseconds) => {
    while (count-- > 0) waiting((now += milliseconds));
  };
}

/** Opens a page in a browser profile of its own, which goes when the test ends. */
export async function visit(test, browser, address, { before, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  test.after(() => context.close());
  await context.addInitScript(takeOverFrames);
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  page.requests = [];
  page.on("request", (request) => page.requests.push(request.url()));
  await page.goto(address);
  return page;
}

export const started = (page) => page.locator("#message").waitFor({ state: "hidden" });
export const frames = (page, count, milliseconds = 1000 / 60) => page.evaluate(([c, m]) => window.frames_(c, m), [count, milliseconds]);

export async function holding(page, keys, ...time) {
  for (const key of keys) await page.keyboard.down(key);
  await frames(page, ...time);
  for (const key of keys) await page.keyboard.up(key);
}

/** Clicks a button, and gives the file that comes of it. */
export async function downloaded(page, button, scope = page) {
  const [download] = await Promise.all([page.waitForEvent("download"), scope.getByRole("button", { name: button }).click()]);
  const bytes = fs.readFileSync(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

export const savedRun = async (page, scope) => (await downloaded(page, "Save my run", scope)).text;
