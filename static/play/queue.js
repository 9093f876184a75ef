// The browser's one queue of taps. Each has an id and is stored before it is sent. Any page in view shows them all, and
// sends them in order. The server ignores an id that it has seen, so no lost reply, reload or tab makes one count twice.
import { reasonIn, Retry } from "../retry.js";
import { cookie, isSamePerson, keysFrom, newId, read, remove, write } from "../storage.js";
import { showOutcome, showPending, showTrouble } from "./pending.js";

// One item a tap, so that two tabs never overwrite each other's. The key goes on with the page's path and the id.
const PREFIX = "draft:tap:";
// The storage key that names the tab that is sending. It only avoids repeats: two that send at once do no harm.
const SENDER = "tap-sender";
const TIMEOUT = 10000;
const SENDER_LASTS = TIMEOUT + 5000;
// The fight has moved on since a tap this old, so it waits to be sent or discarded by hand.
const STALE_AFTER = 60 * 60 * 1000;
const NO_ANSWER = "No connection.";
const GONE = "It has been removed or deleted, or is no longer yours to play.";

const tab = newId();
const retry = new Retry(send);
// Taps that storage would not take.
let unstored = [];
let sending = false;
let shown = [];
// A page of play replaces these, to take the answers to its own taps.
export const page = { fields: () => [], hold() {}, async show() {}, refresh() {} };

const isOwn = (tap) => tap.path === location.pathname;
const isStale = (tap) => Date.now() - tap.made > STALE_AFTER;

function pending() {
  if (!isSamePerson()) return [];
  const kept = keysFrom(PREFIX).map((key) => ({ ...read(key), key, path: key.split(":")[2] }));
  return [...kept.filter((tap) => tap.url), ...unstored].sort((a, b) => a.order - b.order);
}

function keep(tap) {
  if (!write(tap.key, tap)) unstored.push(tap);
}

function forget({ key }) {
  remove(key);
  unstored = unstored.filter((tap) => tap.key !== key);
}

// Queues a tap and starts sending. `tap` has `url`, `fields`, `label` and, if it came from the dialog, `asked`.
export function add(tap) {
  const [id, path, made] = [newId(), location.pathname, Date.now()];
  const order = Math.max(made, (pending().at(-1)?.order ?? 0) + 1);
  const place = document.querySelector("h1")?.textContent.trim();
  // The answer is wanted here, whichever tab has been sending.
  claim();
  keep({ ...tap, id, path, made, order, place, key: `${PREFIX}${path}:${id}` });
  send();
}

function draw() {
  const decide = (tap, isWanted) => {
    forget(tap);
    if (isWanted) keep({ ...tap, made: Date.now() });
    send();
  };
  shown = pending();
  showPending(shown.filter((tap) => !isStale(tap)), shown.filter(isStale), decide);
}

const claim = () => write(SENDER, { tab, time: Date.now() });
const release = () => read(SENDER)?.tab === tab && remove(SENDER);

function isAnotherSending() {
  const sender = read(SENDER);
  return sender && sender.tab !== tab && Math.abs(Date.now() - sender.time) < SENDER_LASTS;
}

async function post(tap) {
  const body = new URLSearchParams([...tap.fields, ["id", tap.id], ...(isOwn(tap) ? page.fields() : [])]);
  const headers = { "HX-Request": "true", "X-CSRFToken": cookie("csrftoken") ?? "" };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), TIMEOUT);
  try {
    const reply = await fetch(tap.url, { method: "POST", body, headers, signal: limit.signal });
    const text = await reply.text();
    const [verdict, onward] = [reply.headers.get("Tap"), reply.headers.get("HX-Redirect")];
    // A 200 without a verdict comes from something in between, such as a wifi sign-in page.
    const status = reply.ok && !verdict ? 0 : reply.status;
    return { status, verdict, text, onward, reason: reasonIn(reply.headers.get("Content-Type"), text) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Sends the oldest pending tap, shows its answer, and schedules the next.
async function send() {
  draw();
  if (sending) return;
  retry.cancel();
  const tap = shown.find((each) => !isStale(each));
  if (!tap || document.hidden) return release();
  if (isAnotherSending()) return retry.schedule(true);
  claim();
  sending = true;
  page.hold(true);
  const { status, verdict, text, onward, reason } = await post(tap);
  const again = !verdict && retry.isWorthwhile(status);
  try {
    if (verdict === "done" && isOwn(tap)) await page.show(text);
  } finally {
    if (!again) forget(tap);
    page.hold(false);
    sending = false;
    retry.schedule(again);
  }
  draw();
  showTrouble(again ? reason || NO_ANSWER : "");
  if (again) return;
  if (verdict !== "done") refuse(tap, status === 404 ? GONE : reason || "That did not go through.");
  else if (!isOwn(tap)) showOutcome(tap, "Sent.", "success");
  else if (onward) location.assign(onward);
}

// Shows why a tap was refused, unless the dialog takes it back.
function refuse(tap, message) {
  const isTaken = isOwn(tap) && !document.dispatchEvent(new CustomEvent("tap:refused", { detail: { tap, message }, cancelable: true }));
  if (!isTaken) showOutcome(tap, message, "error");
}

addEventListener("storage", ({ key, newValue }) => {
  if (key === SENDER && !newValue) send();
  if (!key?.startsWith(PREFIX)) return;
  if (newValue) return void send();
  // Another tab has had its answer.
  showTrouble("");
  page.refresh();
  draw();
});
addEventListener("pagehide", release);
addEventListener("pageshow", ({ persisted }) => persisted && send());
document.addEventListener("visibilitychange", () => (document.hidden ? release() : send()));
draw();
// Starts sending only after this module's importers have run, so that they get the answer.
if (document.readyState === "complete") setTimeout(send);
else for (const [target, name] of [[document, "DOMContentLoaded"], [window, "load"]]) target.addEventListener(name, send);
