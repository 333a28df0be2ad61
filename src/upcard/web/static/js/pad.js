/** The pad on which real cards are entered. */
import { closeDialogs } from "./dialogs.js";
import { on } from "./dom.js";
import { play } from "./moves.js";

/** @param {HTMLFormElement} pad */
async function enter(pad) {
  const fields = new FormData(pad);
  await play(
    { move: "enter-card", who: fields.get("who"), cards: fields.getAll("cards[]").filter(Boolean) },
    closeDialogs,
  );
  pad.reset(); // a refused card must not stay picked
}

on("change", "#pad", (pad) => pad.querySelectorAll(":checked").length === Number(pad.dataset.cards) && enter(pad));
on("submit", "#pad", (pad, event) => {
  event.preventDefault();
  enter(pad);
});
