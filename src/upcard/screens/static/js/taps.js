/**
 * Taps that were not meant are ignored: a second on the same spot straight after the first, unless a third shows that
 * it was meant, and one aimed at a control that has just given way to another, which is said. Keys never are.
 */
import { toast } from "./dialogs.js";
import { all } from "./dom.js";

const SLIP_MS = 300;
const SPOT_PX = 24;
/** Nobody can aim at what has been on the screen for less. */
const FRESH_MS = 50;

let last = { timeStamp: -SLIP_MS, clientX: 0, clientY: 0 };
/** @typedef {{at: number, boxes: [Element, DOMRect][]}} Layout */
/** Where the controls were before each recent change. @type {Layout[]} */
let layouts = [];
/** Measured while a move is on its way, so that its patch need not wait for that. @type {Layout | null} */
let ahead = null;
/** The control that is being pressed. @type {HTMLElement | null} */
let aimed = null;
/** How many quick taps there have been on this spot, and their control if it has been the same for all. */
let run = { taps: 0, on: /** @type {Element | null} */ (null) };
/** Whether the page has changed since the press began. */
let changedSince = false;
let gaveWay = false;

export const sayChanged = () => toast("The screen changed just as you pressed. Look, and press again.", true);

const CONTROLS = "button:enabled, a, [type=checkbox], [type=radio]";

/** @param {Element | null} part @returns {HTMLElement | null} */
const controlOf = (part) => (part?.closest("label")?.control ?? part)?.closest(CONTROLS) ?? null;

/** @returns {Layout} */
function measure() {
  const [dialog] = all("dialog[open]");
  const controls = dialog ? all(CONTROLS, dialog) : all(`:is(${CONTROLS}):not(dialog *)`);
  return {
    at: performance.now(),
    boxes: controls.map((each) => [each, (each.closest("label") ?? each).getBoundingClientRect()]),
  };
}

function noteControls() {
  const at = performance.now();
  const { boxes } = ahead && at - ahead.at < FRESH_MS ? ahead : measure();
  [ahead, changedSince] = [null, true];
  layouts = [...layouts.filter((layout) => at - layout.at < SLIP_MS), { at, boxes }];
}

/** @param {PointerEvent} tap */
function judge({ timeStamp, clientX: x, clientY: y, target }) {
  aimed = controlOf(/** @type {Element} */ (target));
  changedSince = false;
  /** @param {[Element, DOMRect]} was */
  const here = ([, box]) => x > box.left && x < box.right && y > box.top && y < box.bottom;
  const before = layouts.filter(({ at }) => timeStamp - at < SLIP_MS).map(({ boxes }) => boxes.filter(here));
  gaveWay = Boolean(aimed) && before.some((were) => were.length && were.every(([control]) => control !== aimed));
  const again = Math.hypot(x - last.clientX, y - last.clientY) < SPOT_PX && timeStamp - last.timeStamp < SLIP_MS;
  run = again ? { taps: run.taps + 1, on: run.on === aimed ? aimed : null } : { taps: 1, on: aimed };
  if (aimed && run.taps > 2 && !run.on) gaveWay = true;
}

/** @param {PointerEvent} tap */
function finish({ timeStamp, clientX: x, clientY: y }) {
  last = { timeStamp, clientX: x, clientY: y };
  if (aimed && changedSince && aimed !== controlOf(document.elementFromPoint(x, y))) gaveWay = true;
  if (gaveWay && run.taps !== 2) sayChanged();
}

/** @param {MouseEvent} event */
function ignoreSlip(event) {
  // A click made by a key or a script has no detail, and a double click in text selects a word.
  if (!event.detail || /** @type {Element} */ (event.target).matches("textarea, input:read-write")) return;
  if (gaveWay || run.taps === 2) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (run.taps === 3 && event.type === "click" && aimed?.matches("button")) {
    aimed.click(); // the second was meant after all
  }
}

document.addEventListener("sent", () => (ahead = measure()));
document.addEventListener("patching", noteControls);
addEventListener("pointerdown", judge, true);
addEventListener("pointerup", finish, true);
addEventListener("mousedown", ignoreSlip, true); // or it would take the focus from a dialog that has just opened
addEventListener("click", ignoreSlip, true);
