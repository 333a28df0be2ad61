/** The GM's screen: Next, flipping cards, the keys, and the list of tables. */
import { addTyped, typed } from "./box.js";
import { all, byId, is, on } from "./dom.js";
import { play, round } from "./moves.js";
import { ask, openFor, openSheet } from "./sheets.js";

const up = () => byId("turn").dataset.up || null;

async function next() {
  if (round()) return play(() => ({ move: "next", round: round(), up: up() }));
  // The focus leaves the box, so that the keys work from the first turn on.
  return (await addTyped()) && play({ move: "deal" }, () => byId("next").focus({ preventScroll: true }));
}

/** One tap takes a card on: waiting, to acting, to done, and back. @param {HTMLElement[]} holders */
function flip(holders) {
  if (!round()) return;
  for (const [state, move] of Object.entries({ acting: "flip", paused: "flip", waiting: "act", done: "flip-back" })) {
    const who = holders.find((holder) => is(holder, state))?.dataset.who;
    if (who) return play(move === "flip-back" ? { move, who } : { move, who, round: round() });
  }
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
  f: () => flip([line() ?? document.body]),
  h: () => all("[data-hide]", line() ?? document.head)[0]?.click(),
  c: () => inChaos() && openSheet("clash"),
  p: () => inChaos() && peek(),
  m: () => openSheet("fight"),
  l: () => openSheet("log"),
  "?": () => openSheet("keys"),
};

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.matches("input:not([type=radio], [type=checkbox], [type=file])") || all("dialog[open]").length;
  if (typing || event.altKey || (event.key === " " && target.matches("button, a, input"))) return;
  const undoing = event.key.toLowerCase() === "z" && (event.shiftKey ? "r" : "u");
  const action = KEYS[event.ctrlKey || event.metaKey ? undoing || "" : event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});

on("click", "#next", next);
on("click", "#group-done", groupDone);
on("click", "#peek", peek);
on("click", "[data-tap]", (slot) => {
  const place = slot.closest(".place");
  const members = all(".pip", place);
  if (slot.querySelector(".no-card"))
    openSheet(`${round() && !is(place, "out") ? "pad" : "combatant"}?who=${place.dataset.who}`);
  else flip(members.length ? members : [place]);
});
on("submit", "#box", (_, event) => {
  event.preventDefault();
  if (typed.value.trim()) addTyped();
  else if (!round() && document.activeElement === typed) next();
});

/** Go to the table that a request names, and make it the usual one. @param {string} address @param {BodyInit} body */
async function openNew(address, body) {
  const answer = await ask(address, { method: "POST", body });
  if (answer) openTable((await answer.json()).id);
}

/** @param {string} id */
async function openTable(id) {
  if (await ask(`/api/tables/${id}/moves`, { method: "POST", body: '{"move":"use"}' })) location.assign(`/gm/${id}`);
}

on("click", "[data-table]", (button) => openTable(button.dataset.table));
on("change", "[data-import]", (input) => openNew("/api/imports", input.files[0]));
on("submit", "#new-table", (form, event) => {
  event.preventDefault();
  openNew("/api/tables", JSON.stringify({ name: form.elements.name.value }));
});
on("click", "[data-api]", async (button) => {
  const [method, address] = button.dataset.api.split(" ");
  if (confirm(button.dataset.ask) && (await ask(address, { method }))) location.assign("/gm");
});
