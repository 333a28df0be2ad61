/**
 * Dialogs and toasts.
 *
 * data-dialog: on a button, the dialog that it fetches and opens, with any query.
 * data-close: on a button, it closes the dialog.
 */
import { all, base, byId, fetchWhole, fill, make, morphChildren, on, parse } from "./dom.js";
import { edited } from "./forms.js";

const NATIVE = "HTMLDialogElement" in window;
const dialog = byId("dialog");
const toasts = byId("toast");
/** The address of the open dialog, if it is one that follows the table. */
let following = "";
/** Counts each dialog that is asked for or opened, and each thing that is entered in one. */
let uses = 0;
/** Refreshes that were asked for, and the latest that has been drawn: answers can overtake each other. */
let refreshes = 0;
let drawn = 0;
let refreshing = 0;

/** A note is out of date after the next move. A refusal stays, to be read. */
export const dropNote = () => toasts.querySelector(".said")?.remove();

/** @param {string} text @param {boolean} refused */
export function toast(text, refused = false) {
  dropNote();
  for (const old of all("p:not([data-about])", toasts)) if (old.textContent === text) old.remove();
  const shown = toasts.appendChild(make("p", { className: refused ? "refused" : "said" }, text));
  setTimeout(() => shown.remove(), 3000 + 45 * text.length);
  return shown;
}

/** A dialog hides all that is outside it, so what must be seen moves into whichever is open. */
export const floating = all("#link, #toast");
function float() {
  const home = all("dialog[open]")[0] ?? document.body;
  home.append(...floating.filter((each) => each.parentElement !== home));
}
const floater = new MutationObserver(float);
for (const each of all("dialog")) floater.observe(each, { attributeFilter: ["open"], childList: true });

/** Fetch from the server, and say so if it refuses. @param {string} address @param {RequestInit} [options] */
export async function ask(address, options) {
  const answer = await fetchWhole(address, options);
  if (answer?.ok) return answer;
  const refusal = await answer?.json().catch(() => null);
  toast(refusal?.error ?? "Upcard cannot be reached. Check that it is running.", true);
  return null;
}

/** Open a dialog. Safari before 15.4 takes it for a plain element. @param {HTMLElement} element */
export function show(element) {
  uses++;
  if (NATIVE) return /** @type {HTMLDialogElement} */ (element).showModal();
  element.setAttribute("role", "dialog");
  element.setAttribute("open", "");
  (all("[autofocus]", element)[0] ?? all("button", element)[0]).focus();
}

/** @param {HTMLElement} element */
function close(element) {
  if (NATIVE) return /** @type {HTMLDialogElement} */ (element).close();
  element.removeAttribute("open");
  element.dispatchEvent(new Event("close"));
}

/** Wait until the fetched dialog, and any that takes its place, is closed. */
export async function whenClosed() {
  while (dialog.hasAttribute("open"))
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}

/** @param {Node[]} content */
export function showDialog(...content) {
  closeDialogs();
  fill(dialog, ...content);
  show(dialog);
}

/** @param {string} name */
export async function openDialog(name) {
  const address = `${base}/dialogs/${name}`;
  const [use, patch] = [++uses, refreshing];
  const html = await (await ask(address))?.text();
  if (!html || use !== uses) return; // the person has gone on to something else
  showDialog(parse(html));
  following = address;
  if (patch !== refreshing) refreshDialog();
}

export async function refreshDialog() {
  const [address, turn] = [following, ++refreshes];
  const answer = address && dialog.hasAttribute("open") ? await fetchWhole(address) : null;
  const html = await answer?.text();
  if (!answer || address !== following || turn < drawn) return;
  drawn = turn;
  if (answer.ok) morphChildren(dialog, parse(html ?? ""));
  else if (answer.status === 404 && dialog.hasAttribute("open")) {
    if (edited(dialog)) toast("Whom that was for has left the table.", true);
    closeDialogs();
  }
  float();
}

export function closeDialogs() {
  following = "";
  all("dialog[open]").forEach(close);
  float();
}

/** Gives a way to close the open dialog later, which does nothing if it or another has been used meanwhile. */
export function closer() {
  const use = uses;
  return () => use === uses && closeDialogs();
}

/** A click beside a dialog closes it, unless that would throw something away. @param {MouseEvent} event */
function closeFromOutside({ clientX: x, clientY: y, detail, target }) {
  const [open] = all("dialog[open]");
  if (!open || !detail || target !== pressed || (target !== open && open.contains(/** @type {Node} */ (target))))
    return;
  const box = open.getBoundingClientRect();
  if ((x < box.left || x > box.right || y < box.top || y > box.bottom) && !edited(open)) closeDialogs();
}

/** Where the press began: selecting text may end outside the dialog. @type {EventTarget | null} */
let pressed = null;
document.addEventListener("pointerdown", ({ target }) => {
  pressed = target;
});
document.addEventListener("click", closeFromOutside, true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && !NATIVE && closeDialogs());

on("input", "dialog", () => uses++);
on("click", "[data-dialog]", (button) => openDialog(button.dataset.dialog));
on("click", "[data-close]", closeDialogs);
on("click", "[readonly]", (input) => input.select());
document.addEventListener("patched", () => {
  clearTimeout(refreshing);
  refreshing = setTimeout(refreshDialog, 150);
});
