/**
 * The hit point and effect dialogs: opening them, and ticking whom they are for.
 *
 * data-open: on a button, the one of these that it opens, for the ids in its value.
 */
import { closeDialogs, show } from "./dialogs.js";
import { all, byId, on } from "./dom.js";

/** @param {ParentNode} within @returns {NodeListOf<HTMLInputElement>} */
const boxes = (within) => within.querySelectorAll('[name="who[]"]');

/** @param {HTMLFormElement} form */
function changed(form) {
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} id @param {string[]} who @param {(form: HTMLFormElement) => void} [prepare] */
export function openFor(id, who, prepare) {
  const form = /** @type {HTMLFormElement} */ (all("form", byId(id))[0]);
  closeDialogs();
  // As defaults, these are not changes that a click outside the dialog would lose.
  for (const box of boxes(form)) box.defaultChecked = who.includes(box.value);
  form.reset();
  for (const box of boxes(form)) box.checked = box.defaultChecked; // once set, a tick outlasts a patch
  prepare?.(form);
  changed(form);
  show(byId(id));
  byId(id).scrollTo(0, 0);
  form.dispatchEvent(new Event("opened"));
}

on("click", "[data-open]", (button) => openFor(button.dataset.open, button.value.split(" ")));

/** Have what a form says of its move follow both the form and the table. @param {HTMLFormElement} form @param {() => void} draw */
export function keepTrue(form, draw) {
  const both = () => {
    draw();
    sayWho(form);
  };
  form.addEventListener("input", both);
  document.addEventListener("patched", () => form.matches("[open] :not([aria-busy])") && both());
}

/** The list may run off the screen, so the heading says who is ticked. @param {HTMLFormElement} form */
function sayWho(form) {
  const names = [...boxes(form)].filter((box) => box.checked).map((box) => box.getAttribute("aria-label"));
  all("output", form)[0].textContent = (names.length > 2 ? `${names.length}: ` : "") + names.join(", ");
}

on("click", ".tick-all", (button) => {
  const theirs = [...boxes(button.form)].filter((box) => button.value.split(" ").includes(box.value));
  const ticking = !theirs.every((box) => box.checked);
  for (const box of theirs) box.checked = ticking;
  changed(button.form);
  if (matchMedia("(hover: hover)").matches) button.form.querySelector("[autofocus]").focus();
});
