/** A phone: flip your card, peek at it, and feel it when you are up. */
import "./hit-points.js";
import "./pad.js";
import { bringFile } from "./imports.js";
import { all, byId, is, on } from "./dom.js";
import { play, round } from "./moves.js";
import { openDialog } from "./dialogs.js";

const PEEK_MS = 4000;
let hands = all(".hand").length;
let wasUp = byId("call").matches(".up");
let peeking = 0;

/** @param {HTMLElement} hand @param {string} move */
const turn = (hand, move) => play({ move, who: hand.dataset.who, round: round() });

/** A card turns back by itself, so that one left on the table gives nothing away. @param {HTMLElement} hand */
function peek(hand) {
  const shown = hand.classList.contains("peeking");
  const hide = () => document.querySelector(".peeking")?.classList.remove("peeking");
  hide();
  hand.classList.toggle("peeking", !shown);
  clearTimeout(peeking);
  peeking = setTimeout(hide, PEEK_MS);
}

on("change", "[data-bring]", (input) => {
  bringFile(input.files[0]);
  input.value = "";
});
on("click", "[data-turn]", (button) => turn(button.closest(".hand"), button.dataset.turn));
on("click", ".hand .slot", (slot) => {
  const hand = slot.closest(".hand");
  if (is(hand, "can-flip")) turn(hand, "flip");
  else if (slot.querySelector(".card")) peek(hand);
  else if (is(hand, "can-enter")) openDialog(`pad?who=${hand.dataset.who}`);
});

document.addEventListener("patched", () => {
  const up = byId("call").matches(".up");
  if (up && !wasUp && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  wasUp = up;
  const held = all(".hand").length;
  if (held !== hands) byId("picker").toggleAttribute("open", !held);
  if (held > hands) scrollTo(0, 0);
  hands = held;
});
