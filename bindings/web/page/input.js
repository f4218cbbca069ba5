// Keys, gamepads, the pointer and fingers. The module decides what each of them does.
import { ask, element } from "./module.js";

/** The buttons of a standard gamepad, in order, as `controls.yaml` names them. */
const GAMEPAD = `South East West North LeftTrigger RightTrigger LeftTrigger2 RightTrigger2 Select Start
  LeftThumb RightThumb DPadUp DPadDown DPadLeft DPadRight Mode`.split(/\s+/);
/** As shares of the cross's radius: how far a thumb must go to steer. Up and down take more, as they are seldom meant. */
const [ACROSS, ALONG] = [0.15, 0.45];
/** Points that a wheel's line is worth. */
const WHEEL_LINE = 17;

const screen = element("screen");
/** @type {Record<"gamepad" | "command", Set<string>>} */
const held = { gamepad: new Set(), command: new Set() };
/** @type {Map<number, string[]>} What each finger on the pad holds. */
const fingers = new Map();

/**
 * Tells the module of each button that has changed.
 * @param {"gamepad" | "command"} device
 * @param {string[]} names All that are down now.
 */
function hold(device, names) {
  const now = new Set(names);
  for (const name of new Set([...held[device], ...now])) {
    if (now.has(name) !== held[device].has(name)) ask({ [device]: { name, down: now.has(name) } });
  }
  held[device] = now;
}

/** @param {string} name */
export function command(name) {
  for (const down of [true, false]) ask({ command: { name, down } });
}

function followFingers() {
  hold("command", [...fingers.values()].flat());
  for (const part of element("pad").querySelectorAll("i, b")) part.classList.toggle("held", held.command.has(part.classList[0]));
}

/** For when the releases will never come. */
export function releaseAll() {
  fingers.clear();
  followFingers();
  held.gamepad.clear();
  ask("release_all");
}

/** Says whether a button is down. */
export function pollGamepads() {
  /** @type {Gamepad[]} */
  let pads = [];
  try {
    pads = navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be denied them, and so may a page that isn't served securely.
  }
  hold("gamepad", GAMEPAD.filter((_, index) => pads.some((pad) => pad.buttons[index]?.pressed)));
  /** @type {(index: number) => number} */
  const axis = (index) => pads.map((pad) => pad.axes[index] ?? 0).reduce((one, other) => (Math.abs(other) > Math.abs(one) ? other : one), 0);
  ask({ stick: [axis(0), -axis(1)] });
  return held.gamepad.size > 0;
}

/** @param {[name: string, label: string][]} buttons */
export function showButtons(buttons) {
  const box = element("buttons");
  if (box.dataset.shown === String(buttons)) return;
  box.dataset.shown = String(buttons);
  box.replaceChildren();
  for (const [name, label] of buttons) {
    const button = box.appendChild(Object.assign(document.createElement("b"), { className: name, textContent: label }));
    if (label !== name) button.dataset.name = name;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const down = event.type === "keydown";
  const target = /** @type {Element} */ (event.target);
  const isForButton = target.matches("button") && ["Tab", "Enter", "Space"].includes(event.code);
  if (down && (isForButton || target.closest("#editor"))) return;
  const is_shortcut = event.ctrlKey || event.metaKey || event.altKey;
  const typed = event.key?.length === 1 && !event.shiftKey && !event.altKey ? event.key : null;
  if (ask({ key: { code: event.code ?? "", typed, down, is_shortcut } }) && down) {
    event.preventDefault();
    document.body.classList.remove("touched");
  }
  // While Cmd is down, macOS reports no other release.
  if (!down && event.key === "Meta") releaseAll();
}

/** @param {PointerEvent} event */
function onPointer(event) {
  if (!event.isPrimary) return;
  const { left, top, width } = screen.getBoundingClientRect();
  const density = /** @type {HTMLCanvasElement} */ (screen).width / width;
  ask({ pointer: [(event.clientX - left) * density, (event.clientY - top) * density] });
  if (event.type === "pointermove" || event.button > 0) return;
  const down = event.type === "pointerdown";
  if (down) screen.setPointerCapture(event.pointerId);
  ask({ press: { down, is_modified: event.ctrlKey || event.shiftKey || event.altKey || event.metaKey } });
}

/**
 * A thumb that began on the cross steers however far it slides, and one on the buttons holds whichever it is over.
 * @param {PointerEvent} event
 */
function onFinger(event) {
  const { type, pointerId, clientX, clientY } = event;
  const target = /** @type {Element} */ (event.target);
  if (type === "pointerup" || type === "pointercancel") {
    fingers.delete(pointerId);
  } else if (type === "pointerdown" || fingers.has(pointerId)) {
    target.setPointerCapture(pointerId);
    if (target.closest("#cross")) {
      const { left, top, width } = element("cross").getBoundingClientRect();
      const [x, y] = [clientX - left, clientY - top].map((offset) => (2 * offset) / width - 1);
      const ways = { left: x < -ACROSS, right: x > ACROSS, up: y < -ALONG, down: y > ALONG };
      fingers.set(pointerId, Object.entries(ways).flatMap(([way, isHeld]) => (isHeld ? [way] : [])));
    } else {
      const button = document.elementFromPoint(clientX, clientY)?.closest("#buttons b");
      if (button) fingers.set(pointerId, [button.classList[0]]);
    }
  }
  followFingers();
}

export function listen() {
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    screen.addEventListener(type, onPointer);
    element("pad").addEventListener(type, onFinger);
  }
  screen.addEventListener("pointerleave", () => ask({ pointer: null }));
  screen.addEventListener("wheel", (event) => {
    if (event.ctrlKey || !document.body.classList.contains("tunes")) return;
    event.preventDefault();
    ask({ wheel: -event.deltaY * (event.deltaMode ? WHEEL_LINE : 1) });
  }, { passive: false });
  element("pad").addEventListener("contextmenu", (event) => event.preventDefault());

  document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") document.body.classList.add("touched");
  });
}
