/** The hit point and effect dialogs: opening them, and ticking whom they are for. */
import { all, byId, on } from "./dom.js";

/** Open one of the dialogs that are always on the page. @param {string} id @param {string} who */
export function openFor(id, who) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  form.reset();
  for (const box of form.querySelectorAll("input")) box.checked = box.name === "who[]" && box.value === who;
  nameTargets(dialog);
  if (!dialog.open) dialog.showModal();
}

/** The list of targets may run off the screen, so the heading says who is ticked. @param {HTMLElement} dialog */
function nameTargets(dialog) {
  const names = all('[name="who[]"]:checked', dialog).map((box) => box.parentElement?.textContent);
  all(".dialog-head output", dialog)[0].textContent = names.join(", ");
}

on("click", "[data-open]", (button) => openFor(button.dataset.open, button.dataset.for));
on("change", '[name="saved[]"]', (half) => {
  if (half.checked) half.closest("div").querySelector("input").checked = true;
});
on("change", "#hp, #effect", nameTargets);
on("click", "[data-ticks]", (button) => {
  for (const box of button.form.querySelectorAll("[data-side]"))
    box.checked = box.dataset.side === button.dataset.ticks;
  nameTargets(button.closest("dialog"));
  button.form.querySelector("[autofocus]").focus();
});
on("click", "[data-fills]", (chip) => {
  const input = chip.form.elements[chip.dataset.fills];
  input.value = chip.textContent;
  input.form.querySelector(".primary").focus();
});
