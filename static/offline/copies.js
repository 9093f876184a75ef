// The copies of sheets and play pages that this browser keeps. They belong to one person's stay, and go when it ends.
import { isSamePerson, stay } from "../storage.js";

const MOST_PAGES = 40;
const PAGES = `pages:${stay}`;
const TIMEOUT = 8000;
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

// The version of the static files that this page was made for.
export const version = import.meta.url.match(/\/v-(\w+)\//)?.[1];
// Plain HTTP has neither, and with storage switched off nothing would tell one person from the next.
export const isPossible = Boolean(navigator.serviceWorker && window.caches && stay);

export function ageOf(time) {
  const seconds = (Date.now() - time) / 1000;
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / length), unit) : "less than a minute ago";
}

// Returns what is known of each copy, newest first.
export async function listCopies() {
  if (!isPossible || !(await caches.has(PAGES))) return [];
  const copies = await (await caches.open(PAGES)).matchAll();
  return copies.map(({ headers }) => JSON.parse(decodeURIComponent(headers.get("About")))).sort((a, b) => b.time - a.time);
}

// Stores a page. `about` has its `path`, `droid`, `name`, `kind` and `time`.
export async function storeCopy(html, about) {
  if (!isSamePerson()) return;
  const cache = await caches.open(PAGES);
  await cache.put(about.path, new Response(html, { headers: { Version: version, About: encodeURIComponent(JSON.stringify(about)) } }));
  // A cache lists its keys in the order in which they were last written.
  for (const key of (await cache.keys()).slice(0, -MOST_PAGES)) await cache.delete(key);
  if (!isSamePerson()) await caches.delete(PAGES);
}

export async function forgetOtherPeople() {
  for (const name of await caches.keys()) if (name.startsWith("pages:") && name !== PAGES && isSamePerson()) await caches.delete(name);
}

// Asks the site which copies are still the visitor's, and forgets the rest. Returns its answer, or null if there is none.
export async function checkCopies() {
  const copies = await listCopies();
  const query = new URLSearchParams([...new Set(copies.map(({ droid }) => droid))].map((id) => ["d", id]));
  const limit = new AbortController();
  setTimeout(() => limit.abort(), TIMEOUT);
  const answer = await fetch(`/offline/droids?${query}`, { signal: limit.signal }).then((reply) => reply.json()).catch(() => null);
  if (!answer?.droids) return null;
  for (const { droid, path } of copies) if (!answer.droids.includes(droid)) await (await caches.open(PAGES)).delete(path);
  return answer;
}

// Loads the page again, once. A second reload would cancel the first, which on a slow line may still be on its way.
let isReloading = false;
export function reloadOnce() {
  if (!isReloading) location.reload();
  isReloading = true;
}

// Calls `attempt` every few seconds while the page is in view, and as soon as the browser finds a connection.
export function keepTrying(attempt) {
  const inView = () => document.hidden || attempt();
  setInterval(inView, 5000);
  addEventListener("online", inView);
  document.addEventListener("visibilitychange", inView);
}
