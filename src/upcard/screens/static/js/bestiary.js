/** The bestiary. The address holds the search, the chosen monster and the encounter that is being added to. */
import { base, byId, on, onSubmit } from "./dom.js";
import { ask, toast } from "./dialogs.js";
import { handOver } from "./fields.js";
import { inTurn, lookAlso } from "./library.js";

let searching = 0;

on("input", "#search [name]", (field) => {
  if (!field.validity.valid) return;
  lookAlso({ [field.name]: field.value, most: "", ...(field.name === "xp" && { fit: "" }) });
  clearTimeout(searching);
  searching = setTimeout(() => inTurn().then(() => byId("listed").scrollTo(0, 0)), 60);
});
onSubmit("#search", () => {});

on("click", "#more", (button) => inTurn(() => lookAlso({ most: button.value })));

// The monsters that fit are those of the present search.
on("click", "#adding-to .room a", (link, event) => {
  event.preventDefault();
  handOver(/** @type {HTMLFormElement} */ (byId("search")).xp);
  inTurn(() => lookAlso({ fit: new URL(link.href).searchParams.get("fit") ?? "", xp: "", most: "" }));
});

on("click", "#listed a", async (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await inTurn(() => lookAlso(Object.fromEntries(new URL(link.href).searchParams)));
  // On a phone the card is under the list.
  if (byId("monster").offsetTop > byId("monsters").offsetTop) byId("monster").scrollIntoView();
});

/** The press that waits for its answer. A form that has been changed since holds another. @type {object | null} */
let pending = null;

/** @param {HTMLFormElement} form */
function release(form) {
  pending = null;
  form.removeAttribute("aria-busy");
}
on("input", "#add", release);
on("input", "#add select", (saved) => {
  if (saved.value) saved.form.elements.name.value = "";
});

onSubmit("#add", async (form, button) => {
  if (pending) return toast("That is on its way already.");
  const { monster, source, count, hidden, encounter, name } = Object.fromEntries(new FormData(form));
  const toTable = button?.value === "table";
  const isNew = Boolean(`${name}`.trim());
  if (!(toTable || encounter || isNew)) {
    toast("Name the new encounter first.");
    return form.querySelector(".new-name input").focus();
  }
  const where = toTable ? {} : { encounter: isNew ? name : encounter, new: isNew };
  const body = JSON.stringify({ monster, source, count: Number(count), hidden: Boolean(hidden), ...where });
  const press = { added: false };
  pending = press;
  form.setAttribute("aria-busy", "true");
  await inTurn(async () => {
    const added = await (await ask(`${base}/library/monsters`, { method: "POST", body }))?.json();
    if (!added) return;
    press.added = true;
    if (added.encounter) lookAlso({ encounter: added.encounter });
    if (isNew && form.elements.name.value === name) form.elements.name.value = ""; // it is new no longer
    toast(added.note);
  });
  if (pending !== press) return;
  release(form);
  if (press.added) form.reset();
});
