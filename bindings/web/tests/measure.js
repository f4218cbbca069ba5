// Prints the figures of docs/page.md, each the median of some visits.
import fs from "node:fs";
import { Folder, launch } from "./support.js";

const VISITS = 7;
const share = (values, part) => values.toSorted((one, other) => one - other)[Math.floor(values.length * part)];

/** Times each frame up to its picture, which is before the planner gets the rest of it, and then in all. */
function timeFrames() {
  const [request, put] = [window.requestAnimationFrame, CanvasRenderingContext2D.prototype.putImageData];
  let [began, shown] = [0, 0];
  window.times = [];
  CanvasRenderingContext2D.prototype.putImageData = function (...values) {
    put.apply(this, values);
    shown = performance.now();
    window.firstFrame ??= shown;
  };
  window.requestAnimationFrame = (callback) => request((now) => {
    began = performance.now();
    callback(now);
    window.times.push([shown - began, performance.now() - began]);
  });
}

const folder = new Folder();
for (const flags of [[], ["--tune"]]) {
  const address = folder.export(...flags);
  const visits = [];
  for (let visit = 0; visit < VISITS; visit++) {
    const browser = await launch();
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(timeFrames);
    await page.goto(address);
    await page.locator("#message").waitFor({ state: "hidden" });
    await page.keyboard.down("ArrowRight");
    for (let jump = 0; jump < 8; jump++) {
      await page.keyboard.press("Space", { delay: 300 });
      await page.waitForTimeout(300);
    }
    const { firstFrame, times } = await page.evaluate(() => ({ firstFrame: window.firstFrame, times: window.times }));
    const [drawing, whole] = [0, 1].map((index) => times.map((time) => time[index]));
    visits.push({ first: firstFrame, median: share(drawing, 0.5), p95: share(drawing, 0.95), p95_with_planner: share(whole, 0.95), longest: Math.max(...whole) });
    await browser.close();
  }
  const medians = Object.keys(visits[0]).map((key) => `${key} ${share(visits.map((visit) => visit[key]), 0.5).toFixed(1)} ms`);
  console.log(["export", ...flags].join(" "), `${fs.statSync(new URL(address)).size} bytes,`, medians.join(", "));
}
