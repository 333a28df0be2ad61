/** Dialogs and toasts. */
import { all, base, byId, make, morphChildren, on, parse } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const toasts = byId("toast");
/** The address of the open dialog, if it is one that follows the table. */
let following = "";
let fading = 0;
let refreshing = 0;

/** A note is out of date after the next move. A refusal stays, to be read. */
export const dropNote = () => toasts.querySelector("p:not(.refused)")?.remove();

/** @param {string} text @param {boolean} refused */
export function toast(text, refused = false) {
  (all("dialog[open]")[0] ?? document.body).append(toasts); // a dialog hides all that is outside it
  toasts.replaceChildren(make("p", refused ? { className: "refused", role: "alert" } : {}, text));
  clearTimeout(fading);
  fading = setTimeout(() => toasts.replaceChildren(), 3000 + 45 * text.length);
}

/** Fetch from the server, and say so if it refuses. @param {string} address @param {RequestInit} [options] */
export async function ask(address, options) {
  const answer = await fetch(address, options).catch(() => null);
  if (answer?.ok) return answer;
  const refusal = await answer?.json().catch(() => null);
  toast(refusal?.error ?? "Upcard cannot be reached. Check that it is running.", true);
  return null;
}

/** @param {Node[]} content */
export function showDialog(...content) {
  closeDialogs();
  dialog.replaceChildren(...content);
  dialog.showModal();
}

/** @param {string} name */
export async function openDialog(name) {
  const address = `${base}/dialogs/${name}`;
  const answer = await ask(address);
  if (!answer) return;
  showDialog(parse(await answer.text()));
  following = address;
}

export async function refreshDialog() {
  const address = following;
  const answer = address && dialog.open ? await fetch(address).catch(() => null) : null;
  if (answer?.status === 404 && address === following) closeDialogs(); // whom it was about has left
  if (!answer?.ok) return;
  const fresh = parse(await answer.text());
  if (address !== following) return;
  const toasting = toasts.parentElement === dialog;
  morphChildren(dialog, fresh);
  if (toasting) dialog.append(toasts);
}

/** Open one of the dialogs that are always on the page. @param {string} id @param {string} who */
export function openFor(id, who) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  form.reset();
  for (const box of form.querySelectorAll("input")) box.checked = box.name === "who[]" && box.value === who;
  nameTargets(dialog);
  dialog.showModal();
}

/** The list of targets may run off the screen, so the heading says who is ticked. @param {HTMLElement} dialog */
function nameTargets(dialog) {
  const names = all('label:has([name="who[]"]:checked)', dialog).map((label) => label.textContent);
  all(".dialog-head output", dialog)[0].textContent = names.join(", ");
}

export function closeDialogs() {
  following = "";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.append(toasts);
}

on("click", "[data-dialog]", (button) => openDialog(button.dataset.dialog));
on("click", "[data-open]", (button) => openFor(button.dataset.open, button.dataset.for));
on("click", "[data-close]", closeDialogs);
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
on("click", "[readonly]", (input) => input.select());
on("click", "[data-fills]", (chip) => {
  const input = chip.form.elements[chip.dataset.fills];
  input.value = chip.textContent;
  input.form.querySelector(".primary").focus();
});
on("pointerdown", "dialog", (dialog, { clientX: x, clientY: y, target }) => {
  const box = dialog.getBoundingClientRect();
  if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) closeDialogs();
});
document.addEventListener("patched", () => {
  clearTimeout(refreshing);
  refreshing = setTimeout(refreshDialog, 150);
});
