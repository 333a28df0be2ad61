/** The GM's screen: Next, flipping cards, and the keys. */
import { addTyped, typed } from "./box.js";
import { all, byId, is, on } from "./dom.js";
import { play, round } from "./moves.js";
import { openDialog } from "./dialogs.js";
import { openFor } from "./targets.js";
import "./hit-points.js";
import "./pad.js";

const STEPS = Object.entries({ acting: "flip", paused: "flip", waiting: "act", done: "flip-back" });

const up = () => byId("turn").dataset.up || null;

async function next() {
  if (!round() && !(await addTyped())) return;
  // Out of the box, the keys work; off a line, they are for whoever is up.
  byId("next").focus({ preventScroll: true });
  play(() => (round() ? { move: "next", round: round(), up: up() } : { move: "deal" }));
}

/** One tap takes a card on: waiting, to acting, to done, and back. @param {HTMLElement[]} holders */
function flip(holders) {
  if (!round() || !holders.length) return;
  play(() => {
    const [state, move] = STEPS.find(([state]) => holders.some((holder) => is(holder, state))) ?? ["", "act"];
    const who = (holders.find((holder) => is(holder, state)) ?? holders[0]).dataset.who;
    return move === "flip-back" ? { move, who } : { move, who, round: round() };
  });
}

function peek() {
  byId("peek").ariaPressed = String(document.body.classList.toggle("peeking"));
}

/** The line that the focus is on, or else that of whoever is up. */
function line() {
  return /** @type {HTMLElement | null} */ (
    document.activeElement?.closest(".line") ?? document.getElementById(`l-${up()}`)
  );
}

/** @param {number} step */
function walk(step) {
  const lines = all(".line");
  const here = line();
  const there = lines.at(here ? (lines.indexOf(here) + step) % lines.length : 0);
  if (there) all(".name", there)[0].focus();
}

const groupDone = () => up() && play({ move: "flip", who: up(), round: round(), group: true });
const inChaos = () => is(document.body, "chaos");

/** @type {Record<string, () => unknown>} */
const KEYS = {
  n: next,
  " ": next,
  g: groupDone,
  u: () => play({ move: "undo" }),
  r: () => play({ move: "redo" }),
  a: () => typed.focus(),
  "/": () => typed.focus(),
  j: () => walk(1),
  k: () => walk(-1),
  d: () => openFor("hp", line()?.dataset.who ?? ""),
  e: () => openFor("effect", line()?.dataset.who ?? ""),
  f: () => flip([line() ?? []].flat()),
  h: () => all("[data-hide]", line() ?? document.head)[0]?.click(),
  c: () => inChaos() && openDialog("clash"),
  p: () => inChaos() && peek(),
  m: () => openDialog("fight"),
  l: () => openDialog("log"),
  "?": () => openDialog("keys"),
};

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  // A dialog that has just closed keeps the focus until the next frame.
  const field = target.matches("input:not([type=radio], [type=checkbox], [type=file], dialog *)");
  const pressing = event.key === " " && target.matches(":is(button, a, input):not(dialog *)");
  if (field || pressing || event.altKey || all("dialog[open]").length) return;
  const undoing = event.key.toLowerCase() === "z" && (event.shiftKey ? "r" : "u");
  const action = KEYS[event.ctrlKey || event.metaKey ? undoing || "" : event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});

// A button that was clicked does not keep the focus, or Space would press it again.
document.addEventListener("click", ({ detail }) => detail && all("body > :not(dialog) button:focus")[0]?.blur(), true);

on("click", "#next", next);
on("click", "#group-done", groupDone);
on("click", "#peek", peek);
on("click", "[data-tap]", (slot) => {
  const place = slot.closest(".place");
  const members = all(".pip", place);
  if (!round() || is(place, "out")) openDialog(`combatant?who=${place.dataset.who}`);
  else if (slot.querySelector(".no-card")) openDialog(`pad?who=${place.dataset.who}`);
  else flip(members.length ? members : [place]);
});
on("submit", "#box", (_, event) => {
  event.preventDefault();
  addTyped();
});

/** On a narrow screen the cards lie in one row, which follows the turn. */
let followed = "";
function follow() {
  const [card] = all('.place[data-is~="acting"]');
  if (!card || card.id === followed) return;
  followed = card.id;
  byId("spread").scrollTo({ left: card.offsetLeft - 1.3 * card.offsetWidth });
}
document.addEventListener("patched", follow);
follow();
