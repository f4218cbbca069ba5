// The page's frames, and its bar. The game, its picture and its panel are all the module's.
import { ask, bytesAt, element, isRunning, startModule } from "./module.js";
import { download } from "./download.js";
import { command, listen, pollGamepads, releaseAll, showButtons } from "./input.js";
import { addSource, followGame, startEditor, storedEdits } from "./editor.js";

/** Milliseconds. After drawing, the planner works up to this far into a frame. Where drawing is slow, it gets half as long as that. */
const BUSY_UNTIL = 12;
/** CSS pixels. A narrower page has no room for the game between the editor and the panel. */
const WIDE = 1000;

const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const veil = element("veil");
/** @type {number | undefined} */
let lastFrame;
let hasPanel = false;

/** @param {number} [now] The first frame has none, as loading is no time of play. */
function frame(now) {
  if (!isRunning()) return;
  const started = performance.now();
  if (pollGamepads()) veil.hidden = true;
  const seconds = veil.hidden && now && lastFrame ? (now - lastFrame) / 1000 : 0;
  lastFrame = now;

  // The browser rounds each edge to a pixel of the display, and only a canvas of that very size is sharp.
  const { left, top, right, bottom } = canvas.getBoundingClientRect();
  const density = devicePixelRatio;
  const size = [[left, right], [top, bottom]].map(([from, to]) => Math.max(1, Math.round(to * density) - Math.round(from * density)));
  const [width, height] = size;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

  const is_touched = document.body.classList.contains("touched");
  const status = ask({ frame: { seconds, size, density, is_touched } });
  context.putImageData(new ImageData(bytesAt(status.pixels, 4 * width * height), width), 0, 0);
  showButtons(status.buttons);
  followGame(status.files, status.mistake);
  hasPanel = status.has_panel;

  const spent = performance.now() - started;
  ask({ think: Math.max(BUSY_UNTIL - spent, spent / 2) / 1000 });
  requestAnimationFrame(frame);
}

/**
 * Stops time until a key, a button or a touch.
 * @param {string} text
 */
function wait(text) {
  releaseAll();
  veil.textContent = text;
  veil.hidden = false;
}

/** @param {boolean} tunes */
function followAttention(tunes) {
  const paused = "Paused. Click, tap or press a key to go on.";
  document.addEventListener("visibilitychange", () => document.hidden && wait(paused));
  // A designer may look at another window while the game goes on.
  addEventListener("blur", () => (tunes ? releaseAll() : wait(paused)));
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (veil.hidden = true), true);
  veil.addEventListener("pointerdown", () => canvas.focus());
  canvas.focus({ preventScroll: true });
  // In a frame, the keys may go to the page around it.
  if (!document.hasFocus() && !document.body.classList.contains("touched")) wait("Click to play");
}

function startBar() {
  const bar = /** @type {HTMLElement} */ (document.querySelector("nav"));
  bar.addEventListener("click", (event) => {
    const name = /** @type {HTMLElement} */ (event.target).dataset.command;
    if (name) command(name);
    // Or else Space would press the button again, and not jump.
    if (bar.contains(document.activeElement)) canvas.focus();
  });
  element("edit").addEventListener("click", () => {
    if (hasPanel && innerWidth < WIDE && element("editor").hidden) command("panel");
  });
  element("save-run").addEventListener("click", () => {
    const tape = ask("recording");
    // Several people's tapes will end up in one folder.
    const moment = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
    if (tape) download(`${document.title}-${moment}.tape`, [tape]);
  });
}

async function start() {
  await startModule(element("module").textContent ?? "");
  const edits = storedEdits();
  // If an edit crashes the game, the editor is still there to take it back.
  let opened = { tunes: Object.keys(edits).length > 0, levels: 1, edited: Object.keys(edits), first_file: "" };
  try {
    opened = ask({ open: { game: element("game").textContent, edits } });
  } finally {
    document.body.classList.toggle("tunes", opened.tunes);
    element("next-level").hidden = opened.levels < 2;
    for (const path of opened.edited) addSource(path, edits[path]);
    listen();
    startBar();
    startEditor(opened.first_file);
  }
  followAttention(opened.tunes);
  frame();
  element("message").hidden = true;
}

void start();
