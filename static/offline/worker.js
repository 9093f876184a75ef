// The service worker. offline/views.py serves it, led by RELEASE. It stores the site's files, and answers for a page only
// when the site does not. Pages store their own copies: see copies.js.

const FILES = `files:${RELEASE.version}`;
// A line with no signal may hang instead of failing.
const PATIENCE = 15000;
const REMOVAL = /^(\/d\/[^/]+\/)(delete|erase|leave)\/$/;
const SAFETY_HEADERS = ["Content-Security-Policy", "Referrer-Policy", "X-Content-Type-Options", "X-Frame-Options"];

const cachesFrom = async (prefix) => (await caches.keys()).filter((name) => name.startsWith(prefix));
const pageCaches = async () => Promise.all((await cachesFrom("pages:")).map((name) => caches.open(name)));
// Storage that fails must not take the site with it.
const find = (address, cacheName) => caches.match(address, { cacheName, ignoreVary: true }).catch(() => undefined);

async function storeFiles() {
  await (await caches.open(FILES)).addAll([...RELEASE.files, RELEASE.offlinePage]);
  await skipWaiting();
}

// An earlier release's files stay for as long as a copy needs them.
async function dropUnusedFiles() {
  const used = new Set([FILES]);
  for (const cache of await pageCaches()) {
    for (const copy of await cache.matchAll()) used.add(`files:${copy.headers.get("Version")}`);
  }
  for (const name of await cachesFrom("files:")) if (!used.has(name)) await caches.delete(name);
}

async function forgetDroid(path) {
  for (const cache of await pageCaches()) {
    for (const key of await cache.keys()) if (new URL(key.url).pathname.startsWith(path)) await cache.delete(key);
  }
}

// Returns a copy under the headers that the site gives its pages.
async function asPage(copy) {
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  const model = await find(RELEASE.offlinePage, FILES);
  for (const name of SAFETY_HEADERS) if (model?.headers.has(name)) headers[name] = model.headers.get(name);
  return new Response(copy.body, { headers });
}

async function openPage(request, path) {
  const copy = path.startsWith("/d/") && (await find(path));
  // The Back button would take an old page from the browser's own cache, with nothing to say that it is old.
  const asked = fetch(copy && request.cache === "force-cache" ? new Request(request, { cache: "no-cache" }) : request).catch(() => null);
  // A reload waits for as long as it takes, or a slow line could never replace a copy.
  const isReload = request.isReloadNavigation || ["no-cache", "reload"].includes(request.cache);
  const mayGiveUp = !isReload && (copy || path === RELEASE.startPage);
  const reply = await (mayGiveUp ? Promise.race([asked, new Promise((resolve) => setTimeout(resolve, PATIENCE))]) : asked);
  // Above 501, a proxy or a tunnel is saying that the site is away.
  if (reply && reply.status <= 501) return reply;
  if (copy) return asPage(copy);
  // The site's own 503 says what it is busy with, and for how long.
  if (reply?.status === 503 && reply.headers.has("Retry-After")) return reply;
  return (await find(RELEASE.offlinePage, FILES)) ?? reply ?? Response.error();
}

addEventListener("install", (event) => event.waitUntil(storeFiles()));
addEventListener("activate", (event) => event.waitUntil(dropUnusedFiles().finally(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    const removal = pathname.match(REMOVAL);
    if (removal) event.waitUntil(forgetDroid(removal[1]));
  } else if (pathname.startsWith("/static/v-")) {
    // The address names the file's contents, so a stored one is never stale.
    event.respondWith(find(pathname).then((file) => file ?? fetch(request)));
  } else if (request.mode === "navigate" && pathname.endsWith("/")) {
    event.respondWith(openPage(request, pathname));
  }
});
