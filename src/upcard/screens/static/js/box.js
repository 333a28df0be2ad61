/**
 * The GM's one box: typed entries, pasted rows or stat blocks, and dropped files.
 * Its hidden fields say where they go. Once they are there, the document hears "added".
 */
import { byId, is, on, onSubmit } from "./dom.js";
import { closer } from "./dialogs.js";
import { fieldsOf } from "./forms.js";
import { bring, bringFile } from "./imports.js";
import { offer } from "./suggestions.js";
import { importExport, isExport } from "./tables.js";

export const typed = /** @type {HTMLInputElement} */ (byId("typed"));
const box = /** @type {HTMLFormElement} */ (byId("box"));
/** @type {Promise<boolean> | null} */
let adding = null;

/** @param {Record<string, any>} choices */
function added(choices) {
  if (box.wait) box.wait.checked = false;
  document.dispatchEvent(new CustomEvent("added", { detail: choices }));
}

/** Add what is in the box, and say whether nothing is left undone. @returns {Promise<boolean>} */
export function addTyped(party = false) {
  const text = typed.value;
  if (!text.trim()) return Promise.resolve(true);
  offer();
  // An entry that is sent before the last one is answered waits its turn.
  if (adding) return adding.then((done) => done && addTyped(party));
  adding = bring(text, { ...fieldsOf(box), party }, (choices) => {
    if (typed.value.startsWith(text)) typed.value = typed.value.slice(text.length);
    if (!is(document.body, "fighting")) typed.focus();
    added(choices);
  }).finally(() => {
    adding = null;
  });
  return adding;
}

onSubmit("#box", (_, button) => addTyped(button?.value === "party"));

// On a touch screen, the focus would bring up the keyboard.
if (is(document.body, "resting") && matchMedia("(pointer: fine)").matches) typed.focus();

let fighting = is(document.body, "fighting");
document.addEventListener("patched", () => {
  if (fighting === is(document.body, "fighting")) return;
  fighting = !fighting;
  if (box.wait) box.wait.checked = false;
});

/** @param {File[]} files */
async function addFiles(files) {
  for (const file of files) await ((await isExport(file)) ? importExport(file) : bringFile(file, fieldsOf(box), added));
}

on("change", '#box [type="file"]', (input) => {
  addFiles([...input.files]);
  input.value = "";
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const { target } = event;
  const elsewhere = target instanceof Element && target !== typed && target.closest("input, textarea, dialog");
  if (elsewhere || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  bring(text, { ...fieldsOf(box), look: true }, added);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    const carried = /** @type {DragEvent} */ (event).dataTransfer;
    if (!carried?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") addFiles([...carried.files]);
  });
}

on("click", ".add-encounter", async (button) => {
  const wait = [box.wait, button.form.wait].some((tick) => tick?.checked);
  const close = closer();
  const done = () => {
    close();
    added({});
  };
  (await import("./moves.js")).play({ move: "add-encounter", name: button.value, wait }, done, button);
});
