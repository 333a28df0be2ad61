/** The encounter editor. A field is saved when it is left, or when the page is. A line goes by its element's id. */
import { all, base, byId, on, onSubmit } from "./dom.js";
import { ask } from "./dialogs.js";
import { changed, handOver } from "./fields.js";
import { fieldsOf } from "./forms.js";
import { inTurn, look } from "./library.js";

const SAVED = '.foe-line [name], [name="new_name"]';
/** Each change reads its line's id only as it is sent, since an earlier one may alter that. @type {(() => void)[]} */
const unsent = [];
/** Fields whose change is on its way. */
const saving = new Set();
let refusals = 0;

/** Where the page names the encounter. @returns {HTMLInputElement[]} */
const names = () => /** @type {any} */ (all('[type="hidden"][name="name"], .forget'));

/** Until the page is drawn again, all on it must go by the new names. @param {string} name @param {Record<string, string>} ids */
function rename(name, ids) {
  const old = names()[0]?.value;
  for (const link of document.querySelectorAll("a")) {
    const query = new URLSearchParams(link.search);
    const line = query.get("line") ?? "";
    if (query.get("encounter") !== old || (name === old && (ids[line] ?? line) === line)) continue;
    query.set("encounter", name);
    if (line) query.set("line", ids[line] ?? line);
    link.search = `${query}`;
  }
  for (const each of all("#foes li")) each.id = ids[each.id] ?? each.id;
  for (const each of names()) each.value = name;
  look({ encounter: name });
}

/** @param {Element | null} line @param {object} change @param {(saved: boolean) => void} then */
function save(line, change, then) {
  unsent.push(async () => {
    const body = JSON.stringify({ name: names()[0]?.value, line: line?.id, ...change });
    const answer = await ask(`${base}/library`, { method: "POST", body, keepalive: true });
    if (answer) {
      const { name, ids } = await answer.json();
      rename(name, ids);
    } else refusals++;
    then(Boolean(answer));
  });
  inTurn(() => unsent.shift()?.());
}

/** One that is not saved keeps what was typed, and is marked. @param {HTMLInputElement} field */
function saveField(field) {
  const said = () => fieldsOf(/** @type {HTMLFormElement} */ (field.form))[field.name] ?? "";
  const [line, value] = [field.closest("li"), said()];
  /** @param {boolean} saved */
  const mark = (saved) => (saved ? field.removeAttribute("aria-invalid") : field.setAttribute("aria-invalid", "true"));
  if (!field.reportValidity()) return mark(false);
  saving.add(field);
  save(line, line ? { fields: { [field.name]: value } } : { new_name: value }, (saved) => {
    saving.delete(field);
    mark(saved);
    if (saved && said() === value) handOver(field);
  });
}

on("change", SAVED, saveField);
on("input", SAVED, (field) => saving.delete(field));
onSubmit("#encounter, .foe-line", () => {});

on("click", ".remove", (button) => {
  if (!confirm(`${button.getAttribute("aria-label")} from the encounter?`)) return;
  const line = button.closest("li");
  line.hidden = true;
  byId("typed").focus({ preventScroll: true });
  save(line, {}, (saved) => {
    if (saved) line.remove();
    line.hidden = false;
  });
});

// An encounter is made with its first foe, so a name that has been typed for it goes along to the bestiary.
on("click", "#find", (link) => {
  link.search = `${new URLSearchParams({ encounter: link.closest("form").elements.name.value })}`;
});

// A link waits for what is being saved, which may change its address, and for any refusal to be seen.
on("click", "a", async (link, event) => {
  if (!(saving.size || unsent.length) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [current, before] = [link.matches("[aria-current]"), refusals];
  await inTurn();
  if (refusals === before && !current) location.assign(link.href);
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return inTurn();
  for (const field of /** @type {HTMLInputElement[]} */ (all(SAVED)))
    if (changed(field) && !saving.has(field)) saveField(field);
  for (const send of unsent.splice(0)) send();
});

// Sent all at once, they could overtake each other.
addEventListener("beforeunload", (event) => unsent.length && event.preventDefault());

// This page may have been drawn before the last one's parting changes had arrived.
inTurn();
