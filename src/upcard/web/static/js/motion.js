/** Cards are dealt and slide into order. The page is already up to date underneath, so no tap has to wait. */
import { all } from "./dom.js";

const EASE = "cubic-bezier(.2, .7, .2, 1)";
const FACE_DOWN = { transform: "rotateY(180deg)", offset: 0 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {boolean} reordering @param {() => void} change */
export function animated(reordering, change) {
  if (stillness.matches || document.hidden) return change();
  const deals = new Map(all("[data-deal]").map((element) => [element, element.dataset.deal]));
  const places = new Map(reordering ? all(".place").map((place) => [place, place.getBoundingClientRect()]) : []);
  change();
  const dealt = all("[data-deal]").filter((each) => each.dataset.deal && each.dataset.deal !== deals.get(each));
  for (const [place, was] of places) if (place.isConnected && !dealt.includes(place)) slide(place, was);
  dealt.forEach((holder, turn) => {
    if (holder.id === "showdown") showdown(holder);
    else deal(holder, turn * Math.min(70, 700 / dealt.length));
  });
}

/** @param {HTMLElement} place @param {DOMRect} was */
function slide(place, was) {
  const now = place.getBoundingClientRect();
  if (now.x === was.x && now.y === was.y) return;
  place.animate({ translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] }, { duration: 380, easing: EASE });
}

/** @param {HTMLElement} holder @param {number} delay */
function deal(holder, delay) {
  const [card] = all(".card", holder);
  if (!card?.parentElement) return;
  const to = card.parentElement.getBoundingClientRect();
  const deck = document.getElementById("deck")?.getBoundingClientRect() ?? new DOMRect(innerWidth / 2, -to.height);
  const away = `${deck.x + deck.width / 2 - to.x - to.width / 2}px ${deck.y + deck.height / 2 - to.y - to.height / 2}px`;
  /** @param {number} duration @param {number} wait @returns {KeyframeAnimationOptions} */
  const timing = (duration, wait) => ({ duration, delay: delay + wait, easing: EASE, fill: "backwards" });
  card.animate({ translate: [away, "0 0"], rotate: ["-25deg", "0deg"], scale: [0.4, 1] }, timing(420, 0));
  card.animate([FACE_DOWN], timing(450, 260));
  for (const face of all(".turned", holder)) face.animate({ rotate: ["-180deg", "0deg"] }, timing(500, 700));
  for (const late of all(".let-go, .value, .working, .state", holder))
    late.animate({ opacity: [0, 1] }, timing(300, 550));
}

/** @param {HTMLElement} panel */
function showdown(panel) {
  all(".card", panel).forEach((card, place) => {
    const lunge = [`${place ? 1.5 : -1.5}em`, `${place ? -0.4 : 0.4}em`, "0"];
    card.animate({ translate: lunge, scale: [1.5, 1.2, 1] }, { duration: 500, easing: "ease-in-out" });
    card.animate([FACE_DOWN], { duration: 450, delay: 350, easing: EASE, fill: "backwards" });
  });
}
