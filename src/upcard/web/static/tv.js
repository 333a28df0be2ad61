/** The TV: the cards are as large as they can be with no scrolling. */
import "./live.js";
import { byId, is } from "./dom.js";

function fit() {
  const stage = byId("stage");
  const spread = byId("spread");
  spread.style.maxWidth = "";
  let [fits, tooBig] = [8, innerHeight * (is(document.body, "resting") ? 0.2 : 0.27)];
  for (let tries = 0; tries < 7; tries++) {
    const width = (fits + tooBig) / 2;
    stage.style.setProperty("--card", `${width}px`);
    if (spread.offsetHeight + byId("showdown").offsetHeight * 1.2 <= stage.clientHeight) fits = width;
    else tooBig = width;
  }
  stage.style.setProperty("--card", `${Math.floor(fits)}px`);
  // Then the rows are evened out: four and four, not six and two.
  const height = spread.offsetHeight;
  let [tooNarrow, wideEnough] = [0, stage.clientWidth];
  for (let tries = 0; tries < 6; tries++) {
    const width = (tooNarrow + wideEnough) / 2;
    spread.style.maxWidth = `${width}px`;
    if (spread.offsetHeight <= height && width > fits * 2) wideEnough = width;
    else tooNarrow = width;
  }
  spread.style.maxWidth = `${wideEnough}px`;
}

fit();
addEventListener("resize", fit);
document.addEventListener("patched", fit);
