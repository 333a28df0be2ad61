/**
 * The GM's tables: going to one, and starting, importing, deleting or bringing back one.
 *
 * data-table: on a button, the id of the table that it opens.
 * data-deleted: on a button, the deleted thing that it brings back, as JSON.
 */
import { base, on, onSubmit, root } from "./dom.js";
import { ask, openDialog, refreshDialog, toast } from "./dialogs.js";

/** @param {Element} source is deaf until it is answered @param {string} address @param {BodyInit} [body] */
async function call(source, address, body, method = "POST") {
  if (source.hasAttribute("aria-busy")) return null;
  source.setAttribute("aria-busy", "true");
  const answer = await ask(address, { method, body });
  source.removeAttribute("aria-busy");
  return answer;
}

/** Go to a table, and make it the usual one. @param {string} id */
async function open(id) {
  if (await ask(`/api/tables/${id}/moves`, { method: "POST", body: '{"move":"use"}' }))
    location.assign(`${root}/gm/${id}`);
}

/** @param {File} file */
export const isExport = async (file) => /^\s*{\s*"upcard"\s*:/.test(await file.slice(0, 100).text());

/** One table is opened. After an export of everything, the list shows what there now is. @param {File} file */
export async function importExport(file) {
  toast("Importing…");
  const answer = await ask("/api/imports", { method: "POST", body: file });
  if (!answer) return;
  const { id, note, everything } = await answer.json();
  if (id && !everything) return open(id);
  if (location.pathname === base) await openDialog("tables");
  document.dispatchEvent(new Event("imported"));
  toast(note);
}

on("click", "[data-table]", (button) => open(button.dataset.table));

on("change", "#import", (input) => {
  if (input.files.length) importExport(input.files[0]);
  input.value = "";
});

onSubmit("#new-table", async (form) => {
  const answer = await call(form, "/api/tables", JSON.stringify({ name: form.elements.name.value }));
  if (answer) await open((await answer.json()).id);
});

on("click", "#delete-table", async (button) => {
  if (!confirm(button.dataset.ask)) return;
  // While the body is busy, the closing of this table's socket is not reported.
  if (await call(document.body, `/api/tables/${button.value}`, undefined, "DELETE")) {
    document.body.setAttribute("aria-busy", "true");
    location.assign(`${root}/gm`);
  }
});

on("click", "[data-deleted]", async (button) => {
  const answer = await call(button, "/api/deleted", button.dataset.deleted);
  if (!answer) return;
  await refreshDialog();
  document.dispatchEvent(new Event("imported"));
  toast((await answer.json()).note);
});
