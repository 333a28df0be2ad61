/** Fitting the GM's screen to its window: the size of the cards, and what is folded away. */
import { typed } from "./box.js";
import { all, byId, is, on } from "./dom.js";

const SMALLEST = 44;
const spread = byId("spread");
const short = matchMedia("(min-width: 48rem) and (max-height: 44rem)");
const narrow = matchMedia("(max-width: 40rem)");

/** With cards only they fill the table. Otherwise they keep to as few rows as they can: on a phone, one that scrolls. */
function fit() {
  const filling = is(document.body, "cards-only");
  const rows = () => new Set(all(".place", spread).map((place) => place.offsetTop)).size;
  spread.classList.toggle("measuring", !filling);
  spread.style.setProperty("--card", `${SMALLEST}px`);
  spread.classList.remove("tight");
  spread.classList.toggle("tight", !filling && (rows() > 1 || short.matches));
  const fewest = rows();
  /** @param {number} width */
  const fits = (width) => {
    spread.style.setProperty("--card", `${width}px`);
    return filling
      ? spread.scrollHeight <= spread.clientHeight && spread.scrollWidth <= spread.clientWidth
      : rows() === fewest;
  };
  let [low, high] = [SMALLEST, filling ? 200 : narrow.matches ? 54 : innerHeight / (9 * (fewest || 1) + 1.5)];
  while (high - low > 2) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  spread.style.setProperty("--card", `${low}px`);
  spread.classList.remove("measuring");
}

let fitted = "";
let followed = "";

/** With cards only, notices lie over the table. The cards make room, but only if one would be covered. */
function clearTray() {
  const tray = is(document.body, "cards-only") ? byId("tray").getBoundingClientRect() : new DOMRect();
  /** @param {Element} place */
  const covered = (place) => {
    const { right, bottom } = place.getBoundingClientRect();
    return right > tray.left && Math.min(bottom, spread.getBoundingClientRect().bottom) > tray.top + 1;
  };
  const was = spread.style.marginBottom;
  if (!tray.height) spread.style.marginBottom = "";
  else if (all(".place", spread).some(covered)) spread.style.marginBottom = `${tray.height}px`;
  if (spread.style.marginBottom !== was) fit();
}

/** Where the cards scroll, the one that is up comes into view. @param {HTMLElement} card */
function follow(card) {
  const [it, view] = [card.getBoundingClientRect(), spread.getBoundingClientRect()];
  const down = Math.max(0, it.bottom - view.bottom) + Math.min(0, it.top - view.top - 12);
  spread.scrollTo(card.offsetLeft - 1.3 * card.offsetWidth, spread.scrollTop + down);
}

function arrange() {
  const deals = all(".place, .pip", spread).map((each) => `[${each.dataset.deal}]`);
  const shape = [deals, is(document.body, "cards-only"), is(document.body, "fighting"), innerWidth, innerHeight].join();
  if (shape !== fitted) fit();
  clearTray();
  const [card] = all('.place[data-is~="acting"]', spread);
  if (card && (card.id !== followed || shape !== fitted)) follow(card);
  [fitted, followed] = [shape, card?.id ?? ""];
  if (!is(document.body, "fighting")) expand("add", false);
  else if (!expanded("add")) typed.blur(); // however the fight began, the keys now work
}

/** @param {string} id */
const expanded = (id) => byId(id).getAttribute("aria-expanded") === "true";

/** @param {"add" | "menu"} id @param {boolean} open */
function expand(id, open) {
  byId(id).setAttribute("aria-expanded", String(open));
  document.body.classList.toggle(`${id}-open`, open);
}

export function openBox() {
  expand("add", is(document.body, "fighting"));
  typed.focus();
}

function closeBox() {
  if (!expanded("add") || typed.value) return;
  expand("add", false);
  typed.blur();
}

/** A phone has room for the lists or the panel, not both. @param {string} name */
export function showTab(name) {
  document.body.classList.toggle("panel-open", name === "panel");
  for (const tab of all("#tabs button")) tab.setAttribute("aria-pressed", String(tab.getAttribute("value") === name));
}

document.addEventListener("patched", arrange);
document.addEventListener("added", closeBox);
addEventListener("resize", arrange);
arrange();

on("click", "#add", () => (expanded("add") ? expand("add", false) : openBox()));
on("keyup", "body", (_, { key }) => key === "Escape" && [closeBox(), expand("menu", false)]);
on("click", "body", (_, { target }) => expand("menu", Boolean(target.closest("#menu")) && !expanded("menu")));
on("click", "#tabs button", (tab) => showTab(tab.value));
