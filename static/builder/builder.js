// Wires a live form's controls to the server. No figure is worked out here.
import { Live } from "./live.js";
import { Draft, History } from "./memory.js";

const form = document.querySelector("form[data-live]");
const panel = form.querySelector(".panel");
const restored = document.getElementById("restored");
const state = () => form.elements.state.value;
let opened = { state: state(), base: form.elements.base.value };
const history = new History(opened.state);
let draft = new Draft(form.dataset.draft ?? location.pathname + location.search);
let lastTyped = null;
let keeping = null;

const live = new Live(form, (job, leaving, saved) => {
  clearTimeout(keeping);
  if (leaving) return draft.clear();
  if (saved) carryOn(saved);
  if (!job.travelling) history.record(state(), job.values ? null : lastTyped);
  for (const way of ["undo", "redo"]) form.querySelector(`[data-history=${way}]`).ariaDisabled = String(!history.can(way));
  // A plain change is in the draft already, as it was sent, so writing its outcome can wait for the paint.
  if (job.once || job.replacing) keepDraft();
  else keeping = setTimeout(keepDraft, 40);
  const refused = job.values && "save" in job.values && form.querySelector("[aria-invalid]");
  if (refused) goToField(refused.name);
  if (job.focus && document.activeElement === document.body) job.focus.querySelector("summary, button, input:not([type=hidden])")?.focus({ preventScroll: true });
});

function keepDraft() {
  if (state() === opened.state && !form.querySelector("[aria-invalid]")) draft.clear();
  else draft.write(form, live.jobs);
}

// Before htmx leaves for the sheet, so that Back returns to the saved droid and not to an empty builder.
live.sender.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  const saved = xhr.getResponseHeader("HX-Redirect") && xhr.getResponseHeader("DroidForge-Saved");
  if (saved) carryOn(JSON.parse(saved));
});

// After a save, or a roll for a campaign, this page edits that revision.
function carryOn({ droid, base, url }) {
  draft.clear();
  draft = new Draft(url);
  form.elements.droid.value = droid;
  form.elements.base.value = base;
  opened = { state: state(), base };
  restored.hidden = true;
  window.history.replaceState(null, "", url);
}

function run(job) {
  clearTimeout(keeping);
  live.run(job);
  if (!job.once) draft.write(form, live.jobs);
}

const restore = (fields, more) => live.run({ replacing: fields, values: { restore: "" }, ...more });

function travel(way) {
  if (way === "afresh") {
    form.elements.base.value = opened.base;
    restored.hidden = true;
    restore([["state", opened.state]]);
  } else if (history.can(way)) {
    restore([["state", history.go(way)]], { travelling: true });
  }
}

function showPanel(open) {
  panel?.classList.toggle("open", open);
  panel?.querySelector("[data-panel]").setAttribute("aria-expanded", open);
}

function goToField(path) {
  const place = document.getElementById(`at-${path}`) ?? document.getElementById(`row-${path}`);
  if (!place) return path.includes(".") && goToField(path.slice(0, path.lastIndexOf(".")));
  showPanel(false);
  for (let fold = place; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  place.scrollIntoView({ block: "center" });
  place.querySelector("input:not([type=hidden]), select, textarea, button")?.focus({ preventScroll: true });
}

function narrow(catalogue, words) {
  for (const chip of catalogue.querySelectorAll(".chip")) chip.hidden = !chip.textContent.toLowerCase().includes(words.trim().toLowerCase());
}

form.addEventListener("input", ({ target }) => {
  if ("filter" in target.dataset) return narrow(target.closest("details"), target.value);
  lastTyped = target.matches("textarea, input:not([type])") ? target.name : null;
  clearTimeout(keeping);
  live.typed(target);
  draft.write(form, live.jobs);
});

form.addEventListener("click", (event) => {
  const target = event.target.closest("button, [data-field]");
  if (!target || target.ariaDisabled === "true") return;
  const { dataset, name, value } = target;
  if (name === "do" || name === "command" || name === "roll") {
    if (name === "roll" && live.jobs.some((job) => job.url)) return;
    if (dataset.confirm && !confirm(dataset.confirm)) return;
    const catalogue = target.closest("details.shuts");
    if (catalogue) {
      catalogue.open = false;
      catalogue.querySelectorAll("[data-filter]").forEach((box) => narrow(catalogue, (box.value = "")));
      catalogue.querySelector("summary").focus();
    }
    const job = { values: { [name]: value }, ...(name === "roll" && { url: form.dataset.roll, once: true }) };
    // A button that removes itself would otherwise drop a keyboard user at the top of the page.
    run(Object.defineProperty(job, "focus", { value: target.closest("[data-mark]") }));
  } else if (dataset.history) {
    travel(dataset.history);
  } else if ("panel" in dataset) {
    showPanel(!panel.classList.contains("open"));
  } else if ("field" in dataset) {
    event.preventDefault();
    goToField(dataset.field);
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!live.jobs.some((job) => "save" in job.values)) run({ url: form.getAttribute("action"), values: { save: event.submitter?.value ?? "" }, once: true });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const typing = target.matches("textarea, input:not([type])");
  if (key === "Enter" && target.matches("input") && form.contains(target)) {
    event.preventDefault();
  } else if (key === "Escape") {
    showPanel(false);
  } else if (typing && (key === "ArrowUp" || key === "ArrowDown") && target.closest(".stepper")) {
    event.preventDefault();
    (key === "ArrowUp" ? target.nextElementSibling : target.previousElementSibling).click();
  } else if (!typing && (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key)) {
    event.preventDefault();
    travel(event.shiftKey || key === "y" ? "redo" : "undo");
  }
});

const kept = "fresh" in form.dataset ? null : draft.read();
if (kept) {
  form.elements.base.value = new Map(kept.fields).get("base");
  restored.hidden = false;
  restore(kept.fields);
  kept.jobs.forEach((job) => live.run(job));
}
