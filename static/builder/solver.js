// Opens the solver's dialog once the design has settled, and hands a chosen answer to the live form's queue.
const WAITING = "Waiting for your last change to go through…";
const UNREACHABLE = "The site is not answering. Your design and these choices are kept.";

const form = document.querySelector("form[data-live]");
const [dialog, wishes, question, answers, status, trouble] = ["solver", "wishes", "question", "answers", "solver-status", "solver-trouble"].map((id) =>
  document.getElementById(id),
);
const settling = new MutationObserver(drawOnceSettled);
let repeat = drawOnceSettled;

function drawOnceSettled() {
  settling.disconnect();
  if (!dialog.open) return;
  status.textContent = WAITING;
  if (form.ariaBusy) settling.observe(form, { attributeFilter: ["aria-busy"] });
  else htmx.trigger(question, "draw");
}

// Answers are for one design and one set of wishes, so they go when either may have changed.
function forgetAnswers() {
  htmx.trigger(dialog, "htmx:abort");
  answers.replaceChildren();
  status.textContent = "";
  trouble.hidden = true;
}

document.getElementById("open-solver").addEventListener("click", () => {
  wishes.inert = true;
  dialog.showModal();
  drawOnceSettled();
});

dialog.addEventListener("close", forgetAnswers);
wishes.addEventListener("input", forgetAnswers);
// Undo's and Save's keys would change the design behind the dialog.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
trouble.querySelector("button").addEventListener("click", () => repeat());

dialog.addEventListener("htmx:beforeRequest", ({ target }) => {
  repeat = target === question ? drawOnceSettled : () => wishes.requestSubmit();
  status.textContent = target === question ? "Loading…" : "Searching…";
  trouble.hidden = true;
});

dialog.addEventListener("htmx:afterSwap", ({ detail }) => {
  status.textContent = "";
  wishes.inert = false;
  if (detail.target === question) return question.querySelector("select").focus();
  answers.focus({ preventScroll: true });
  answers.scrollIntoView();
});

for (const name of ["responseError", "sendError", "timeout", "sendAbort"]) {
  dialog.addEventListener(`htmx:${name}`, (event) => {
    event.stopPropagation();
    if (name === "sendAbort") return;
    const { xhr } = event.detail;
    const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    trouble.firstElementChild.textContent = said || UNREACHABLE;
    trouble.hidden = false;
    status.textContent = "";
  });
}

answers.addEventListener("click", ({ target }) => {
  const edits = target.closest("[data-edits]")?.dataset.edits;
  if (!edits || !dialog.open) return;
  dialog.close();
  Object.assign(document.getElementById("apply-answer"), { value: edits }).click();
});
