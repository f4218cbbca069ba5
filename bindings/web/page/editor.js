// The editor of a page with `--tune`. It keeps its own copy of each file, so a crash of the game loses none.
import { ask, element } from "./module.js";
import { download, zip } from "./download.js";

/** @typedef {{ original: string, text: string }} Source */
/** @typedef {{ file: string | null, line: number | null, text: string }} Mistake */

/** Milliseconds without typing, after which the game takes up the text. */
const TYPING_PAUSE = 250;
/** Pages on one host, or on one disk, share their storage. */
const STORAGE_KEY = `pronk:${location.pathname}`;

const chooser = /** @type {HTMLSelectElement} */ (element("file"));
const area = /** @type {HTMLTextAreaElement} */ (element("text"));
/** @type {Map<string, Source>} By path. */
const sources = new Map();
/** @type {Record<string, string>} What the game has yet to be given. */
let unsent = {};
let firstFile = "";
let typingTimer = 0;
let isStored = true;
/** @type {Mistake | null} */
let mistake = null;

const edited = () => [...sources].filter(([, { original, text }]) => text !== original);

/** @returns {Record<string, Source>} */
export function storedEdits() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    isStored = false;
    return {};
  }
}

function storeEdits() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(Object.fromEntries(edited())));
    isStored = true;
  } catch {
    isStored = false;
  }
}

function sendEdits() {
  clearTimeout(typingTimer);
  const write = unsent;
  unsent = {};
  if (Object.keys(write).length > 0) ask({ write });
}

function showEditor() {
  const changed = edited().map(([path]) => path);
  for (const option of chooser.options) option.text = option.value + (changed.includes(option.value) ? " (changed)" : "");
  element("save-files").toggleAttribute("disabled", changed.length === 0);
  element("revert").toggleAttribute("disabled", !changed.includes(chooser.value));

  // Setting it would lose the caret and the undo.
  const text = (sources.get(chooser.value)?.text ?? "").replace(/\r\n?/g, "\n");
  if (area.value !== text) area.value = text;
  const wrong = mistake?.file === chooser.value ? mistake.line : null;
  const numbers = text.split("\n").map((_, index) => `${index + 1}\n`);
  const lines = element("lines");
  lines.textContent = numbers.slice(0, wrong ? wrong - 1 : undefined).join("");
  if (wrong) lines.append(Object.assign(document.createElement("mark"), { textContent: wrong }), "\n", numbers.slice(wrong).join(""));
  lines.scrollTop = area.scrollTop;

  const kept = isStored ? "Your edits are kept in this browser." : "This browser won't keep your edits, so save your files before you leave.";
  element("remark").textContent = mistake?.text ?? `${kept} Esc goes back to the game.`;
  element("remark").className = mistake ? "mistake" : "";
}

/** @param {string} text */
function editChosen(text) {
  const source = sources.get(chooser.value);
  if (!source) return;
  source.text = source.original.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
  unsent[chooser.value] = source.text;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(sendEdits, TYPING_PAUSE);
  storeEdits();
  showEditor();
}

/**
 * @param {string} path
 * @param {Source} source
 */
export function addSource(path, source) {
  sources.set(path, source);
  chooser.add(new Option(path, path), [...sources.keys()].sort().indexOf(path));
  if (path === firstFile) chooser.value = path;
}

/**
 * Follows a frame.
 * @param {Record<string, string>} files Those that are new, or that the panel has written to.
 * @param {Mistake | null} latest
 */
export function followGame(files, latest) {
  if (Object.keys(files).length === 0 && latest?.text === mistake?.text) return;
  mistake = latest;
  for (const [path, text] of Object.entries(files)) {
    const source = sources.get(path);
    if (!source) {
      addSource(path, { original: text, text });
    } else if (source.text !== text) {
      source.text = text;
      storeEdits();
    }
  }
  showEditor();
}

function goToMistake() {
  if (!mistake?.file || !sources.has(mistake.file)) return;
  chooser.value = mistake.file;
  showEditor();
  const above = area.value.split("\n").slice(0, (mistake.line ?? 1) - 1);
  const start = above.reduce((length, line) => length + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start);
  area.scrollTop = above.length * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
}

/** @param {KeyboardEvent} event */
function onEditorKey(event) {
  const hasModifier = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
  // Unlike a change of the value, this can be undone.
  /** @type {(text: string) => void} */
  const type = (text) => void document.execCommand("insertText", false, text);
  if (event.key === "Escape") element("screen").focus();
  else if (event.key === "Tab" && !hasModifier && area.selectionStart === area.selectionEnd) type("  ");
  else if (event.key === "Enter" && !hasModifier && !event.isComposing) type(`\n${line.match(/^ */)}`);
  else if (event.key === "s" && (event.ctrlKey || event.metaKey)) sendEdits();
  else return;
  event.preventDefault();
}

function saveFiles() {
  // An archive must not reach out of the folder that it is unpacked in.
  /** @type {[string, string][]} */
  const files = edited().map(([path, { text }]) => [path.replaceAll("../", ""), text]);
  const [[path, text]] = files;
  if (files.length === 1) download(path.slice(path.lastIndexOf("/") + 1), [text]);
  else download(`${document.title}-files.zip`, zip(files));
}

/** @param {string} path The file to show first. */
export function startEditor(path) {
  firstFile = path;
  if (sources.has(path)) chooser.value = path;
  area.addEventListener("input", () => editChosen(area.value));
  area.addEventListener("keydown", onEditorKey);
  area.addEventListener("blur", sendEdits);
  area.addEventListener("scroll", () => (element("lines").scrollTop = area.scrollTop));
  chooser.addEventListener("change", showEditor);
  element("remark").addEventListener("click", goToMistake);
  element("save-files").addEventListener("click", saveFiles);
  element("revert").addEventListener("click", () => {
    // As if it were typed, so that Ctrl+Z brings the edits back.
    area.focus();
    area.select();
    document.execCommand("insertText", false, sources.get(chooser.value)?.original.replace(/\r\n?/g, "\n"));
  });
  element("edit").addEventListener("click", () => {
    const isOpen = !element("editor").toggleAttribute("hidden");
    element("edit").setAttribute("aria-pressed", String(isOpen));
    if (isOpen) goToMistake();
  });
  addEventListener("beforeunload", (event) => {
    if (!isStored && edited().length > 0) event.preventDefault();
  });
  showEditor();
}
