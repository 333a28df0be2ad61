/** Going to another table: one that is listed, new or imported. */
import { on } from "./dom.js";
import { ask } from "./dialogs.js";

/** Go to a table, and make it the usual one. @param {string} id */
async function open(id) {
  if (await ask(`/api/tables/${id}/moves`, { method: "POST", body: '{"move":"use"}' })) location.assign(`/gm/${id}`);
}

/** @param {string} address @param {BodyInit} body */
async function openNew(address, body) {
  const answer = await ask(address, { method: "POST", body });
  if (answer) await open((await answer.json()).id);
}

/** @param {File} file */
export const isTable = async (file) => /^\s*{\s*"upcard"\s*:/.test(await file.slice(0, 100).text());

/** @param {File} file */
export const importTable = (file) => openNew("/api/imports", file);

on("click", "[data-table]", (button) => open(button.dataset.table));
on("change", "[data-import]", (input) => {
  importTable(input.files[0]);
  input.value = "";
});
on("submit", "#new-table", (form, event) => {
  event.preventDefault();
  openNew("/api/tables", JSON.stringify({ name: form.elements.name.value }));
});
on("click", "[data-api]", async (button) => {
  if (!confirm(button.dataset.ask)) return;
  const [method, address] = button.dataset.api.split(" ");
  document.body.ariaBusy = "true";
  if (await ask(address, { method })) location.assign("/gm");
  else document.body.ariaBusy = null;
});
