/** The GM's moves with the cards: Next, a tap on a card, Undo, and a peek. */
import { addTyped } from "./box.js";
import { openDialog } from "./dialogs.js";
import { all, byId, is, on } from "./dom.js";
import { play, round, seen } from "./moves.js";
import { showRoll } from "./rolls.js";

const awaiting = () => is(document.body, "awaiting");

const drawing = () => is(document.body, "waiting-for-draws");
const later = /** @type {HTMLButtonElement} */ (byId("later"));
const JUST_DRAWN_MS = 1000;

let turning = 0;
/** When a player drew the last card. */
let lastDrawn = -JUST_DRAWN_MS;

/**
 * A move that changes whose turn it is. It means the turn as shown, or the one that such moves of ours are leading to.
 * @param {() => import("./live.js").Move} make @param {() => void} [then] @param {boolean} follows
 * @param {Element} [source]
 */
async function turn(make, then, follows = turning > 0, source) {
  turning++;
  await play(follows ? make : make(), then, source);
  turning--;
}

export async function next() {
  if (!round() && !(await addTyped())) return;
  if (awaiting() && !seen().up) return openDialog("pad");
  // Out of the box, the keys work; off a line, they are for whoever is up.
  byId("next").focus({ preventScroll: true });
  // It said "Draw for them" a moment ago, and must not end a turn that has only just begun.
  const up = () => (performance.now() - lastDrawn > JUST_DRAWN_MS && seen().up) || null;
  turn(() => (round() ? { move: "next", round: round(), up: up() } : { move: "deal" }));
}

// When the GM's own move calls for real cards, the pad opens. A player's move opens nothing under the GM's hand.
let wasAwaiting = awaiting();
let wasDrawing = drawing();
let called = false;
function follow() {
  called = awaiting() && !wasAwaiting;
  if (wasDrawing && !drawing() && !turning) lastDrawn = performance.now();
  [wasAwaiting, wasDrawing] = [awaiting(), drawing()];
  later.disabled = !is(later, "allowed");
  if (!is(document.body, "face-down") && document.body.matches(".peeking")) peek(); // its button has gone
  if (byId("take")) import("./draw.js");
}
follow();
document.addEventListener("patched", follow);
document.addEventListener("answered", () => called && !all("dialog[open] #pad").length && openDialog("pad"));

/** The card of this combatant, or its pip where it shares one. @param {string} who */
export const marker = (who) => all(`#spread [data-who="${who}"]`).pop();

/**
 * Take a card one step on: waiting, to acting, to done, and back.
 * @param {HTMLElement[]} holders @param {boolean} group whether all who share the card are flipped with it
 */
export function flip(holders, group) {
  if (!round() || !holders.length) return;
  turn(() => {
    /** @param {string[]} states */
    const first = (...states) => holders.find((holder) => states.some((state) => is(holder, state)))?.dataset.who;
    const [acting, waiting, done] = [first("acting", "paused"), first("waiting"), first("done")];
    const putOff = holders.map((holder) => holder.closest('[data-is~="later"]')).some(Boolean);
    if (putOff && !acting && !is(document.body, "face-down")) return { move: "step-in", who: waiting, round: round() };
    if (acting) return { move: "flip", who: acting, round: round(), group };
    if (done && !waiting) return { move: "flip-back", who: done, group };
    return { move: "act", who: waiting ?? holders[0].dataset.who, ...seen() };
  });
}

/**
 * Keys may run ahead of the screen, as Next does. A button means only the one who is shown to be up.
 * @param {import("./live.js").Move} move @param {Element} [button]
 */
function forWhoeverIsUp(move, button) {
  if (seen().up) turn(() => ({ ...move, who: seen().up, round: round() }), undefined, !button && turning > 0, button);
}

/** @param {Element} [button] */
export const actLater = (button) => forWhoeverIsUp({ move: "act-later" }, button);

/** @param {Element} [button] */
export const groupDone = (button) => forWhoeverIsUp({ move: "flip", group: true }, button);

/** It names the table as it is shown, so that it takes back no move that the GM has not seen. @param {"undo" | "redo"} move */
export function rewind(move) {
  turn(() => ({ move, version: Number(byId("undo").dataset.is) }), showRoll, true);
}

export function peek() {
  byId("peek").setAttribute("aria-pressed", String(document.body.classList.toggle("peeking")));
}

on("click", "#next", next);
on("click", "#group-done", groupDone);
on("click", "#later", actLater);
on("click", "#peek", peek);
on("click", "#undo, #redo", (button) => rewind(button.id));
on("click", ".place .slot", (slot) => {
  const place = slot.closest(".place");
  const members = all(".pip", place);
  const mayBeWrong = is(document.body, "correcting") && !is(place, "acting") && !slot.querySelector(".fixed");
  if (is(place, "undrawn")) turn(() => ({ move: "draw", who: place.dataset.who }));
  else if (!round() || is(place, "out")) openDialog(`combatant?who=${place.dataset.who}`);
  else if (mayBeWrong || slot.querySelector(".needs-card")) openDialog(`pad?who=${place.dataset.who}`);
  else flip(members.length ? members : [place], members.length > 0);
});
