// Turns each press in a `data-tap` form into a tap for the queue, and shows the answers.
import { fieldsOf } from "../forms.js";
import { holdNews, live, showNews } from "./news.js";
import { clearOutcomes } from "./pending.js";
import { add, page } from "./queue.js";

Object.assign(page, {
  fields: () => [["seen", document.getElementById("seen").value]],
  hold: holdNews,
  show: showNews,
  refresh: () => htmx.trigger(live, "wake"),
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !("tap" in form.dataset)) return;
  event.preventDefault();
  const amount = form.closest("dialog") && new FormData(form).get("amount");
  clearOutcomes();
  add({
    url: submitter?.getAttribute("formaction") ?? form.getAttribute("action"),
    label: [submitter?.dataset.label ?? submitter?.textContent.trim() ?? "A change", amount].filter(Boolean).join(", "),
    fields: fieldsOf(form, submitter).filter(([name]) => !["id", "csrfmiddlewaretoken"].includes(name)),
    asked: form.asked,
  });
  if (form.dataset.tap === "reset") form.reset();
  form.closest("dialog")?.close();
});
