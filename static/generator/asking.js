// Questions that sit inside the builder's form, but go to routes of their own. Answers change it only through its queue.
import { submit } from "../forms.js";

const builder = document.querySelector("form[data-live]");

// A quick start fills the form at once, unless that would replace the user's own work.
function offerStart(answer) {
  if (builder.hasAttribute("data-own-work")) showAsking(answer, true);
  else answer.querySelector("[data-starts]")?.click();
  if (answer.id === "start-answer") answer.scrollIntoView({ block: "nearest" });
}

function showAsking(answer, isAsking) {
  for (const part of answer.querySelectorAll("[data-asking]")) part.hidden = (part.dataset.asking === "yes") !== isAsking;
}

for (const section of document.querySelectorAll("[data-asks]")) {
  const form = document.getElementById(section.dataset.asks);
  const answer = document.getElementById(`${form.id}-answer`);
  // The builder would take these for edits of the design.
  section.addEventListener("input", (event) => event.target.form === form && event.stopPropagation());
  section.addEventListener("keydown", (event) => event.key === "Enter" && event.target.form === form && event.stopPropagation());
  answer.addEventListener("htmx:afterSwap", () => offerStart(answer));
  answer.addEventListener("click", ({ target }) => target.matches("[data-starts]") && showAsking(answer, false));
  // site.js puts a failure's notice in the form, which is out of sight.
  new MutationObserver(() => form.firstElementChild && answer.replaceChildren(form.firstElementChild)).observe(form, { childList: true });
}

// A quick start reads the budget and the house rules from the builder, so it waits until they have gone through.
const start = document.getElementById("start");
const settling = new MutationObserver(() => {
  if (builder.ariaBusy) return;
  settling.disconnect();
  submit(start);
});
start?.addEventListener("htmx:confirm", (event) => {
  if (!builder.ariaBusy) return;
  event.preventDefault();
  settling.observe(builder, { attributeFilter: ["aria-busy"] });
});
builder.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches('.start:has([value="role"]:checked) #budget')) submit(start);
});

// A ranking on show follows the crafter and the wishes.
const rank = document.getElementById("rank");
let asked = null;
rank?.addEventListener("submit", ({ submitter }) => (asked = { submitter, state: builder.elements.state.value }));
builder.addEventListener("htmx:afterRequest", () => {
  if (asked && asked.state !== builder.elements.state.value) submit(rank, asked.submitter);
});
