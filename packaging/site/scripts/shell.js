/**
 * The one page of the site. It keeps Python running in a worker, while Upcard's own pages come and go in a frame.
 *
 * data-site: on the root, "first", "opening", "open" or "failed".
 * data-files: on the root, "whole" once it all works with no network, and then "checked" for a new version too.
 */
import { complete, fetchNext, install, SITE } from "./install.js";

/** A fight that was left unfinished for this long no longer holds a new version back. */
const FIGHT_MS = 12 * 3600 * 1000;
const { dataset } = document.documentElement;
const byId = (id) => document.getElementById(id);

const recall = (name) => JSON.parse(localStorage.getItem(`upcard ${SITE.pathname} ${name}`));
function remember(name, value) {
  try {
    localStorage.setItem(`upcard ${SITE.pathname} ${name}`, JSON.stringify(value));
  } catch {} // storage is full, which the next move will say
}

let python;
let frame;

/** Begin a request or a socket. All that follows, either way, goes through the port. */
function connect(request) {
  const { port1, port2 } = new MessageChannel();
  python.postMessage({ method: "GET", headers: {}, ...request }, [port2]);
  return port1;
}

function ask(request, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const port = connect(request);
    port.onmessage = ({ data }) => resolve(data);
    signal?.addEventListener("abort", () => {
      port.postMessage(0);
      reject(signal.reason);
    });
  });
}

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** A browser's own download would go straight to the network. */
async function save(url) {
  if (url.startsWith(`${SITE}kits/`)) {
    const kit = await fetch(url).catch(() => null);
    return kit?.ok ? download(await kit.blob(), url.split("/").at(-1)) : alert("That kit has yet to arrive.");
  }
  const { status, headers, body } = await ask({ url });
  if (status !== 200) return alert(JSON.parse(new TextDecoder().decode(body)).error);
  const name = decodeURIComponent(headers["content-disposition"].split("''")[1]);
  download(new Blob([body], { type: headers["content-type"] }), name);
}

/** The frame's address and title are the tab's, so that reloading and bookmarks work. */
function follow({ title, location: { pathname, search } }) {
  document.title = frame.title = title;
  history.replaceState(null, "", `#/${pathname.slice(SITE.pathname.length)}${search}`);
}

function noteFight(table, fighting) {
  remember("fights", { ...recall("fights"), [table]: fighting ? Date.now() : undefined });
}

window.upcard = { ask, connect, save, follow, noteFight };

function addressWanted() {
  const address = new URL(`.${location.hash.slice(1)}`, SITE).href;
  return /^#\/(gm|tv|watch)\b/.test(location.hash) && address.startsWith(SITE.href) ? address : `${SITE}gm`;
}

function open(address) {
  remember("returning", true);
  frame = Object.assign(document.createElement("iframe"), { src: address, title: "Upcard" });
  frame.addEventListener("load", () => {
    dataset.site = "open";
    frame.contentWindow.focus();
  });
  document.body.append(frame);
  if (address.startsWith(`${SITE}gm`)) askToKeep();
}

async function askToKeep() {
  byId("not-kept").hidden = recall("warned") || (await navigator.storage?.persisted?.());
  if (await navigator.storage?.persist?.()) byId("not-kept").hidden = true;
}

/** Gives what went wrong, if anything, once it is ready. */
function startWorker() {
  python = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    python.onmessage = ({ data }) => resolve(data && new Error(data));
    python.onerror = () => resolve(new Error());
  });
}

async function start() {
  // Its files are nearly always there for someone who comes back, so it need not wait for that to be checked.
  let starting = navigator.serviceWorker.controller && startWorker();
  const bar = byId("loading").querySelector("progress");
  const mayUpgrade = Object.values(recall("fights") ?? {}).every((played) => Date.now() - played > FIGHT_MS);
  const changing = () => {
    python?.terminate();
    starting = null;
  };
  const progress = (share) => bar.setAttribute("value", 0.9 * share);
  if (!(await install({ mayUpgrade, changing, progress }))) return new Promise(() => location.reload());
  starting ??= startWorker();
  navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) => port.postMessage(await ask(data));
  const trouble = await starting;
  if (trouble) throw trouble;
  bar.value = 1;
  byId("loading").classList.add("done");
}

function fail(error) {
  dataset.site = "failed";
  if (error instanceof TypeError) byId("why").textContent = "It did not all arrive. Check your connection, and reload.";
  else if (error.name === "QuotaExceededError") byId("why").textContent = "This device has no room for it.";
  else if (error.name === "Error" && error.message) byId("why").textContent = error.message;
  return new Promise(() => {});
}

async function keepUp() {
  await complete().then(
    () => {
      python.postMessage("whole");
      dataset.files = "whole";
    },
    () => {}, // the next visit with a network carries on
  );
  await fetchNext().catch(() => {});
  if (dataset.files) dataset.files = "checked";
}

async function begin({ currentTarget: button }) {
  if (document.querySelector(".start [aria-busy]")) return;
  button.setAttribute("aria-busy", "true");
  await started;
  const { location: table = `${SITE}gm` } = (await ask({ url: `${SITE}gm` })).headers;
  const moves = `${SITE}api/tables/${table.split("/").at(-1)}/moves`;
  if (button.id === "sample") await ask({ url: moves, method: "POST", body: '{"move":"sample"}' });
  open(new URL(table, SITE).href);
}

const calculator = byId("calculator");
calculator.addEventListener("input", () => {
  byId("worked-out").innerHTML = byId(`range-${calculator.deck.value}-${calculator.bonus.value}`).innerHTML;
});
byId("sample").addEventListener("click", begin);
byId("empty").addEventListener("click", begin);
byId("export").addEventListener("click", () => save(`${SITE}api/export`));
byId("understood").addEventListener("click", () => {
  remember("warned", true);
  byId("not-kept").hidden = true;
});
addEventListener("hashchange", () => {
  if (frame && frame.contentWindow.location.href !== addressWanted())
    frame.contentWindow.location.replace(addressWanted());
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // it has let go of its version

const started = dataset.site === "failed" ? new Promise(() => {}) : start().catch(fail);
started.then(() => {
  if (dataset.site === "opening") open(addressWanted());
  setTimeout(keepUp, 500); // the table comes first
});
