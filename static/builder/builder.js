// Turns what is typed and pressed in a live form into actions for the queue. No figure is worked out here.
import { submit } from "../forms.js";
import { morph } from "../morph.js";
import { FOCUSABLE, goToField, listSections, narrow, showPanel, unfold } from "./finding.js";
import { Queue } from "./queue.js";
import { forgetRegion, lacksOptions, lacksPrices, showPrices } from "./regions.js";

const TEXT = "textarea, input:not([type])";
const NUMBER = ".stepper input, input.digits";
// The fields that a quick start leaves alone.
const TERMS = /^(budget$|house_rules\.)/;

const form = document.querySelector("form[data-live]");
const restored = document.getElementById("restored");
const queue = new Queue(form);
let changed = [];
let lastPressed = {};

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, region, reply) {
    if (style !== "morph") return false;
    // Opening a fold asks for its prices, which must not wipe a question that is being answered.
    if (queue.onlyAsksForPrices && region.querySelector("#checkout")) return [];
    if (region.id === "region-alerts" && !queue.clearsAlerts) keepErrors(region, reply.firstElementChild);
    const holds = (control) => "filter" in control.dataset || "sentWith" in control.dataset || queue.holds(control);
    morph(region, reply.firstElementChild, { holds, changed: (element) => changed.push(element) });
    return [];
  },
});

// Copies the shown errors into the reply, so that a waiting action does not wipe them before they are read.
function keepErrors(region, fresh) {
  const errors = [...region.querySelectorAll(".notice.error")].filter((error) => !fresh.textContent.includes(error.textContent));
  fresh.prepend(...errors.map((error) => error.cloneNode(true)));
  if (errors.length) forgetRegion(fresh);
}

queue.addEventListener("done", ({ detail: action }) => {
  const edited = changed.filter((element) => element.closest(".options") && element.matches(".row, input, select, textarea"));
  changed = [];
  showPrices(form);
  form.querySelectorAll("[data-filter]").forEach((box) => box.value && narrow(box));
  edited.forEach(unfold);
  if (action.saved || action.travel === "afresh") restored.hidden = true;
  const refused = action.event === "save" && form.querySelector("[aria-invalid]");
  if (refused) goToField(refused.name);
  else if (action === lastPressed.action && queue.actions.length === 0) placeFocus(action, edited);
  askForPrices();
});

// Moves the focus to a new row's name or, if the pressed button has gone, to another control of its region.
function placeFocus({ values }, edited) {
  const { region, focused } = lastPressed;
  if (![focused, document.body].includes(document.activeElement)) return;
  const unnamed = edited.flatMap((row) => [...row.querySelectorAll("input[placeholder=Unnamed]")]).at(-1);
  if (unnamed) return unnamed.focus();
  if (!region || document.activeElement !== document.body) return;
  const same = [...region.querySelectorAll("button")].find((button) => button.value === values[0][1]);
  (same ?? region.querySelector(FOCUSABLE) ?? Object.assign(region, { tabIndex: -1 })).focus({ preventScroll: true });
}

// Asks for the prices or options of a fold that was just opened. A shut one has neither.
function askForPrices() {
  if (queue.actions.length === 0 && (lacksPrices(form) || lacksOptions(form))) queue.add({ values: [] });
}

// A quick start asks before it replaces a design that the user has worked on.
const markOwnWork = (hasWork) => form.toggleAttribute("data-own-work", hasWork);

// Queues an Undo, a Redo or a fresh start.
function travel(way) {
  if (way !== "afresh" && !queue.can(way)) return;
  queue.add({ travel: way, values: [["restore", ""]] });
  markOwnWork(way !== "afresh");
}

// Returns the fields that are no part of the design, and are posted only with one kind of button.
const sentWith = (name) => [...form.querySelectorAll(`[data-sent-with=${name}]`)].map((field) => [field.name, field.value]);

function press(button) {
  const { name, value, dataset } = button;
  if (name === "roll" && queue.actions.some((action) => action.event === "roll")) return;
  if (dataset.confirm && !confirm(dataset.confirm)) return;
  const action = { values: [[name, value], ...sentWith(name)], ...(name === "roll" && { event: "roll" }) };
  const region = button.closest("[data-checksum]");
  const catalogue = button.closest("details.shuts");
  if (catalogue) {
    catalogue.open = false;
    catalogue.querySelectorAll("[data-filter]").forEach((box) => narrow(Object.assign(box, { value: "" })));
    catalogue.querySelector("summary").focus();
  }
  lastPressed = { action, region, focused: document.activeElement };
  queue.add(action, button);
  if (!("terms" in dataset)) markOwnWork(!("starts" in dataset));
}

// Queues what was typed or picked in a control.
function enter(target) {
  const { name, value, type, checked } = target;
  if ("filter" in target.dataset) return narrow(target);
  if (!name || "sentWith" in target.dataset) return;
  // A box with a value is one of several for its field.
  const box = target.hasAttribute("value") ? [[name, value], ["ticked", checked ? "on" : ""]] : [[name, checked ? "on" : ""]];
  queue.add({ values: type === "checkbox" ? box : [[name, value]], field: name, typed: target.matches(TEXT), number: target.matches(NUMBER) }, target);
  if (!TERMS.test(name)) markOwnWork(true);
}

function differsFromMarkup(control) {
  if (control.type === "radio") return control.checked && !control.defaultChecked;
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (control.options) return [...control.options].some((option) => option.defaultSelected && !option.selected);
  return control.matches(TEXT) && control.value !== control.defaultValue;
}

form.addEventListener("input", ({ target }) => enter(target));

form.addEventListener("click", (event) => {
  const target = event.target.closest("button, [data-field]");
  if (!target || target.ariaDisabled === "true") return;
  if (["do", "command", "roll", "opened", "check"].includes(target.name)) {
    press(target);
  } else if (target.dataset.fills) {
    form.elements[target.dataset.fills].value = target.value;
  } else if (target.dataset.history) {
    travel(target.dataset.history);
  } else if ("panel" in target.dataset) {
    showPanel(target.ariaExpanded !== "true");
  } else if ("field" in target.dataset) {
    event.preventDefault();
    goToField(target.dataset.field);
  }
});

form.addEventListener("toggle", askForPrices, true);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { settle, due } = event.submitter?.dataset ?? {};
  const payment = settle ? [["settle", settle], ["due", due], ...sentWith("save")] : sentWith("save");
  if (queue.actions.at(-1)?.event !== "save") queue.add({ event: "save", values: [["save", event.submitter?.value ?? ""], ...payment] });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const shortcut = (event.ctrlKey || event.metaKey) && key?.toLowerCase();
  if (key === "Escape") return showPanel(false);
  if (shortcut === "s") submit(form);
  else if ((shortcut === "z" || shortcut === "y") && !target.matches(TEXT)) travel(event.shiftKey || shortcut === "y" ? "redo" : "undo");
  else if (key === "ArrowUp" && target.matches(".stepper input")) target.nextElementSibling.click();
  else if (key === "ArrowDown" && target.matches(".stepper input")) target.previousElementSibling.click();
  else if (key !== "Enter" || !target.matches("[data-live] input")) return;
  event.preventDefault();
});

form.querySelectorAll("[data-jump]").forEach(listSections);
showPrices(form);
// This module runs before htmx has read the page's attributes.
htmx.process(form);
restored.hidden = !queue.resume();
markOwnWork(!restored.hidden);
if (location.hash.startsWith("#at-")) goToField(location.hash.slice("#at-".length));
// On a slow line the form can be used before this script arrives.
[...form.elements].filter(differsFromMarkup).forEach(enter);
askForPrices();
