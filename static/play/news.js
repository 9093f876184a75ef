// Keeps a page of play up to date. htmx asks for news; this decides when it may, and what a swap must not disturb.

export const live = document.getElementById("live");
const trouble = document.getElementById("line-trouble");
let held = false;
let overtaken = false;
let pressed = false;
let released = () => {};

// A tap silences the poll, and any poll already under way, so that an older reply can never follow a newer one.
export function holdNews(holding) {
  held = holding;
  overtaken = true;
}

export function showTrouble(text) {
  if (!trouble) return;
  if (trouble.textContent !== text) trouble.textContent = text;
  trouble.hidden = !text;
}

// A button that is replaced between press and release gets no click.
export async function showNews(html) {
  if (pressed) await new Promise((resolve) => { released = resolve; setTimeout(resolve, 1000); });
  htmx.swap(live, html, { swapStyle: "none", swapDelay: 0, settleDelay: 0 });
  tidy();
}

addEventListener("pointerdown", () => { pressed = true; });
for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(end, () => setTimeout(() => { pressed = false; released(); }, 50));
}

live.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden || held) event.preventDefault();
  else overtaken = false;
});
live.addEventListener("htmx:beforeSwap", (event) => { if (pressed || overtaken) event.detail.shouldSwap = false; });
live.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (overtaken) return;
  const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
  if (!successful) showTrouble(said || "No connection. This may be out of date, and will catch up by itself.");
  else if (document.getElementById("pending")?.hidden) showTrouble("");
  tidy();
});
document.addEventListener("visibilitychange", () => htmx.trigger(live, "wake"));

// What the user has opened or ticked, by id.
const folds = new Map();
const ticks = new Map();
document.addEventListener("toggle", ({ target }) => { if (target.id && target.matches("details")) folds.set(target.id, target.open); }, true);
document.addEventListener("change", ({ target }) => { if (target.matches("[data-kept]")) ticks.set(target.id, target.checked); });
document.addEventListener("reset", () => ticks.clear());

function tidy() {
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  for (const [id, checked] of ticks) Object.assign(document.getElementById(id) ?? {}, { checked });
  for (const time of document.querySelectorAll(".happened time:not([title])")) {
    const moment = new Date(time.dateTime);
    const today = moment.toDateString() === new Date().toDateString();
    time.textContent = moment.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" });
    time.title = moment.toLocaleString();
  }
}
tidy();
