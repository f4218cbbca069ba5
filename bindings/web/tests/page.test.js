// Exported pages in Chromium, used as a playtester and a designer would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { after, test } from "node:test";
import { Folder, PHONE, downloaded, frames, hashes, holding, launch, savedRun, started, visit } from "./support.js";

const HERO = "configs/characters/hero.yaml";
const MINE = "# mine\njump:\n  height: 3 tiles  # tall\n  duration: 0.4 s\nscripts: [dash]\n";
const FLAT = "spawn: [0, 0]\nshapes: [{rect: [-900, -16, 1800, 16]}]\n";
/** The goal is on a step of 40 px, which a jump of 48 px clears and one of 32 px doesn't. */
const STEP = `spawn: [0, 0]
shapes: [{rect: [-40, -16, 200, 16]}, {rect: [60, 0, 100, 40]}]
zones: [{name: goal, kind: goal, rect: [140, 40, 16, 16]}]`;
/** From src/draw/palette.rs. */
const [GOOD, ERROR] = [[136, 240, 170], [255, 128, 136]];

const browser = await launch();
after(() => browser.close());

async function play(t, { level = FLAT, files, flags = [], ...options } = {}) {
  const folder = new Folder({ [HERO]: MINE, "configs/levels/playground.yaml": level, ...files });
  const page = await visit(t, browser, folder.export(...flags), options);
  await started(page);
  return { folder, page };
}

const peak = (rows) => Math.max(...rows.map((row) => row.y));
const has = (rows, event) => rows.some((row) => row.events.includes(event));

/** How many of the canvas's pixels in a rectangle are about this colour. */
function count(page, colour, rectangle) {
  return page.evaluate(([wanted, area]) => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(...area);
    let found = 0;
    for (let index = 0; index < data.length; index += 4) found += wanted.every((part, at) => Math.abs(data[index + at] - part) < 24);
    return found;
  }, [colour, rectangle]);
}

/** Waits for the headline of the verdict to have this colour. */
async function verdict(page, colour) {
  const width = await page.evaluate(() => document.querySelector("canvas").width);
  for (let tries = 0; tries < 200; tries++) {
    await frames(page, 10);
    if ((await count(page, colour, [width - 360, 14, 200, 30])) > 30) return;
  }
  assert.fail("the verdict never came");
}

async function type(page, text) {
  await page.locator("#text").fill(text);
  await page.keyboard.press("Escape");
  await frames(page, 1);
}

test("keys play, and the saved run replays to the same hash", async (t) => {
  const { folder, page } = await play(t);
  await holding(page, ["ArrowRight"], 20);
  await holding(page, ["ArrowRight", "Space"], 40);
  // None of the designer's keys does anything, and neither does a click.
  for (const key of ["c", "f", "i", "Comma", "Escape"]) await page.keyboard.press(key);
  await page.mouse.click(200, 300);
  await frames(page, 30);
  const tape = await savedRun(page);
  const rows = folder.replay(tape);
  assert.ok(Math.abs(rows.at(-1).tick - 90) <= 1);
  assert.ok(Math.abs(peak(rows) - 48) < 0.1);
  assert.deepEqual(hashes(tape), [rows.at(-1).hash]);
  assert.doesNotMatch(tape, /left|can't replay/);
  assert.deepEqual(page.requests.filter((url) => !url.startsWith("blob:")), [page.url()]);
  assert.equal(await page.locator("#cross").isVisible(), false);
});

test("a gamepad plays", async (t) => {
  const before = () => (navigator.getGamepads = () => [null, { axes: [-0.6, 0], buttons: [{ pressed: true }] }]);
  const { page } = await play(t, { before });
  await frames(page, 30);
  // Past the dead zone of 20%, 0.6 is half of the travel.
  assert.match(await savedRun(page), /^\d+ x=-0\.5 jump$/m);
});

test("two thumbs play on a phone, with the buttons that the character uses", async (t) => {
  const { folder, page } = await play(t, PHONE);
  assert.deepEqual(await page.locator("#buttons b").allTextContents(), ["jump", "dash"]);
  const canvas = await page.locator("canvas").evaluate((it) => [it.width, it.height - 3 * it.clientHeight]);
  assert.deepEqual(canvas, [3 * 390, 0]);
  const at = async (selector, id) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { x: x + width / 2, y: y + height / 2, id };
  };
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...touchPoints) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page, 10);
  };
  const [right, left, jump] = [await at("#cross .right", 0), await at("#cross .left", 0), await at("#buttons .jump", 1)];
  await touch("touchStart", right);
  await touch("touchStart", right, jump);
  await touch("touchMove", left, jump);
  await page.locator("#cross .left.held").waitFor();
  await frames(page, 10);
  await touch("touchEnd");
  const tape = await savedRun(page);
  assert.match(tape, /^\d+ right\n\d+ right jump\n\d+ left jump\n\d+\n/m);
  assert.deepEqual(hashes(tape), [folder.replay(tape).at(-1).hash]);
});

test("a goal leads to the next level, and the tape has every run", async (t) => {
  const files = { "first.yaml": `${FLAT}zones: [{kind: goal, rect: [40, 0, 16, 16]}]` };
  const { folder, page } = await play(t, { files, flags: ["-l", "first.yaml", "-l", "playground"] });
  await holding(page, ["ArrowRight"], 40);
  await frames(page, 120);
  await holding(page, ["ArrowLeft"], 10);
  await page.getByRole("button", { name: "Restart" }).click();
  await frames(page, 5);
  const tape = await savedRun(page);
  const runs = ["1", "2"].map((run) => folder.replay(tape, "--run", run));
  assert.ok(has(runs[0], "goal") && runs[1].at(-1).x < 0);
  assert.deepEqual(hashes(tape), runs.map((rows) => rows.at(-1).hash));
});

test("no time passes while it is hidden, and no key stays down", async (t) => {
  const { page } = await play(t);
  await page.keyboard.down("ArrowRight");
  await frames(page, 10);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await frames(page, 30);
  await page.getByText("Paused").click();
  await frames(page, 5);
  assert.match(await savedRun(page), /^(9|10) right\n5\n#/m);
});

test("it plays in a frame of another site, which has no storage for it", async (t) => {
  const folder = new Folder({ [HERO]: MINE, "configs/levels/playground.yaml": FLAT });
  folder.export("--tune");
  const frame = '<iframe src="game.html" width="900" height="500" sandbox="allow-scripts allow-downloads"></iframe>';
  const server = http.createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === "/game.html" ? fs.readFileSync(`${folder.path}/game.html`) : frame);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const page = await visit(t, browser, `http://127.0.0.1:${server.address().port}/`);
  const inner = page.frames()[1];
  await started(inner);
  await inner.getByRole("button", { name: "Restart" }).click();
  await page.keyboard.down("ArrowRight");
  await frames(inner, 20);
  assert.match(await savedRun(page, inner), /^\d+ right$/m);
  assert.match(await inner.locator("#remark").textContent(), /won't keep your edits/);
});

test("a slider changes the file and the verdict, and undo takes it back", async (t) => {
  const plain = MINE.replace("scripts: [dash]\n", "");
  const { page } = await play(t, { level: STEP, files: { [HERO]: plain }, flags: ["--tune"] });
  await verdict(page, GOOD);
  // The chosen row is found by its highlight.
  let row = 150;
  while ((await count(page, [44, 37, 74], [920, row, 20, 1])) < 10 || (await count(page, [44, 37, 74], [1040, row, 100, 1])) < 100) row++;
  const { y } = await page.locator("canvas").boundingBox();
  for (const act of [() => page.mouse.move(1120, y + row + 10), () => page.mouse.down(), () => page.mouse.move(1065, y + row + 10), () => page.mouse.up()]) {
    await act();
    await frames(page, 2);
  }
  await verdict(page, ERROR);
  const { name, text } = await downloaded(page, "Save my files");
  const [, tiles] = text.match(/height: ([\d.]+) tiles?/);
  assert.ok(tiles < 2.5);
  assert.deepEqual([name, text.replace(/[\d.]+ tiles?/, "3 tiles")], ["hero.yaml", plain]);

  await page.keyboard.press("Control+z");
  await verdict(page, GOOD);
  assert.equal(await page.locator("#text").inputValue(), plain);
});

test("an edit plays at once, a mistake shows its line, and both outlast a reload", async (t) => {
  const { folder, page } = await play(t, { flags: ["--tune"] });
  const jumpsAs = async (text) => {
    await page.keyboard.press("r");
    await holding(page, ["Space"], 40);
    const tape = await savedRun(page);
    folder.write(HERO, text);
    assert.equal(hashes(tape).at(-1), folder.replay(tape).at(-1).hash);
  };
  const higher = MINE.replace("3 tiles", "5 tiles").replace("dash", "dash, double_jump");
  await page.getByRole("button", { name: "Edit files" }).click();
  await type(page, higher);
  await jumpsAs(higher);
  assert.equal(await page.locator("option", { hasText: "scripts/double_jump.lua" }).count(), 1);
  await page.reload();
  await started(page);
  await jumpsAs(higher);

  const broken = higher.replace("duration", "<b>duration</b>");
  await page.getByRole("button", { name: "Edit files" }).click();
  await type(page, broken);
  assert.match(await page.locator("#remark").textContent(), /hero\.yaml:4: .*<b>duration/);
  assert.equal(await page.locator("#lines mark").textContent(), "4");
  await jumpsAs(higher);
  await page.reload();
  await started(page);
  assert.equal(await page.locator("#text").inputValue(), broken);
  await jumpsAs(MINE);
});

test("a script's faults are caught, and several files come as an archive", async (t) => {
  const { folder, page } = await play(t, { flags: ["--tune"] });
  await page.getByRole("button", { name: "Edit files" }).click();
  await type(page, `${MINE}# \u00e9\n`);
  await page.locator("#file").selectOption("scripts/dash.lua");
  let script;
  for (const fault of ["error('no')", "while true do end", "local function f() return 1 + f() end f()"]) {
    script = `return {\n  on_tick = function(c)\n    ${fault}\n  end,\n}\n`;
    await type(page, script);
    await frames(page, 2);
    assert.match(await page.locator("#remark").textContent(), /^scripts\/dash\.lua:3: /);
  }
  folder.write("files.zip", (await downloaded(page, "Save my files")).bytes);
  const unpack = (name) => execFileSync("unzip", ["-p", "files.zip", name], { cwd: folder.path, encoding: "utf8" });
  assert.deepEqual([unpack(HERO), unpack("scripts/dash.lua")], [`${MINE}# \u00e9\n`, script]);
});

test("an old browser and a crash each get a message", async (t) => {
  const address = new Folder().export();
  const old = await visit(t, browser, address, { before: () => delete window.DecompressionStream });
  await old.getByText("can't start in this browser").waitFor();

  const page = await visit(t, browser, address);
  await started(page);
  await page.evaluate(() => {
    performance.now = () => {
      throw new Error("a fault inside the module");
    };
    setTimeout(() => window.frames_(1, 16));
  });
  await page.getByText("the game has crashed").waitFor();
});

test("every shipped character in every level has the command's hash, or else the module is stale", async (t) => {
  const folder = new Folder();
  const names = (kind) => fs.readdirSync(new URL(`../../../configs/${kind}`, import.meta.url)).map((file) => file.replace(".yaml", ""));
  const moves = [["ArrowRight"], ["ArrowRight", "Space"], ["ArrowRight", "x", "q"], ["Space", "e", "ArrowUp"], ["ArrowLeft", "v", "ArrowDown"], ["ArrowRight", "Space", "q"]];
  const levels = names("levels");
  const page = await visit(t, browser, "about:blank", { viewport: { width: 320, height: 120 } });
  for (const character of names("characters")) {
    const address = folder.export("-c", character, ...levels.flatMap((level) => ["-l", level]));
    await page.goto(address);
    await started(page);
    await page.evaluate(([count, script]) => {
      const send = (type, key) => document.body.dispatchEvent(new KeyboardEvent(type, { bubbles: true, code: key.length > 1 ? key : `Key${key.toUpperCase()}` }));
      for (let level = 0; level < count; level++) {
        for (const keys of [...script, ...script, ["l"]]) {
          for (const key of keys) send("keydown", key);
          if (keys[0] !== "l") window.frames_(2, 250);
          for (const key of keys) send("keyup", key);
        }
      }
    }, [levels.length, moves]);
    const tape = await savedRun(page);
    for (const [index, hash] of hashes(tape).entries()) {
      const [row] = folder.replay(tape, "--run", String(index + 1), "--last");
      assert.equal(hash, row.hash, `${character}, run ${index + 1}. Run bindings/web/build.`);
    }
    assert.deepEqual(new Set([...tape.matchAll(/#pronk level (\w+)/g)].map((found) => found[1])), new Set(levels));
  }
});
