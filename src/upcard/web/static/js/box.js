/** The GM's one box: typed entries with suggestions, pasted rows and dropped files. */
import { bring, bringFile } from "./imports.js";
import { all, base, byId, is, make, on } from "./dom.js";
import { importTable, isTable } from "./tables.js";

export const typed = /** @type {HTMLInputElement} */ (byId("typed"));
const box = /** @type {HTMLFormElement} */ (byId("box"));
const suggestions = byId("suggestions");
/** @type {Promise<boolean> | null} */
let adding = null;
/** The GM has just picked the side by hand, so even a wolf joins the party. */
let picked = false;

/** The party comes first, however it arrives. After that, what is typed is foes. */
const usualSide = () => (all("#friends li").length || is(document.body, "fighting") ? "foes" : "party");
const stage = () => `${usualSide()} ${is(document.body, "fighting")}`;
let was = stage();

/** @param {string} side */
function addAs(side) {
  box.side.value = side;
  typed.placeholder = all('[name="side"]:checked', box)[0].dataset.example ?? "";
}

document.addEventListener("patched", () => {
  if (stage() !== was && !typed.value) {
    addAs(usualSide());
    if (is(document.body, "fighting")) typed.blur(); // however the fight began, the keys now work
  }
  was = stage();
});

on("click", '#box [name="side"]', (radio) => {
  addAs(radio.value);
  picked = true;
});

/** @param {File | string} what @param {Record<string, string>} more @param {(entries: any[]) => void} [then] */
function add(what, more, then) {
  const query = { ...more, ...(box.side.value === "party" && { party: picked ? "surely" : "likely" }) };
  return typeof what === "string" ? bring(what, query, then) : bringFile(what, query);
}

/** Add what is in the box, and say whether nothing is left undone. @returns {Promise<boolean>} */
export function addTyped() {
  const text = typed.value;
  if (!text.trim()) return Promise.resolve(true);
  offer([]);
  // An entry that is sent before the last one is answered waits its turn.
  if (adding) return adding.then((added) => added && addTyped());
  adding = add(text, {}, (entries) => {
    if (typed.value.startsWith(text)) typed.value = typed.value.slice(text.length);
    const oneByOne = !picked && entries.length === 1 && entries[0].side === "party" && is(document.body, "resting");
    addAs(oneByOne ? "party" : usualSide());
    picked = false;
  }).finally(() => {
    adding = null;
  });
  return adding;
}

/** @param {File[]} files */
async function addFiles(files) {
  for (const file of files) await ((await isTable(file)) ? importTable(file) : add(file, {}));
}

on("change", "[data-bring]", (input) => {
  addFiles([...input.files]);
  input.value = "";
});

/** @param {{name: string, about: string, text: string}[]} options */
function offer(options) {
  suggestions.replaceChildren(
    ...options.map(({ name, about, text }, place) => {
      const option = make("li", { id: `suggestion-${place}`, role: "option" }, name, make("small", {}, about));
      option.dataset.text = text;
      return option;
    }),
  );
  suggestions.hidden = !options.length;
  typed.ariaExpanded = String(options.length > 0);
  typed.removeAttribute("aria-activedescendant");
}

/** @param {HTMLElement} option */
function take(option) {
  typed.value = option.dataset.text ?? "";
  offer([]);
}

typed.addEventListener("input", async () => {
  const text = typed.value;
  const answer = await fetch(`${base}/suggestions?${new URLSearchParams({ q: text })}`).catch(() => null);
  const options = answer?.ok ? await answer.json() : [];
  if (text === typed.value && document.activeElement === typed && !adding) offer(options);
});

typed.addEventListener("keydown", (event) => {
  const options = all("li", suggestions);
  const chosen = options.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    const next = options.at(((chosen < 0 && step < 0 ? 0 : chosen) + step) % options.length);
    for (const option of options) option.ariaSelected = String(option === next);
    typed.setAttribute("aria-activedescendant", next?.id ?? "");
  } else if (event.key === "Enter" && chosen >= 0) take(options[chosen]);
  else if (event.key === "Escape") options.length ? offer([]) : typed.blur();
  else return;
  event.preventDefault();
});

typed.addEventListener("blur", () => offer([]));

on("mousedown", "#suggestions li", (option, event) => {
  event.preventDefault(); // the box keeps the focus
  take(option);
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const elsewhere = event.target instanceof Element && event.target !== typed && event.target.closest("input, dialog");
  if (elsewhere || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  add(text, { look: "1" });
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
