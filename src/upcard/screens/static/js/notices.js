/** Notices: keeping phones' requests in sight, and keeping any from taking a stray tap. */
import { floating } from "./dialogs.js";
import { all, byId } from "./dom.js";

const NOTICED_MS = 600;

floating.push(byId("requests"));

// One that has only just appeared lets taps through, since they were meant for what lies under it.
const arrivals = new MutationObserver((changes) => {
  for (const notice of changes.flatMap((change) => [...change.addedNodes])) {
    if (!(notice instanceof Element)) continue;
    notice.classList.add("arriving");
    setTimeout(() => notice.classList.remove("arriving"), NOTICED_MS);
  }
});
for (const list of all("#requests, #reminders, #notices")) arrivals.observe(list, { childList: true });
