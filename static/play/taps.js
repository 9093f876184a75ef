// The queue of taps. Each gets an id and is stored before it is sent, and is sent until it is answered, in order.
// The server ignores an id that it has seen, so a lost reply, a reload or a second tab cannot make a tap count twice.
import { holdNews, live, showNews, showTrouble } from "./news.js";

// One item a tap, so that two tabs never overwrite each other's. Deleting an account clears all that starts "draft:".
const PREFIX = `draft:tap:${location.pathname}:`;
const TIMEOUT = 10000;
const LONGEST_WAIT = 5000;
const list = document.getElementById("pending");
const refusal = document.getElementById("tap-refusal");
let queue = [];
let sending = false;
let retryNow = () => {};

// A browser may refuse storage, or be full. Taps then last as long as the page.
function withStorage(use) {
  try { use(localStorage); } catch { /* The queue in memory still works. */ }
}

function draw() {
  if (!list) return;
  list.replaceChildren(...queue.map(({ label }) => Object.assign(document.createElement("li"), { textContent: `Pending: ${label}` })));
  list.hidden = !queue.length;
}

// The cookie is newer than the page if its user has signed in since.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? live.querySelector("[name=csrfmiddlewaretoken]").value;
}

// Resolves to the answer, or to `{ again }` with a reason if there was none.
async function post(tap) {
  const body = new URLSearchParams([...tap.fields, ["id", tap.id], ["seen", document.getElementById("seen").value]]);
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  const noAnswer = "No connection. Your taps are kept, and each will count once.";
  try {
    const reply = await fetch(tap.url, { method: "POST", body, headers, signal: AbortSignal.timeout(TIMEOUT) });
    const text = await reply.text();
    const said = reply.headers.get("Content-Type")?.startsWith("text/plain") && text;
    if (reply.headers.get("Tap") === "done") return { html: text, onward: reply.headers.get("HX-Redirect") };
    const final = reply.headers.has("Tap") || (reply.status >= 400 && reply.status < 500 && ![408, 429].includes(reply.status));
    return final ? { refused: said || "That did not go through." } : { again: said || noAnswer };
  } catch {
    return { again: noAnswer };
  }
}

function refuse(tap, message) {
  const unhandled = document.dispatchEvent(new CustomEvent("tap:refused", { detail: { tap, message }, cancelable: true }));
  if (unhandled && refusal) Object.assign(refusal, { textContent: `${tap.label}: ${message}`, hidden: false });
}

async function send() {
  if (sending) return retryNow();
  sending = true;
  let wait = 500;
  while (queue.length) {
    const [tap] = queue;
    holdNews(true);
    const answer = await post(tap);
    if (answer.html) await showNews(answer.html);
    holdNews(false);
    showTrouble(answer.again ?? "");
    if (answer.again) {
      await new Promise((resolve) => { retryNow = resolve; setTimeout(resolve, wait); });
      wait = Math.min(wait * 2, LONGEST_WAIT);
      continue;
    }
    withStorage((storage) => storage.removeItem(PREFIX + tap.id));
    queue.shift();
    draw();
    if (answer.refused) refuse(tap, answer.refused);
    if (answer.onward) location.assign(answer.onward);
  }
  sending = false;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !("tap" in form.dataset)) return;
  event.preventDefault();
  const fields = [...new FormData(form, submitter)].filter(([name]) => !["id", "csrfmiddlewaretoken"].includes(name));
  const amount = form.closest("dialog") && new FormData(form).get("amount");
  const tap = {
    // `randomUUID` is missing on plain HTTP.
    id: crypto.getRandomValues(new Uint32Array(4)).reduce((text, part) => text + part.toString(36), ""),
    order: Math.max(Date.now(), (queue.at(-1)?.order ?? 0) + 1),
    url: submitter?.getAttribute("formaction") ?? form.getAttribute("action"),
    label: [submitter?.dataset.label ?? submitter?.textContent.trim() ?? "A change", amount].filter(Boolean).join(", "),
    fields,
    asked: form.asked,
  };
  withStorage((storage) => storage.setItem(PREFIX + tap.id, JSON.stringify(tap)));
  queue.push(tap);
  if (refusal) refusal.hidden = true;
  if (form.dataset.tap === "reset") form.reset();
  form.closest("dialog")?.close();
  draw();
  send();
});
addEventListener("online", send);

withStorage((storage) => {
  const stored = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
  queue = stored.map((key) => JSON.parse(storage.getItem(key))).sort((a, b) => a.order - b.order);
});
draw();
// After this module's importers have run, so that they hear of a refusal.
setTimeout(send);
