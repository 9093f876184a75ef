// The dialog that asks for an action's fields. They come from templates in the page, so it opens with no connection.
import { isOffline } from "./news.js";
import { showOutcome } from "./pending.js";
import "./taps.js";

const NEEDS_DICE = "This roll needs the connection, or real dice. Roll your own and type what they show.";
const NEEDS_EACH = "This needs the connection, or real dice. Tap each unit’s initiative, and type what you rolled.";

const dialog = document.getElementById("asking");
const form = dialog.querySelector("form");
const fault = form.querySelector(".notice");

// Opens the dialog with a form from the page. Returns whether the page still has that form.
function ask(asked) {
  const template = document.querySelector(`template[data-form="${asked.form}"]`);
  if (!template) return false;
  const settled = asked.settled.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.asked = asked;
  form.setAttribute("action", asked.url);
  form.querySelector("[data-fields]").replaceChildren(...settled, template.content.cloneNode(true));
  form.querySelector("h2").textContent = form.querySelector("[type=submit]").textContent = asked.label;
  Object.assign(form.querySelector("[data-about]"), { textContent: asked.about, hidden: !asked.about });
  fault.hidden = true;
  dialog.showModal();
  // A phone's keyboard comes up only where something must be typed.
  const first = form.querySelector("[required]");
  (first ?? form.querySelector("[type=submit]")).focus();
  first?.select();
  return true;
}

function showFault(message) {
  Object.assign(fault, { textContent: message, hidden: false });
  // In a long form, it would lie under the button.
  fault.scrollIntoView({ block: "nearest" });
}

function askFor(button) {
  // A roll that takes one tap opens the dialog only for real dice, and must then say which to roll.
  const dice = button.type === "submit" ? button.querySelector(".detail")?.textContent.trim() : "";
  const { rolls, asks = rolls, label, about = dice ?? "" } = button.dataset;
  return ask({ form: asks, rolls, label, about, url: button.form.getAttribute("action"), settled: [...new FormData(button.form), ["offer", button.value]] });
}

document.addEventListener("click", ({ target }) => {
  if (target === dialog || target.closest("#asking [data-close]")) return dialog.close();
  const button = target.closest("[data-asks]");
  if (button) askFor(button);
});

// The site rolls the dice, and a roll that waited in the queue would come too late for the table.
function holdBackRoll(event) {
  const { target, submitter } = event;
  // It names the form that takes real dice, and is empty for a board's roll of many units' initiative.
  const rolls = target === form ? form.asked.rolls : submitter?.dataset.rolls;
  if (rolls === undefined || !isOffline()) return;
  const dice = () => [...form.querySelectorAll("[data-dice] input, input[name=initiative]")];
  if (target === form && dice().some((input) => input.value.trim())) return;
  event.preventDefault();
  // A board would clear its ticks, as for a tap that was queued.
  event.stopPropagation();
  if (target !== form && !askFor(submitter)) return showOutcome({ label: submitter.textContent.trim() }, NEEDS_EACH, "warning");
  dice()[0]?.focus();
  showFault(NEEDS_DICE);
}
document.addEventListener("submit", holdBackRoll, true);

// Reopens a refused tap as it was typed, unless another is being filled in.
document.addEventListener("tap:refused", (event) => {
  const { tap, message } = event.detail;
  if (!tap.asked || dialog.open || !ask(tap.asked)) return;
  event.preventDefault();
  // A board would clear its ticks, as for a tap that was queued.
  event.stopPropagation();
  const typed = new Map(tap.fields);
  for (const control of form.querySelectorAll("input:not([type=hidden]), select")) {
    if (control.type === "checkbox") control.checked = typed.get(control.name) === "true";
    else control.value = typed.get(control.name);
  }
  showFault(message);
});
