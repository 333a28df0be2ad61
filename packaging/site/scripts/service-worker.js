/**
 * Stands where the server would: it gives the files that install.js has kept, and has a tab's Python draw the pages.
 * A browser replaces this script whenever it likes, so it must go on working with every earlier version's files.
 */
const SITE = new URL(self.registration.scope);
const PAGES = /^(gm|tv|watch)(\/|$)/;

/** Pages name their scripts and drawings from the top of the host, wherever the site is. */
const within = ({ pathname }) => pathname.slice(pathname.startsWith(SITE.pathname) ? SITE.pathname.length : 1);
const isShell = (address) => [SITE.pathname, `${SITE.pathname}index.html`].includes(address.pathname);

async function kept(path) {
  const cache = await caches.open(`upcard ${SITE.pathname}`);
  const itself = await cache.match(new URL(path, SITE));
  if (itself) return itself;
  const version = await (await cache.match("kept/current"))?.json();
  const file = version?.files[path];
  const found = file && (await cache.match(`kept/${file.digest}`));
  if (!found) return;
  const headers = new Headers(found.headers);
  // These have their version in their address. Without this, every patch would fetch the icons and draw them all anew.
  if (path.startsWith("static/")) headers.set("cache-control", "max-age=31536000, immutable");
  return new Response(found.body, { headers }); // so that it goes by the address asked for
}

/** Every tab is asked, since a phone puts those that are out of sight to sleep. */
async function drawn(request) {
  const tabs = (await self.clients.matchAll()).filter((tab) => isShell(new URL(tab.url)));
  const answers = tabs.map((tab) => {
    const { port1, port2 } = new MessageChannel();
    tab.postMessage({ url: request.url, headers: { accept: request.headers.get("accept") ?? "" } }, [port2]);
    return new Promise((resolve) => {
      port1.onmessage = resolve;
    });
  });
  const { status, headers, body } = (await Promise.any(answers)).data;
  if (status === 303) return Response.redirect(new URL(headers.location, SITE), status);
  return new Response(body, { status, headers });
}

async function answer(request, address) {
  const path = isShell(address) ? "index.html" : within(address);
  if (!PAGES.test(path)) return (await kept(path)) ?? fetch(request);
  return request.destination === "document" ? Response.redirect(`${SITE}#/${path}${address.search}`) : drawn(request);
}

self.addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  if (address.origin === SITE.origin) event.respondWith(answer(event.request, address));
});
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("message", (event) => event.waitUntil(self.clients.claim()));
