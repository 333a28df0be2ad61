/** The hit point dialog: damage, healing and temporary hit points. */
import { closeDialogs } from "./dialogs.js";
import { on } from "./dom.js";
import { play } from "./moves.js";
import "./targets.js";

on("submit", "#hp form", (form, event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const typed = form.amount.value.trim();
  const amount = typed.match(/\d+/g).reduce((/** @type {number} */ sum, /** @type {string} */ part) => sum + +part, 0);
  const move = event.submitter?.dataset.as ?? (typed.startsWith("+") ? "heal" : "damage");
  const saved = move === "damage" ? { saved: fields.getAll("saved[]") } : {};
  play({ move, who: fields.getAll("who[]"), amount, ...saved }, closeDialogs);
});
