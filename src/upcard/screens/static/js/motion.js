/**
 * Cards are dealt and slide into order. The page is already up to date underneath, so no tap has to wait.
 * The TV loads this, so it is written for Chromium 69, where an animation names both its ends.
 *
 * data-deal: on whatever holds a card, a mark that changes when a new one is dealt there.
 * data-lift: on a face, 1 if its card was lifted and -1 if it was dropped.
 */
import { all, byId } from "./dom.js";

const EASE = "cubic-bezier(.2, .7, .2, 1)";
const TURN_MS = 650;
const LIFT_MS = 520;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** Until the cards have turned. @type {Animation | undefined} */
let dealing;

const whoIsUp = () => `${byId("turn").dataset.round} ${byId("turn").dataset.up}`;

/** A timer that keeps step with the animations. @param {number} ms @param {() => void} then */
export function after(ms, then) {
  const timer = document.body.animate([], ms);
  timer.onfinish = then;
  return timer;
}

/** @param {boolean} reordering @param {() => void} change */
export function animated(reordering, change) {
  const deals = new Map(all("[data-deal]").map((element) => [element, element.dataset.deal]));
  const moving = !(stillness.matches || document.hidden);
  const slid = moving && reordering ? all(".place") : [];
  const places = new Map(slid.map((place) => [place, place.getBoundingClientRect()]));
  const up = whoIsUp();
  change();
  const dealt = all("[data-deal]").filter((each) => each.dataset.deal && each.dataset.deal !== deals.get(each));
  for (const [place, was] of places) if (place.isConnected && !dealt.includes(place)) slide(place, was);
  const deck = document.getElementById("deck");
  const took = dealt.map((holder, turn) => {
    if (!moving) return 0;
    if (holder.id === "showdown") return showdown(holder);
    const from = deck ? deck.getBoundingClientRect() : new DOMRect(innerWidth / 2 - 20, -80, 40, 56);
    return turnOver(holder, from, turn * Math.min(60, 400 / dealt.length));
  });
  if (up !== whoIsUp()) holdBack(Math.max(0, ...took));
}

/** Who is up is said once the last card has turned, with the event "announced". @param {number} ms */
function holdBack(ms) {
  const announce = () => {
    document.body.classList.remove("dealing");
    document.dispatchEvent(new Event("announced"));
  };
  if (dealing) dealing.cancel();
  dealing = ms ? after(ms, announce) : undefined;
  if (ms) document.body.classList.add("dealing");
  else announce();
}

/** @param {Element} element @param {string[]} transform @param {number} duration */
function move(element, transform, duration, delay = 0, easing = EASE) {
  element.animate({ transform }, { duration, delay, easing, fill: "backwards" });
}

/** @param {HTMLElement} place @param {DOMRect} was */
function slide(place, was) {
  const now = place.getBoundingClientRect();
  if (now.x !== was.x || now.y !== was.y)
    move(place, [`translate(${was.x - now.x}px, ${was.y - now.y}px)`, "none"], 380);
}

/**
 * The holder's card flies to it and turns over. It gives how long that takes.
 * @param {HTMLElement} holder @param {DOMRect} from
 */
export function turnOver(holder, from, delay = 0) {
  const [card] = all(".card", holder);
  if (!card || stillness.matches) return 0;
  const to = all(".slot", holder)[0].getBoundingClientRect();
  const away = `${from.x + from.width / 2 - to.x - to.width / 2}px, ${from.y + from.height / 2 - to.y - to.height / 2}px`;
  const shown = holder.matches('[data-is~="face-up"], .peeking, .peeking *');
  const [lifted] = shown ? all("[data-lift]", card) : [];
  const bothSides = all("#drawn .let-go", holder);
  const letGo = bothSides.length > 0;
  const duration = TURN_MS + (lifted || letGo ? LIFT_MS : 0);
  const turned = TURN_MS / duration;
  const end = lifted && lifted.matches(".two-ended") ? -180 : 0;
  /** @param {string} at @param {number} size @param {number} tilt @param {number} turn @param {number} offset */
  const pose = (at, size, tilt, turn, offset) => ({
    transform: `translate(${at}) scale(${size}) rotateY(${turn}deg) rotate(${tilt}deg)`,
    easing: offset && offset !== turned ? "ease-in-out" : EASE,
    offset,
  });
  /** Both cards of a pair lie side by side before one is let go. @param {string} at @param {number} tilt */
  const arrival = (at, tilt, back = 0) => [
    pose(away, from.width / to.width, tilt - 12, back + 180, 0),
    pose(at, letGo ? 0.72 : 1, tilt, back + 180, 0.45 * turned),
    pose(at, letGo ? 0.72 : 1, tilt, back + (shown ? 0 : 180), turned),
    pose(at, letGo ? 0.72 : 1, tilt, back + (shown ? 0 : 180), turned + 0.25 * (1 - turned)),
  ];
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration, delay, fill: "backwards" };
  card.animate([...arrival(letGo ? "39%, 0" : "0, 0", end), pose("0, 0", 1, 0, shown ? 0 : 180, 1)], timing);
  if (shown) showFace(card, delay + 0.45 * TURN_MS, 0.55 * TURN_MS);
  bothSides.forEach((side, back) => {
    side.animate([...arrival("-39%, 0", 0, 180 * back), pose("-72%, 14%", 0.46, -11, 180 * back, 1)], timing);
    side.animate({ textDecorationColor: ["#0000", "#0000"] }, duration - LIFT_MS / 2);
  });
  // A back that lay upside down would give the turn away.
  if (end) move(all(".back", card)[0], Array(2).fill("scaleY(-1)"), TURN_MS, delay);
  else if (lifted) lift(lifted, delay + TURN_MS + 0.25 * LIFT_MS);
  for (const late of all(letGo ? ".working" : ".let-go, .value, .state, .marks, .working", holder))
    late.animate(
      { opacity: [0, Number(getComputedStyle(late).opacity)] },
      { ...timing, duration: 200, delay: delay + duration - 150 },
    );
  document.dispatchEvent(new CustomEvent("turning", { detail: delay }));
  return delay + duration;
}

/** Its face takes the back's place half way through its turn. @param {Element} card @param {number} delay @param {number} duration */
function showFace(card, delay, duration) {
  all(".face, .back", card).forEach((side, back) => {
    side.animate({ opacity: [back, 1 - back, 1 - back], easing: "step-end" }, { delay, duration, fill: "backwards" });
  });
}

/** The number that was drawn gives way to the value. @param {HTMLElement} face @param {number} delay */
function lift(face, delay) {
  const far = 0.45 * Number(face.dataset.lift);
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: 0.75 * LIFT_MS, delay, easing: "ease-out", fill: "backwards" };
  all("s", face)[0].animate({ opacity: [1, 0], transform: ["none", `translateY(${-far}em)`] }, timing);
  all("b", face)[0].animate(
    { opacity: [0, 1, 1], transform: [`translateY(${far}em) scale(.7)`, "translateY(0) scale(1.25)", "none"] },
    timing,
  );
}

/** @param {HTMLElement} panel */
function showdown(panel) {
  all(".slot", panel).forEach((slot, place) => {
    const side = place ? 1 : -1;
    move(slot, [`translate(${side * 0.7}em) scale(1.5)`, `translate(${side * -0.2}em) scale(1.2)`, "none"], 500);
    for (const card of all(".card", slot)) {
      move(card, ["rotateY(180deg)", "rotateY(0deg)"], 450, 350, "ease-in-out");
      showFace(card, 350, 450);
    }
  });
  return 800;
}
