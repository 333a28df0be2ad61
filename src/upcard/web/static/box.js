/** The GM's one box: typed entries with suggestions, pasted rows and dropped files. */
import { bring, bringFiles } from "./bring.js";
import { all, base, byId, make, on } from "./dom.js";

export const typed = /** @type {HTMLInputElement} */ (byId("typed"));
const suggestions = byId("suggestions");
/** @type {Promise<boolean> | null} */
let adding = null;

const box = /** @type {HTMLFormElement} */ (byId("box"));
const hasParty = () => all("#friends li").length > 0;
let hadParty = hasParty();

/** The party comes first, however it arrives. After that, what is typed is foes unless the GM says so. */
function resetSide() {
  box.side.value = hasParty() ? "foes" : "party";
}

document.addEventListener("patched", () => {
  if (hadParty !== hasParty() && !typed.value) resetSide();
  hadParty = hasParty();
});

/** Add what is in the box, and say whether nothing is left undone. */
export function addTyped() {
  const text = typed.value;
  if (!text.trim()) return Promise.resolve(true);
  offer([]);
  adding ??= bring(text, {}, () => {
    if (typed.value.startsWith(text)) typed.value = typed.value.slice(text.length);
    resetSide();
  }).finally(() => {
    adding = null;
  });
  return adding;
}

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
  bring(text, { look: "1" });
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    const carried = /** @type {DragEvent} */ (event).dataTransfer;
    if (!carried?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") bringFiles([...carried.files]);
  });
}
