/** The dialog in which a person looks over what was read: its ticks, its filter and what they have filled in. */
import { all, byId, on } from "./dom.js";

/** @param {Element} row */
const tickOf = (row) => /** @type {HTMLInputElement} */ (row.querySelector('[name="take"]'));

/** @param {Element} inside a row, or anything in one */
export const numberOf = (inside) => Number(tickOf(inside.closest(".entry") ?? inside).value);

/** @param {ParentNode} within */
const showing = (within) => all(".entry:not([hidden])", within);

/** Only what shows is taken, whatever is ticked behind the filter. */
export const taken = () => showing(byId("found")).filter((row) => tickOf(row).checked);

/** What has been typed beside the rows that are taken. An empty field takes back an earlier answer. */
export function answers() {
  const fields = /** @type {HTMLInputElement[]} */ (taken().flatMap((row) => all('[name="answer"]', row)));
  return Object.fromEntries(fields.map((field) => [numberOf(field), field.value.trim() || undefined]));
}

/** Apply the filter, and make the boxes that tick several agree with their rows. */
export function refresh() {
  const form = byId("found");
  const wanted = /** @type {HTMLInputElement | null} */ (form.querySelector("#filter"))?.value.trim().toLowerCase();
  const rows = all(".entry", form);
  for (const row of rows) {
    row.hidden = !row
      .querySelector("b")
      ?.textContent?.toLowerCase()
      .includes(wanted ?? "");
  }
  for (const section of all("fieldset", form)) section.hidden = !showing(section).length;
  for (const box of /** @type {HTMLInputElement[]} */ (all("#tick-all, .tick-section", form))) {
    const ticks = showing(box.closest("fieldset") ?? form).map((row) => tickOf(row).checked);
    box.checked = ticks.length > 0 && ticks.every(Boolean);
    box.indeterminate = !box.checked && ticks.some(Boolean);
  }
  const behind = rows.filter((row) => row.hidden && tickOf(row).checked).length;
  byId("ticked").textContent =
    `${taken().length} of ${rows.length} ticked.${behind ? ` The filter leaves out ${behind} more.` : ""}`;
}

/** Run something that draws the dialog again, and keep its ticks. @param {() => void} draw */
export function keepingTicks(draw) {
  const ticked = new Set(
    all("#found .entry")
      .filter((row) => tickOf(row).checked)
      .map(numberOf),
  );
  draw();
  for (const row of all("#found .entry")) tickOf(row).checked = ticked.has(numberOf(row));
  for (const list of byId("found").querySelectorAll("select"))
    list.selectedIndex = Math.max(
      0,
      [...list.options].findIndex((option) => option.defaultSelected),
    );
  refresh();
}

on("change", "#tick-all, .tick-section", (box) => {
  for (const row of showing(box.closest("fieldset") ?? box.form)) tickOf(row).checked = box.checked;
  refresh();
});
on("change", '#found [name="take"]', refresh);
on("input", "#filter", refresh);
on("keydown", "#filter", (_, event) => event.key === "Enter" && event.preventDefault());
on("input", '#found [name="answer"]', (field) => {
  tickOf(field.closest(".entry")).checked = true;
  refresh();
});
