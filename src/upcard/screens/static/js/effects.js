/** The effect dialog. */
import { toast } from "./dialogs.js";
import { all, base, byId, fetchWhole, fill, is, morphChildren, on, onSubmit, parse } from "./dom.js";
import { fieldsOf } from "./forms.js";
import { submit } from "./moves.js";
import { keepTrue } from "./targets.js";

const form = /** @type {HTMLFormElement} */ (all("#effect form")[0]);
const SPELLS_LAST = ["", "rounds", "save"];
const isGm = Boolean(form.secret);
let asked = 0;

/** Whether the text is a known spell that takes this. @param {string} need */
function takes(need) {
  const typed = form.text.value.trim().toLowerCase();
  return all("#spells option").some((each) => each.getAttribute("value")?.toLowerCase() === typed && is(each, need));
}

const hasCause = () => Boolean(form.caster.selectedOptions[0]?.closest(".new-spell"));

/** Which move the form makes. Only the GM has foes roll their saves. */
function moveName() {
  if (!hasCause()) return "add-effect";
  if (takes("spell") && isGm && !form.secret.checked && !form.until.value) return "cast";
  return (takes("spell") ? takes("concentration") : form.held.checked) ? "concentrate" : "add-effect";
}

/** Show only the fields that count. One that is hidden is also disabled, so that it can hold nothing up. */
function arrange() {
  const concentrating = moveName() === "concentrate";
  for (const option of form.until.options) option.disabled = concentrating && !SPELLS_LAST.includes(option.value);
  if (form.until.selectedOptions[0].disabled) form.until.value = "";
  const [until, move] = [form.until.value, moveName()];
  const counts = {
    rounds: until === "rounds",
    whose: ["start", "end", "rounds"].includes(until) && move === "add-effect",
    save: until === "save",
    dc: until === "save" || takes("dc"),
    level: move === "cast" && takes("level"),
    amount: move === "cast" && takes("amount"),
    held: hasCause() && !takes("spell"),
    lasting: move === "add-effect",
  };
  for (const [name, shown] of Object.entries(counts))
    if (form[name]) form[name].closest("label").hidden = form[name].disabled = !shown;
  all(".primary", form)[0].textContent = move === "cast" ? "Cast" : "Add";
  const friends = /** @type {HTMLInputElement[]} */ (all("#spell-friends input"));
  byId("spell-targets").hidden = !concentrating || !friends.length;
  if (!concentrating) for (const box of friends) box.checked = false;
}

async function explain() {
  const turn = ++asked;
  const query = new URLSearchParams({ text: form.text.value, ticked: (fieldsOf(form).who ?? []).join(" ") });
  const answer = form.text.value ? await fetchWhole(`${base}/dialogs/meaning?${query}`) : null;
  const fresh = parse(answer?.ok ? await answer.text() : "");
  if (turn === asked) morphChildren(byId("effect-note"), fresh);
}

/** They are fetched as the dialog opens, since most fights never need them. */
async function fetchSpells() {
  const answer = await fetchWhole(`${base}/dialogs/spells`);
  if (answer?.ok) fill(byId("spells"), parse(await answer.text()));
  arrange();
}

keepTrue(form, () => {
  arrange();
  explain();
});
form.addEventListener("opened", fetchSpells);

on("click", ".condition", (button) => {
  form.text.value = button.textContent;
  form.text.dispatchEvent(new Event("input", { bubbles: true }));
  all(".primary", form)[0].focus();
});

onSubmit("#effect form", () => {
  if (hasCause() && !byId("spells").children.length) {
    fetchSpells();
    toast("The list of spells has not arrived yet, so that was not sent. Press again in a moment.", true);
    return;
  }
  const given = Object.entries(fieldsOf(form)).filter(([name]) => !form[name]?.disabled && name !== "held");
  const { who = [], text, caster, until, secret, anyway, ...rest } = Object.fromEntries(given);
  const move = moveName();
  if (move === "cast") submit(form, { move, who: caster, spell: text, on: who, anyway, ...rest });
  else if (move === "concentrate") submit(form, { move, who: caster, spell: text, on: who, secret, anyway, ...rest });
  else if (!who.length) toast("Tick whom it is for.", true);
  else submit(form, { move, who, text, until, [hasCause() ? "by" : "tied_to"]: caster, secret, anyway, ...rest });
});
