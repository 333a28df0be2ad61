/** Keeping phones' requests in sight. */
import { all, byId } from "./dom.js";

const NOTICED_MS = 600;

// A dialog hides all that is outside it, so phones' requests move into whichever is open.
const requests = byId("requests");
const keeper = new MutationObserver(() => {
  const home = all("dialog[open]")[0] ?? document.body;
  if (requests.parentElement !== home) home.append(requests);
});
for (const dialog of all("dialog")) keeper.observe(dialog, { attributeFilter: ["open"], childList: true });

// A request that has only just appeared lets taps through, since they were meant for what lies under it.
let settling = 0;
new MutationObserver(() => {
  requests.classList.add("arriving");
  clearTimeout(settling);
  settling = setTimeout(() => requests.classList.remove("arriving"), NOTICED_MS);
}).observe(requests, { childList: true });
