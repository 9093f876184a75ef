// Keeps a page of play up to date. htmx asks for news; this decides when it may, and what a swap must not disturb.
import { notePlace } from "../place.js";
import { reasonIn } from "../retry.js";
import { hasPending, showTrouble } from "./pending.js";

const GONE = "This has been deleted, or is no longer shown to you.";

export const live = document.getElementById("live");
let held = false;
let overtaken = false;
let pressed = false;
// A page that was opened from its offline copy has had no answer yet.
let isUnanswered = "copiedAt" in document.documentElement.dataset;
let released = () => {};
let returnToPlace = null;

export const isOffline = () => isUnanswered || !navigator.onLine;
addEventListener("online", () => { isUnanswered = false; });

// Stops or resumes polling around a tap. A poll under way is dropped, so that an older reply never follows a newer one.
export function holdNews(holding) {
  held = holding;
  overtaken = true;
}

// Swaps in the answer to a tap. It waits for a press to end, since a button that is replaced under it gets no click.
export async function showNews(html) {
  isUnanswered = false;
  if (pressed) await new Promise((resolve) => { released = resolve; setTimeout(resolve, 1000); });
  notePlaceAmongButtons();
  htmx.swap(live, html, { swapStyle: "none", swapDelay: 0, settleDelay: 0 });
  restorePage();
}

addEventListener("pointerdown", () => { pressed = true; });
for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(end, () => setTimeout(() => { pressed = false; released(); }, 50));
}

live.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden || held) event.preventDefault();
  else overtaken = false;
});
live.addEventListener("htmx:beforeSwap", (event) => {
  if (pressed || overtaken) event.detail.shouldSwap = false;
  else if (event.detail.shouldSwap) notePlaceAmongButtons();
});
live.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  isUnanswered = xhr.status === 0 || xhr.status > 501;
  if (overtaken) return;
  const said = xhr.status === 404 ? GONE : reasonIn(xhr.getResponseHeader("Content-Type"), xhr.responseText);
  // While a tap is pending, the queue reports on the connection.
  if (!hasPending()) showTrouble(successful ? "" : said || "No connection. This may be out of date.");
  restorePage();
});
document.addEventListener("visibilitychange", () => htmx.trigger(live, "wake"));

// What the user has opened or ticked, by id.
const folds = new Map();
const ticks = new Map();
document.addEventListener("toggle", ({ target }) => { if (target.id && target.matches("details")) folds.set(target.id, target.open); }, true);
document.addEventListener("change", ({ target }) => { if (target.matches("[data-kept]")) ticks.set(target.id, target.checked); });
document.addEventListener("reset", () => ticks.clear());

// While the state above a droid's buttons is in view, that is what stays still.
function notePlaceAmongButtons() {
  const buttons = document.getElementById("unit-offers");
  returnToPlace = buttons?.getBoundingClientRect().top < 0 ? notePlace(buttons) : null;
}

// Puts back the folds, the ticks and the place that a swap lost.
function restorePage() {
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  for (const [id, checked] of ticks) Object.assign(document.getElementById(id) ?? {}, { checked });
  returnToPlace?.();
  returnToPlace = null;
}
