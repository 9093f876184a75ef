// A decision leaves the page, so whatever was typed beside a line or a flag, and not yet sent, goes first.
const whole = document.querySelector("#discussion form");

whole.addEventListener("submit", async (event) => {
  const unsent = [...document.querySelectorAll("form[hx-post]")].filter((form) => form.elements.text?.value.trim());
  if (!unsent.length) return;
  event.preventDefault();
  event.stopPropagation();
  for (const form of unsent) {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
    // Sending it the usual way shows why it was refused.
    if (!reply?.redirected) return form.requestSubmit();
    form.reset();
  }
  whole.requestSubmit(event.submitter);
});
