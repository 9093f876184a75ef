// Questions that sit inside the builder's form, but go to routes of their own. Answers change it only through its queue.
const builder = document.querySelector("form[data-live]");

for (const section of document.querySelectorAll("[data-asks]")) {
  const form = document.getElementById(section.dataset.asks);
  const answer = document.getElementById(`${form.id}-answer`);
  // The builder would take these for edits of the design.
  section.addEventListener("input", (event) => event.stopPropagation());
  section.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
  answer.addEventListener("htmx:afterSwap", () => answer.querySelector("[data-at-once]")?.click());
  // site.js puts a failure's notice in the form, which is out of sight.
  new MutationObserver(() => form.firstElementChild && answer.replaceChildren(form.firstElementChild)).observe(form, { childList: true });
}

// A ranking on show follows the crafter and the wishes.
const rank = document.getElementById("rank");
let asked = null;
rank?.addEventListener("submit", ({ submitter }) => (asked = { submitter, state: builder.elements.state.value }));
builder.addEventListener("htmx:afterRequest", () => {
  if (asked && asked.state !== builder.elements.state.value) rank.requestSubmit(asked.submitter);
});
