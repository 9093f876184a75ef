// A decision leaves the page, so a comment that was typed beside a line, and not yet sent, goes first.
// A waiver is a decision of its own, and only its own button grants it.
import { submit } from "../forms.js";

const whole = document.querySelector("#discussion form");

whole.addEventListener("submit", async (event) => {
  const unsent = [...document.querySelectorAll(".thread form")].filter((form) => form.elements.text?.value.trim());
  if (!unsent.length) return;
  event.preventDefault();
  event.stopPropagation();
  for (const form of unsent) {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
    // Sending it the usual way shows why it was refused.
    if (!reply?.redirected) return submit(form);
    form.reset();
  }
  submit(whole, event.submitter);
});
