// Questions that sit inside the builder's form, but go to routes of their own. Answers change it only through its queue.
import { submit } from "../forms.js";

const builder = document.querySelector("form[data-live]");

// A quick start fills the form at once, unless that would replace the user's own work.
function offerStart(answer) {
  if (builder.hasAttribute("data-own-work")) showAsking(answer, true);
  else answer.querySelector("[data-starts]")?.click();
}

function showAsking(answer, isAsking) {
  for (const part of answer.querySelectorAll("[data-asking]")) part.hidden = (part.dataset.asking === "yes") !== isAsking;
}

for (const section of document.querySelectorAll("[data-asks]")) {
  const form = document.getElementById(section.dataset.asks);
  const answer = document.getElementById(`${form.id}-answer`);
  // The builder would take these for edits of the design.
  section.addEventListener("input", (event) => event.stopPropagation());
  section.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
  answer.addEventListener("htmx:afterSwap", () => offerStart(answer));
  answer.addEventListener("click", ({ target }) => target.matches("[data-starts]") && showAsking(answer, false));
  // site.js puts a failure's notice in the form, which is out of sight.
  new MutationObserver(() => form.firstElementChild && answer.replaceChildren(form.firstElementChild)).observe(form, { childList: true });
}

// A ranking on show follows the crafter and the wishes.
const rank = document.getElementById("rank");
let asked = null;
rank?.addEventListener("submit", ({ submitter }) => (asked = { submitter, state: builder.elements.state.value }));
builder.addEventListener("htmx:afterRequest", () => {
  if (asked && asked.state !== builder.elements.state.value) submit(rank, asked.submitter);
});
