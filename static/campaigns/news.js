// Asks for news every few seconds, and keeps the badges, the count in the tab's title and a live page up to date.

const WAIT = { shown: 4000, hidden: 8000 };
const LONGEST_REQUEST = 20000;

const campaign = document.querySelector("[data-campaign]")?.dataset.campaign ?? "";
const address = document.querySelector("[data-badge=site]").dataset.address;
const isLive = Boolean(document.getElementById("live-page"));
let seen = "";
let isMember = true;
let waiting = 0;
let prefix = "";
let failures = 0;
let isAsking = false;
let timer = null;

// Returns the reply's status, and its markup.
async function get(url) {
  const stopper = new AbortController();
  const limit = setTimeout(() => stopper.abort(), LONGEST_REQUEST);
  try {
    const reply = await fetch(url, { headers: { "HX-Request": "true" }, cache: "no-store", signal: stopper.signal });
    return { status: reply.status, html: new DOMParser().parseFromString(await reply.text(), "text/html") };
  } finally {
    clearTimeout(limit);
  }
}

function showInTitle(count) {
  const title = document.title.startsWith(prefix) ? document.title.slice(prefix.length) : document.title;
  prefix = count ? `(${count}) ` : "";
  document.title = prefix + title;
}

async function updateBadges() {
  const { status, html } = await get(`${address}?${new URLSearchParams({ campaign, seen })}`);
  if (status === 204) return;
  const answer = html.querySelector("[data-waiting]");
  if (!answer) throw new Error("The site gave no news.");
  seen = answer.dataset.version;
  isMember = "member" in answer.dataset;
  waiting = Number(answer.dataset.waiting);
  for (const badge of answer.children) document.querySelector(`[data-badge=${badge.dataset.badge}]`)?.replaceChildren(...badge.childNodes);
  showInTitle(waiting);
}

const livePage = isLive ? import("./live_page.js").catch(() => null) : null;

async function poll() {
  if (isAsking) return;
  isAsking = true;
  clearTimeout(timer);
  const page = await livePage;
  try {
    await updateBadges();
    // Drawing a page marks its news as read, so a hidden tab waits until it is shown.
    if (!document.hidden && (await page?.update(seen, get))) await updateBadges();
    failures = 0;
  } catch {
    failures += 1;
  }
  page?.showOutdated(failures > 1);
  isAsking = false;
  // Someone in no campaign can have no news, until they join one in another tab and come back.
  if (isMember || isLive) timer = setTimeout(poll, document.hidden ? WAIT.hidden : WAIT.shown);
}

document.addEventListener("visibilitychange", () => document.hidden || poll());
addEventListener("online", poll);
// The title heads a printed page, and names its file.
addEventListener("beforeprint", () => showInTitle(0));
addEventListener("afterprint", () => showInTitle(waiting));
poll();
