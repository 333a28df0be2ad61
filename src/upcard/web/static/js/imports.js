/** Files and pasted rows: have the server read them, then let the person look over what it found. */
import { all, base, byId, on, parse } from "./dom.js";
import { play } from "./moves.js";
import { ask, closeDialogs, showDialog, toast } from "./dialogs.js";

/** @typedef {Record<string, any>} Entry */

const wait = () => all('#box [name="wait"]:checked').length > 0;

/** Called once what is being looked over has been added. @type {(entries: Entry[]) => void} */
let added = () => {};

/**
 * Say whether it was added at once. Anything that needs a look opens a dialog instead.
 * @param {Blob | string} body @param {Record<string, string>} query @param {typeof added} then
 */
export async function bring(body, query, then = () => {}) {
  const answer = await ask(`${base}/read?${new URLSearchParams(query)}`, { method: "POST", body });
  if (!answer) return false;
  if (answer.headers.get("content-type")?.includes("html")) {
    added = then;
    showDialog(parse(await answer.text()));
    return false;
  }
  const { entries, notes } = await answer.json();
  return play({ move: "add", entries, wait: wait() }, () => {
    then(entries);
    if (notes.length) toast(notes.join(" "));
  });
}

/** It ends when its dialog is done with, so that several files come one after another. @param {File} file */
export async function bringFile(file, query = {}) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const done = await bring(file, { ...query, file: file.name });
  while (dialog.open) await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return done;
}

/** @param {HTMLElement} row @returns {Entry} */
function entryOf(row) {
  const entry = JSON.parse(row.dataset.entry ?? "");
  for (const field of row.querySelectorAll("input")) {
    if (field.name !== "chosen" && field.value)
      entry[field.name] = field.type === "number" ? field.valueAsNumber : field.value;
  }
  return entry;
}

on("submit", "#found", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const { as: move = form.dataset.then, side } = event.submitter?.dataset ?? {};
  const entries = all(".entry:has(:checked)", form).map((row) => ({ ...entryOf(row), ...(side && { side }) }));
  if (!entries.length) return toast("Tick at least one.", true);
  const name = move === "save-encounter" ? prompt("What is the encounter called?") : undefined;
  if (name === null) return;
  const rest = move === "join" ? { entry: entries[0] } : move === "add" ? { entries, wait: wait() } : { entries, name };
  form.ariaBusy = "true";
  await play({ move, ...rest }, () => {
    closeDialogs();
    added(entries);
  });
  form.ariaBusy = null;
});

on("change", "[data-all]", (section) => {
  for (const box of section.closest("fieldset").querySelectorAll('.entry:not(:has(.problem)) [name="chosen"]'))
    box.checked = section.checked;
});

on("input", '.entry [name="bonus"]', (bonus) => {
  bonus.parentElement.querySelector("input").checked = true;
});

on("keydown", "[data-filter]", (_, event) => event.key === "Enter" && event.preventDefault());

on("input", "[data-filter]", (filter) => {
  for (const row of all(".entry"))
    row.hidden = !row.querySelector("b")?.textContent?.toLowerCase().includes(filter.value.toLowerCase());
});
