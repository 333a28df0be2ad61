/** The GM's link and data: copying the link, changing it, deleting everything. */
import "./copy.js";
import { ask, openDialog, refreshDialog, toast } from "./dialogs.js";
import { byId, on } from "./dom.js";

/**
 * Ask for something after which this page is out of date, and go on to another.
 * @param {string} address @param {RequestInit} options @param {string} onward
 */
async function askAndLeave(address, options, onward) {
  if (document.body.hasAttribute("aria-busy")) return;
  document.body.setAttribute("aria-busy", "true"); // or the socket, being shut out, would reload the page first
  if (await ask(address, options)) location.assign(onward);
  else document.body.removeAttribute("aria-busy");
}

on("click", "#your-link button", () => byId("your-link").remove());

on("click", "#change-link", () => {
  if (confirm("The old link will stop working, and your other GM screens will be shut out. Change it?"))
    askAndLeave("/api/gm-key", { method: "POST" }, `${location.pathname}?changed`);
});

on("click", "#erase-deleted", async () => {
  if (!confirm("What you have deleted cannot be brought back after this. Erase it?")) return;
  if (!(await ask("/api/deleted", { method: "DELETE" }))) return;
  await refreshDialog();
  toast("What you had deleted is erased.");
});

on("click", "#delete-everything", () => {
  const question = "This deletes all your tables, monsters, encounters and pictures for good. To go on, type: delete";
  const typed = prompt(question);
  if (typed === null) return;
  if (typed.trim().toLowerCase() === "delete") askAndLeave("/api/gm", { method: "DELETE" }, "/");
  else toast("Nothing was deleted.");
});

if (location.search === "?changed") openDialog("device").then(() => toast("This is your new link."));
if (["?new", "?changed"].includes(location.search)) history.replaceState(null, "", location.pathname);
