/**
 * Keeping the site's files in the browser, and changing to a new version.
 *
 * version.json lists a version's files. Each is kept under its digest, so one that has not changed is not fetched again.
 * "current" is the list that the service worker goes by, and "next" is one whose files have all arrived.
 */
export const SITE = new URL("../..", import.meta.url);
const NAME = `upcard ${SITE.pathname}`;
const MINE = new URL(".", import.meta.url).pathname.split("/").at(-2);
const INTERPRETER = ["wasm", "mjs"].map((kind) => new URL(`pyodide.asm.${kind}`, import.meta.url));

const key = (name) => new URL(`kept/${name}`, SITE).href;
const read = async (cache, name) => (await cache.match(key(name)))?.json();
const write = (cache, name, version) => cache.put(key(name), new Response(JSON.stringify(version)));
const latest = async () => (await fetch(new URL("version.json", SITE), { cache: "no-store" })).json();
const forTheFirstFight = (version) => Object.values(version.files).filter((file) => file.first);

async function missing(cache, files) {
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  return files.filter(({ digest }) => !kept.has(key(digest)));
}

async function download(cache, { from, digest, type }, arrived) {
  const answer = await fetch(new URL(from, SITE), { cache: "no-cache" });
  const counting = new TransformStream({
    transform(chunk, onward) {
      arrived(chunk.length);
      onward.enqueue(chunk);
    },
  });
  let body = answer.body.pipeThrough(counting);
  if (answer.ok && from.endsWith(".packed")) body = body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(body).arrayBuffer();
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (Array.from(found, (byte) => byte.toString(16).padStart(2, "0")).join("") !== digest)
    throw new TypeError(`${from} did not arrive whole.`);
  await cache.put(key(digest), new Response(bytes, { headers: { "content-type": type } }));
}

async function downloadAll(cache, files, progress = () => {}) {
  const wanted = await missing(cache, files);
  const total = wanted.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const arrived = (bytes) => {
    done += bytes;
    progress(done / total);
  };
  await Promise.all(wanted.map((file) => download(cache, file, arrived)));
}

async function changeToNext(cache, changing) {
  const next = await read(cache, "next");
  if (!next || (await missing(cache, Object.values(next.files))).length) return;
  changing();
  await write(cache, "current", next);
  const needed = new Set(["current", ...Object.values(next.files).map(({ digest }) => digest)].map(key));
  for (const { url } of await cache.keys()) if (!needed.has(url)) await cache.delete(url);
}

async function underServiceWorker() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) return;
  const claimed = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  await serviceWorker.register(new URL("service-worker.js", SITE));
  (await serviceWorker.ready).active.postMessage("claim");
  await claimed;
}

/**
 * Get what the first fight needs. False if this page turns out to be of another version than the one to run.
 * `changing` is called before any of the kept files are replaced or fetched.
 */
export async function install({ mayUpgrade, changing, progress }) {
  const cache = await caches.open(NAME);
  // Every tab shares this lock until it closes, so no version changes under one.
  if (mayUpgrade)
    await navigator.locks.request(NAME, { ifAvailable: true }, (alone) => alone && changeToNext(cache, changing));
  await new Promise((held) => navigator.locks.request(NAME, { mode: "shared" }, () => new Promise(() => held())));
  let version = await read(cache, "current");
  if (!version || (await missing(cache, forTheFirstFight(version))).length) {
    changing();
    version = await latest();
    await downloadAll(cache, forTheFirstFight(version), progress);
    await write(cache, "current", version);
  }
  await underServiceWorker();
  return version.name === MINE;
}

/** Get the rest: the readers of files, and the printed kits. */
export async function complete() {
  const cache = await caches.open(NAME);
  await downloadAll(cache, Object.values((await read(cache, "current")).files));
  // A browser keeps the code that it has compiled only for a file that is kept under its own address.
  for (const address of INTERPRETER) if (!(await cache.match(address))) await cache.add(address).catch(() => {});
}

/** Get all of a new version, if there is one, for a later start. */
export async function fetchNext() {
  const [cache, version] = [await caches.open(NAME), await latest()];
  if (version.name === MINE) return cache.delete(key("next"));
  await downloadAll(cache, Object.values(version.files));
  await write(cache, "next", version);
}
