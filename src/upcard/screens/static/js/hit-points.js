/** The hit point dialog: damage, healing, temporary hit points and maximums. */
import { toast } from "./dialogs.js";
import { all, base, byId, fetchWhole, fill, morphChildren, on, onSubmit, parse } from "./dom.js";
import { fieldsOf } from "./forms.js";
import { play, submit } from "./moves.js";
import { keepTrue, openFor } from "./targets.js";

const form = /** @type {HTMLFormElement} */ (all("#hp form")[0]);
const outcome = byId("outcome");
/** Those who saved, kept here because their boxes come and go with the server's answers. @type {Set<string>} */
let saved = new Set();
let asked = 0;
/** The roll that the amount stands for, until any of its terms is changed. @type {{id: string, saved: string[]} | null} */
let rolled = null;
const TERMS = ["amount", "type", "critical", "magic", "save", "dc", "half"];

const [terms] = all(".terms", form);

const heals = () => form.amount.value.trim().startsWith("+");

/** The form as a Damage move. */
function damage() {
  const { who = [], amount = "", type, critical, magic, save, dc, half, times = {} } = fieldsOf(form);
  /** @param {string} id */
  const ticked = (id) => who.includes(id);
  const overruled = Object.entries(times).filter(([id]) => ticked(id));
  return {
    who,
    amount: amount.trim().replace(/^[-−]/, ""),
    saved: [...saved].filter(ticked),
    times: Object.fromEntries(overruled.map(([id, share]) => [id, Number(share)])),
    ...{ type, critical, magic: Boolean(save && magic), save, dc, half: !half },
  };
}

/** The form as a Land move. Whoever is not ticked as having saved, and is not about to roll, has failed. */
function land() {
  const { who, saved: made, times } = damage();
  const failed = rolled?.saved.filter((id) => !saved.has(id));
  const seen = all('#roll [name="seen"]')[0]?.getAttribute("value");
  return { who, saved: made, failed, times, ask: false, roll: rolled?.id, seen };
}

/** Take over the roll that waits above Next. */
function takeRoll() {
  const fields = new FormData(/** @type {HTMLFormElement} */ (byId("roll")));
  rolled = { id: String(fields.get("roll")), saved: fields.getAll("saved").map(String) };
  form.amount.value = fields.get("amount");
  form.save.value = form.dc.value = "";
  for (const id of rolled.saved) saved.add(id);
  for (const id of fields.getAll("failed")) saved.delete(String(id));
  for (const box of outcome.querySelectorAll("input")) if (box.name === "saved[]") box.checked = saved.has(box.value);
  const working = all("#roll .totals, #roll .saves").map((each) => each.textContent);
  fill(byId("working"), working.join(" · "));
}

function dropRoll() {
  rolled = null;
  terms.hidden = false;
  fill(byId("working"));
}

/** Show what each target would take. */
async function preview() {
  all(".danger, .heals", form)[0].className = heals() ? "heals" : "danger";
  all('[value="damage"]', form)[0].textContent = heals() ? "Heal" : rolled && !form.amount.value ? "Land it" : "Damage";
  form.amount.required = !rolled;
  for (const field of all(".of-a-save")) field.hidden = !(form.save.value || form.dc.value);
  const move = { ...damage(), ...(heals() && { amount: "" }) };
  const turn = ++asked;
  const query = new URLSearchParams(rolled ? { land: JSON.stringify(land()) } : { damage: JSON.stringify(move) });
  if (heals()) query.set("healing", "yes");
  const answer = move.who.length ? await fetchWhole(`${base}/dialogs/outcome?${query}`) : null;
  const fresh = parse(answer?.ok ? await answer.text() : "");
  if (turn === asked) morphChildren(outcome, fresh);
}

export function openRoll() {
  const fields = new FormData(/** @type {HTMLFormElement} */ (byId("roll")));
  openFor("hp", [...fields.getAll("saved"), ...fields.getAll("failed")].map(String), () => {
    takeRoll();
    terms.hidden = true; // the roll has its own
  });
}

form.addEventListener("reset", () => {
  saved = new Set();
  dropRoll();
  fill(outcome);
});

form.addEventListener("input", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.name === "saved[]") saved[target.checked ? "add" : "delete"](target.value);
  if (rolled && TERMS.includes(target.name)) dropRoll();
});
keepTrue(form, preview);

on("click", ".sign", (sign) => {
  form.amount.value += sign.textContent;
  form.amount.focus();
  form.amount.dispatchEvent(new Event("input", { bubbles: true }));
});

// The dice and the monsters' saves become plain figures in the form, to be looked over before they land.
on("click", "#roll-first", () => {
  const { who, amount, type, critical, magic, save, dc, half } = damage();
  const how = heals() ? { healing: true } : { type, critical, magic, save, dc, half };
  /** @param {boolean} untouched */
  const shown = (untouched) => {
    if (!untouched) return; // the form is for something else by now
    takeRoll();
    preview();
  };
  play({ move: "roll", who, amount, ...how }, shown, form);
});

onSubmit("#hp form", (_, button) => {
  const move = damage();
  const { who, amount } = move;
  const pressed = button?.value ?? "damage";
  if (!who.length) return toast("Tick whom it is for.", true);
  if (["raise", "drain"].includes(pressed) && !/^\+?\d+$/.test(amount))
    return toast("A maximum changes by a plain number, such as 5.", true);
  /** @type {Record<string, object>} */
  const moves = {
    damage: rolled
      ? { move: "land", ...land() }
      : heals()
        ? { move: "heal", who, amount }
        : { move: "damage", ...move },
    heal: rolled && heals() ? { move: "land", ...land() } : { move: "heal", who, amount },
    "temp-hp": { move: "temp-hp", who, amount },
    replace: { move: "temp-hp", who, amount, replace: true },
    raise: { move: "change-maximum", who, by: Number(amount) },
    drain: { move: "change-maximum", who, by: -Number(amount) },
    "put-out": { move: "put-out", who },
  };
  return submit(form, moves[pressed]);
});
