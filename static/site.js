// What every page does: copy buttons, confirmations and secret links.

async function copy(text, button) {
  if (navigator.clipboard && (await navigator.clipboard.writeText(text).then(() => true, () => false))) return;
  // Plain HTTP on a home network has no clipboard API.
  const holder = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  button.after(holder);
  holder.select();
  document.execCommand("copy");
  holder.remove();
  button.focus();
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy], [data-copy-text]");
  if (!button || button.dataset.copied) return;
  await copy(button.dataset.copyText ?? document.getElementById(button.dataset.copy).value, button);
  const label = [...button.childNodes];
  button.dataset.copied = "yes";
  button.setAttribute("aria-live", "polite");
  button.replaceChildren("✓ Copied");
  setTimeout(() => {
    button.replaceChildren(...label);
    delete button.dataset.copied;
  }, 1500);
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!("once" in event.target.dataset)) return;
  // The second half of a double click would be refused, and its refusal would hide the first half's answer.
  if (event.timeStamp - event.target.sentAt < 2000) return event.preventDefault();
  event.target.sentAt = event.timeStamp;
});

// htmx draws nothing for a failed request, so a form that posts in place says why, and keeps what was typed.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target, detail: { xhr } }) => {
    if (!target.matches("form")) return;
    const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    target.querySelector(".notice")?.remove();
    target.append(Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent: said || "That did not go through. Try again." }));
  });
}

// A secret link keeps its key in the fragment. Move it into the form, and out of the address bar and the history.
function takeKey() {
  const form = document.querySelector("form[data-secret]");
  if (!form) return;
  const key = location.hash.slice(1) || history.state?.key || form.elements.key.value;
  history.replaceState({ key }, "", location.pathname);
  form.elements.key.value = key;
  if (form.dataset.secret === "at-once" && key) {
    history.replaceState(null, "");
    form.submit();
  }
}
takeKey();
addEventListener("hashchange", takeKey);
