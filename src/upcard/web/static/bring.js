/** Files and pasted rows: have the server read them, then let the person look over what it found. */
import { all, base, byId, on, parse } from "./dom.js";
import { play } from "./moves.js";
import { ask, closeDialogs, showSheet, toast } from "./sheets.js";

/** @typedef {Record<string, any>} Entry */

/** What the GM's box says about whatever is added. */
function choices() {
  const box = document.getElementById("box");
  const data = new FormData(box instanceof HTMLFormElement ? box : undefined);
  return { party: data.get("side") === "party", wait: data.has("wait") };
}

/** Called once what is being looked over has been added. */
let added = () => {};

/**
 * Say whether it was added at once. Anything that needs a look opens a dialog instead.
 * @param {Blob | string} body @param {Record<string, string>} query @param {() => void} then
 */
export async function bring(body, query, then = () => {}) {
  const { party, wait } = choices();
  const answer = await ask(`${base}/read?${new URLSearchParams(party ? { ...query, party: "1" } : query)}`, {
    method: "POST",
    body,
  });
  if (!answer) return false;
  if (answer.headers.get("content-type")?.includes("html")) {
    added = then;
    showSheet(parse(await answer.text()));
    return false;
  }
  const { entries, notes } = await answer.json();
  return play({ move: "add", entries, wait }, () => {
    then();
    if (notes.length) toast(notes.join(" "));
  });
}

/** One dialog for each file, one after another. @param {File[]} files */
export async function bringFiles(files) {
  const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
  for (const file of files) {
    await bring(file, { file: file.name });
    if (sheet.open) await new Promise((resolve) => sheet.addEventListener("close", resolve, { once: true }));
  }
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

on("change", "[data-bring]", (input) => {
  bringFiles([...input.files]);
  input.value = "";
});

on("submit", "#found", (form, event) => {
  event.preventDefault();
  const { as: move = form.dataset.then, side } = event.submitter?.dataset ?? {};
  const entries = all(".entry:has(:checked)", form).map((row) => ({ ...entryOf(row), ...(side && { side }) }));
  if (!entries.length) return toast("Tick at least one.", true);
  const name = move === "save-encounter" ? prompt("What is the encounter called?") : undefined;
  if (name === null) return;
  const rest =
    move === "join" ? { entry: entries[0] } : move === "add" ? { entries, wait: choices().wait } : { entries, name };
  play({ move, ...rest }, () => {
    closeDialogs();
    added();
  });
});

on("change", "[data-all]", (section) => {
  for (const box of section.closest("fieldset").querySelectorAll('.entry:not(:has(.problem)) [name="chosen"]'))
    box.checked = section.checked;
});

on("input", '.entry [name="bonus"]', (bonus) => {
  bonus.parentElement.querySelector("input").checked = true;
});

on("input", "[data-filter]", (filter) => {
  for (const row of all(".entry"))
    row.hidden = !row.querySelector("b")?.textContent?.toLowerCase().includes(filter.value.toLowerCase());
});
