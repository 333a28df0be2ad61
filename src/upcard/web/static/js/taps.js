/** A second tap on the same spot straight after the first is a slip, and is ignored. Keys never are. */

const SLIP_MS = 300;
const SPOT_PX = 24;

let last = { timeStamp: -SLIP_MS, clientX: 0, clientY: 0 };
let slipped = false;

/** @param {PointerEvent} tap */
function judge(tap) {
  const near = Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < SPOT_PX;
  slipped = near && tap.timeStamp - last.timeStamp < SLIP_MS;
}

/** @param {PointerEvent} tap */
function remember({ timeStamp, clientX, clientY }) {
  last = { timeStamp, clientX, clientY };
}

/** @param {MouseEvent} event */
function ignoreSlip(event) {
  // A click made by a key or a script has no detail, and a double click in text selects a word.
  const inText = /** @type {Element} */ (event.target).matches("textarea, input:read-write");
  if (!slipped || !event.detail || inText) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", judge, true);
addEventListener("pointerup", remember, true);
addEventListener("mousedown", ignoreSlip, true); // or it would take the focus from a dialog that has just opened
addEventListener("click", ignoreSlip, true);
