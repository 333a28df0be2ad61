/** A phone: flip your card, peek at it, take a move back, and have whoever is up in view. */
import "./awake.js";
import "./copy.js";
import "./draw.js";
import "./faces.js";
import "./effects.js";
import "./hit-points.js";
import "./pad.js";
import { callPlayer } from "./chime.js";
import { openDialog, toast } from "./dialogs.js";
import { all, byId, is, on } from "./dom.js";
import { play, seen } from "./moves.js";

const PEEK_MS = 4000;
const takeBack = /** @type {HTMLButtonElement} */ (byId("take-back"));
const upHere = () => (is(byId("call"), "up") ? `${seen().round} ${seen().up}` : "");
let hands = all(".hand").length;
let wasUp = upHere();
let peeking = 0;
/** @type {string[]} */
let questions = [];

/** The first of those who share this hand's card who can. @param {HTMLElement} hand @param {string} flag */
const whoCan = (hand, flag) => all(`[data-is~="${flag}"]`, hand)[0]?.dataset.who;

/** @param {HTMLElement} button */
function act(button) {
  const who = whoCan(handOf(button), "can-act");
  play({ move: "act", who, ...seen() }, undefined, button);
}

/** @param {HTMLElement} button */
function flip(button) {
  const who = whoCan(handOf(button), "can-flip");
  play({ move: "flip", who, round: seen().round, group: button.matches(".flip-all") }, undefined, button);
}

/** @param {HTMLElement} part */
const handOf = (part) => /** @type {HTMLElement} */ (part.closest(".hand"));

/** A card turns back by itself, so that one left on the table gives nothing away. @param {HTMLElement} hand */
function peek(hand) {
  const shown = hand.classList.contains("peeking");
  const hide = () => document.querySelector(".hand.peeking")?.classList.remove("peeking");
  hide();
  hand.classList.toggle("peeking", !shown);
  clearTimeout(peeking);
  peeking = setTimeout(hide, PEEK_MS);
}

/** Bring the hand of whoever is up into view, with a companion's monster card open. */
function showWhoIsUp() {
  const [hand] = all('.hand[data-is~="acting"]');
  if (!hand) return;
  if (all('.member[data-is~="acting"]', hand).length) all("details", hand)[0]?.setAttribute("open", "");
  if (!inView(hand, all(".members", hand)[0] ?? all(".plays", hand)[0])) hand.scrollIntoView();
}

/** A new question may be for a character who is off the screen. */
function showNewQuestion() {
  const asked = all(".hand [role=alert], .hand .reminder, .hand .alarm");
  /** @param {HTMLElement} question */
  const key = (question) => `${handOf(question).id} ${question.textContent}`;
  const fresh = asked.find((each) => !questions.includes(key(each)));
  questions = asked.map(key);
  if (fresh && !inView(fresh, fresh)) fresh.scrollIntoView({ block: "center" });
}

/** Whether all from one to the other shows between the bars. @param {Element} first @param {Element} last */
const inView = (first, last) =>
  first.getBoundingClientRect().top >= byId("call").offsetHeight &&
  last.getBoundingClientRect().bottom <= innerHeight - byId("news").offsetHeight;

function enableButtons() {
  takeBack.disabled = !is(takeBack, "allowed");
  takeBack.hidden = byId("chime").hidden = is(byId("seat"), "new");
  for (const button of /** @type {HTMLButtonElement[]} */ (all(".plays > [value]")))
    button.disabled = !is(handOf(button), button.value);
}

on("change", "input.sheet", async (input) => {
  const [file] = input.files;
  input.value = "";
  if (!file) return;
  const reader = await import("./imports.js").catch(() => null);
  if (reader) reader.bringFile(file, { who: input.closest("[data-who]")?.dataset.who });
  else toast("Upcard cannot be reached. Once it is back, reload this page.", true); // a failed import may be remembered
});
on("click", ".plays .act", act);
for (const move of ["act-later", "step-in"])
  on("click", `.plays .${move}`, (button) =>
    play({ move, who: whoCan(handOf(button), `can-${move}`), round: seen().round }, undefined, button),
  );
on("click", '#screen:not([data-is~="cards-only"]) #news', () => openDialog("told"));
on("click", ".plays .flip, .plays .flip-all", flip);
on("click", ".hand .slot", (slot) => {
  const hand = handOf(slot);
  if (is(hand, "undrawn")) play({ move: "draw", who: hand.dataset.who }, undefined, slot);
  else if (is(hand, "can-flip")) flip(slot);
  else if (is(hand, "can-enter")) openDialog(`pad?who=${hand.dataset.who}`);
  else peek(hand);
});

document.addEventListener("patched", () => {
  enableButtons();
  const held = all(".hand").length;
  if (held !== hands) byId("picker").toggleAttribute("open", !held);
  if (held && !hands) scrollTo(0, 0);
  hands = held;
  showNewQuestion();
});
document.addEventListener("fanned", callPlayer);
document.addEventListener("announced", () => {
  const up = upHere();
  if (up && !wasUp) callPlayer();
  if (up && up !== wasUp) showWhoIsUp();
  wasUp = up;
});
enableButtons();
showNewQuestion();
showWhoIsUp();
