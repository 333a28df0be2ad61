/** The TV: the cards are as large as they can be with no scrolling, in even rows. */
import "./live.js";
import { byId, is } from "./dom.js";

/** The room that a place usually takes with its name, in card widths. */
const WIDE = 1.5;
const TALL = 2.15;

function fitCards() {
  const stage = byId("stage");
  const spread = byId("spread");
  const count = spread.children.length;
  const height = stage.clientHeight - byId("showdown").offsetHeight * 1.2;
  const largest = innerHeight * (is(document.body, "resting") ? 0.2 : 0.27);
  let [card, columns] = [0, 1];
  for (let rows = 1; rows <= count; rows++) {
    const across = Math.ceil(count / rows);
    const width = Math.min(largest, stage.clientWidth / across / WIDE, height / rows / TALL);
    if (width > card * 1.1) [card, columns] = [width, across]; // one more row must be worth it
  }
  stage.style.setProperty("--columns", String(columns));
  spread.style.maxWidth = `${columns * card * 2.1}px`;
  // Long names and effects take more.
  for (; card > 8; card *= Math.min(0.97, Math.sqrt(height / spread.offsetHeight))) {
    stage.style.setProperty("--card", `${Math.floor(card)}px`);
    if (spread.offsetHeight <= height) break;
  }
}

function fitHeadline() {
  const headline = /** @type {HTMLElement} */ (document.querySelector("#turn .up"));
  headline.style.removeProperty("--squeeze");
  const room = headline.clientWidth / headline.scrollWidth;
  if (room < 1) headline.style.setProperty("--squeeze", String(Math.max(0.55, room * 0.98)));
}

function fit() {
  fitHeadline();
  fitCards();
}

fit();
addEventListener("resize", fit);
document.addEventListener("patched", fit);
