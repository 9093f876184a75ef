// Opens the solver's dialog once the design has settled, and hands a chosen answer to the live form's queue.
import { submit } from "../forms.js";
import { reasonIn } from "../retry.js";

const WAITING = "Waiting for your last change to go through…";
const UNREACHABLE = "The site is not answering. Your design and these choices are kept.";

const form = document.querySelector("form[data-live]");
const [dialog, wishes, question, answers, status, trouble] = ["solver", "wishes", "question", "answers", "solver-status", "solver-trouble"].map((id) =>
  document.getElementById(id),
);
const settling = new MutationObserver(drawOnceSettled);
let repeat = drawOnceSettled;

// Loads the dialog's form as soon as the live form has no action waiting.
function drawOnceSettled() {
  settling.disconnect();
  if (!dialog.open) return;
  status.textContent = WAITING;
  if (form.ariaBusy) settling.observe(form, { attributeFilter: ["aria-busy"] });
  else htmx.trigger(question, "draw");
}

// Safari 15.4 has no `inert`. There the wishes cannot be tapped, but can be reached by keyboard.
function lockWishes(isLocked) {
  wishes.toggleAttribute("inert", isLocked);
  wishes.style.pointerEvents = isLocked ? "none" : "";
}

// Clears the answers, which hold only for one design and one set of wishes.
function forgetAnswers() {
  htmx.trigger(dialog, "htmx:abort");
  answers.replaceChildren();
  status.textContent = "";
  trouble.hidden = true;
}

document.getElementById("open-solver").addEventListener("click", () => {
  lockWishes(true);
  dialog.showModal();
  drawOnceSettled();
});

dialog.addEventListener("close", forgetAnswers);
wishes.addEventListener("input", forgetAnswers);
// Undo's and Save's keys would change the design behind the dialog.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
trouble.querySelector("button").addEventListener("click", () => repeat());

dialog.addEventListener("htmx:beforeRequest", ({ target }) => {
  repeat = target === question ? drawOnceSettled : () => submit(wishes);
  status.textContent = target === question ? "Loading…" : "Searching…";
  trouble.hidden = true;
});

dialog.addEventListener("htmx:afterSwap", ({ detail }) => {
  status.textContent = "";
  lockWishes(false);
  if (detail.target === question) return question.querySelector("select").focus();
  answers.focus({ preventScroll: true });
  answers.scrollIntoView();
});

for (const name of ["responseError", "sendError", "timeout", "sendAbort"]) {
  dialog.addEventListener(`htmx:${name}`, (event) => {
    event.stopPropagation();
    if (name === "sendAbort") return;
    const { xhr } = event.detail;
    const said = reasonIn(xhr.getResponseHeader("Content-Type"), xhr.responseText);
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
