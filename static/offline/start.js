// On every page: starts the service worker, and forgets the copies that are no longer this visitor's.
import { checkCopies, forgetOtherPeople, isPossible, listCopies, version } from "./copies.js";

export const isCopy = () => "copiedAt" in document.documentElement.dataset;
// A full disk or a private window costs the copy, and nothing else.
export const quietly = (promise) => promise.catch(() => null);
export const checkAnyCopies = () => quietly(listCopies().then((copies) => copies.length && checkCopies()));

async function startWorker() {
  const found = await navigator.serviceWorker.getRegistration();
  if (!found?.active && !found?.installing) return navigator.serviceWorker.register("/service-worker.js");
  // Left alone, a browser looks for an upgrade in its own time.
  if (!(await caches.has(`files:${version}`))) quietly(found.update());
  return found;
}

export const worker = isPossible && quietly(startWorker());
export const cleared = isPossible && quietly(forgetOtherPeople().then(() => true));

if (isPossible && !isCopy()) {
  checkAnyCopies();
  addEventListener("online", checkAnyCopies);
}
