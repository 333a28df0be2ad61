/** Turning taps and forms into moves, and showing what came of them. */
import { all, byId, make, on } from "./dom.js";
import { send } from "./live.js";
import { closeDialogs, dropNote, refreshDialog, showDialog, toast } from "./dialogs.js";

/** @typedef {import("./live.js").Move} Move */

/** @type {Record<string, string>} */
const WAYS_OUT = {
  group: "Group the most numerous monsters: they share a card",
  hench: "Make them henches: they act in the middle, with no card",
  swarm: "Make them a swarm: one card, one turn, hit points pooled",
  deck: "Use a bigger deck, from now on",
};

export const round = () => Number(byId("turn").dataset.round);

/**
 * Make a move, and say whether it was accepted.
 * @param {Move | (() => Move)} move @param {() => void} [then] runs if it is, or if a way out is taken
 */
export async function play(move, then) {
  let made = /** @type {Move} */ (move);
  const answer = await send(typeof move === "function" ? () => (made = move()) : move);
  if (answer.ways?.length) offerWaysOut(answer.error ?? "", answer.ways, made, then);
  else if (answer.error && answer.kind !== "too-late") toast(answer.error, true);
  else {
    dropNote();
    then?.();
    if (answer.note) toast(answer.note);
    return true;
  }
  return false;
}

/** @param {string} refusal @param {string[]} ways @param {Move} move @param {() => void} [then] */
function offerWaysOut(refusal, ways, move, then) {
  /** @param {string} way */
  const take = (way) => {
    closeDialogs();
    play({ ...move, make_room: way }, then);
  };
  showDialog(
    make("div", { className: "dialog-head" }, make("h2", { id: "dialog-title" }, "Not enough cards")),
    make("p", {}, refusal),
    make(
      "div",
      { className: "choices" },
      ...ways.map((way) => make("button", { onclick: () => take(way) }, WAYS_OUT[way])),
    ),
    make("button", { onclick: closeDialogs, className: "quiet" }, "Leave it"),
  );
}

/** @param {HTMLElement} source */
function afterwards(source) {
  if ("stay" in source.dataset) refreshDialog();
  else if (source.closest("dialog")) closeDialogs();
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function changed(field) {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0].defaultSelected;
  return field.type === "hidden" || field.value !== field.defaultValue;
}

/** @param {string} typed such as "7+4" */
const sum = (typed) => (typed.match(/\d+/g) ?? []).reduce((total, part) => total + Number(part), 0);

/** A form's fields. A name ending in [] is a list. With data-changes, only what was changed. @param {HTMLFormElement} form */
function fieldsOf(form) {
  /** @type {Move} */
  const fields = {};
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    const name = field.name.replace("[]", "");
    const listed = name !== field.name;
    if (listed) fields[name] ??= [];
    const given = "changes" in form.dataset ? changed(field) && (field.value || field.type === "text") : field.value;
    if (!given || (field.type === "checkbox" && !field.checked)) continue;
    const value = field.matches(".amount")
      ? sum(field.value)
      : field.type === "number"
        ? field.valueAsNumber
        : field.value;
    fields[name] = listed ? [...fields[name], value] : value;
  }
  return fields;
}

// Whichever button is pressed in a dialog, what has been changed there is saved first.
document.addEventListener(
  "click",
  ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    const form = /** @type {HTMLFormElement | undefined} */ (all("dialog[open] [data-changes]")[0]);
    if (!button || !form || "close" in button.dataset || (button.form === form && button.type === "submit")) return;
    const fields = fieldsOf(form);
    if (Object.keys(fields).length > 1) play({ move: form.dataset.move, ...fields });
  },
  true,
);

on("keydown", ".amount", (amount, event) => {
  if (event.key !== "Enter" || !amount.value.startsWith("+")) return;
  event.preventDefault();
  amount.form.querySelector('[data-as="heal"]').click();
});

on("click", "[data-do]", (button) => {
  if (!button.dataset.ask || confirm(button.dataset.ask)) play(JSON.parse(button.dataset.do), () => afterwards(button));
});

on("submit", "form[data-move]", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return; // a second Enter must not deal the damage twice
  const { as = form.dataset.move, without = "" } = event.submitter?.dataset ?? {};
  const fields = fieldsOf(form);
  delete fields[without];
  form.ariaBusy = "true";
  await play({ move: as, ...(form.dataset.into ? { [form.dataset.into]: fields } : fields) }, () => {
    afterwards(form);
    form.reset();
  });
  form.ariaBusy = null;
  if (form.dataset.draws) form.reset(); // a refused card must not stay picked
});

on("change", "[data-draws]", (pad) => {
  if (pad.querySelectorAll(":checked").length === Number(pad.dataset.draws)) pad.requestSubmit();
});
