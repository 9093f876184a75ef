// Keeps a copy of the page that <meta name="offline-copy"> describes, and marks a copy with its age.
import { stay } from "../storage.js";
import { ageOf, checkCopies, isPossible, keepTrying, reloadOnce, storeCopy, version } from "./copies.js";
import { loadPortraits, snapshot } from "./snapshot.js";
import { checkAnyCopies, cleared, isCopy, quietly, worker } from "./start.js";

// With no news, a play page's copy is written this often, so that its age is true.
const RENEW_AFTER = 30000;

const root = document.documentElement;
const wanted = document.querySelector("meta[name=offline-copy]");
const live = document.getElementById("live");
let keptAt = 0;

async function keep() {
  if (isCopy() || document.body.hidden) return;
  keptAt = Date.now();
  const name = document.querySelector("h1").textContent.trim();
  const about = { path: location.pathname, droid: wanted.content, kind: wanted.dataset.kind, name, time: keptAt };
  const html = snapshot(keptAt);
  // Without a worker, nothing could open a copy.
  if (await worker) await quietly(storeCopy(html, about));
}

function followPlay() {
  // Every answer with news in it replaces #seen, ahead of the rest.
  document.addEventListener("htmx:oobAfterSwap", ({ target }) => target.id === "seen" && setTimeout(keep));
  live.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (xhr.status === 204 && Date.now() - keptAt > RENEW_AFTER) keep();
    if (xhr.status === 404) checkAnyCopies();
  });
}

function markCopy() {
  const mark = Object.assign(document.createElement("p"), { id: "offline-mark", className: "notice warning" });
  const [heading, words] = [Object.assign(document.createElement("b"), { textContent: "Offline copy" }), new Text()];
  const advice = live ? "Hits wait until the connection is back. Rolls need the connection or real dice." : "It may be out of date.";
  const showAge = () => (words.data = `, from ${ageOf(Number(root.dataset.copiedAt))}. ${advice}`);
  mark.append(heading, words);
  showAge();
  document.querySelector("main").before(mark);

  // A play page catches up by its own polls, which spares what is being typed. Any other is loaded again.
  let hasCaughtUp = false;
  async function leaveCopy() {
    if (!isCopy()) return;
    showAge();
    const answer = await quietly(checkCopies());
    if (!answer) return;
    if (!live || answer.version !== version || !answer.droids.includes(wanted.content)) {
      if (!document.querySelector("dialog[open]")) reloadOnce();
    } else if (hasCaughtUp) {
      delete root.dataset.copiedAt;
      mark.remove();
    }
  }
  live?.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => (hasCaughtUp = successful) && leaveCopy());
  keepTrying(leaveCopy);
}

function start() {
  if (isCopy() && root.dataset.copiedFor !== stay) {
    // The signal went between signing out and the next page.
    document.body.hidden = true;
    return cleared.then((isCleared) => isCleared && location.reload());
  }
  if (live) followPlay();
  if (isCopy()) return markCopy();
  // The Back button may have brought an older page than the copy.
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") keep();
  // The first copy does not wait for a portrait, which may be slow to come.
  quietly(loadPortraits().then((hasAny) => hasAny && keptAt && keep()));
}

if (isPossible) start();
