/**
 * Under Players: the address in the QR code, and the tunnel for a player far away. Also quitting.
 *
 * data-refresh: in a dialog, it changes with no move being made, so it is fetched again every second.
 * data-waiting: on #no-phone, no phone has come to this table.
 */
import { ask, refreshDialog, showDialog, whenClosed } from "./dialogs.js";
import { all, base, byId, make, on } from "./dom.js";

const PATIENCE_SECONDS = 45;
let waited = 0;

/** @param {string} path @param {string} method @param {object} [fields] */
async function change(path, method, fields) {
  await ask(`${base}/${path}`, { method, body: JSON.stringify(fields) });
  await refreshDialog();
}

on("change", "#address", (select) => change("address", "POST", { address: select.value }));
on("click", "#open-tunnel", () => change("tunnel", "POST"));
on("click", "#close-tunnel", () => change("tunnel", "DELETE"));

on("click", "#quit", async () => {
  if (!confirm("Quit Upcard? Every move is saved. Phones and the TV will wait until you start it again.")) return;
  if (!(await ask(`${base}/quit`, { method: "POST" }))) return;
  showDialog(
    make("div", { className: "dialog-head" }, make("h2", { id: "dialog-title" }, "Upcard has stopped")),
    make("p", {}, "You can close this tab. When you start Upcard again, it carries on from here."),
  );
  byId("link").hidden = true; // it would say that the connection is lost
  new MutationObserver(() => document.body.dataset.link === "live" && location.reload()).observe(document.body, {
    attributeFilter: ["data-link"],
  });
  await whenClosed();
  byId("link").hidden = false;
});

setInterval(() => {
  if (all("dialog[open] [data-refresh]").length) refreshDialog();
  const [help] = all("dialog[open] [data-waiting]");
  if (help && ++waited === PATIENCE_SECONDS) help.setAttribute("open", "");
}, 1000);
