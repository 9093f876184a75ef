// Ticks on "My droids" last through searching and paging, for as long as the tab does.
import { stored } from "../storage.js";

const bar = document.getElementById("selection");
const boxes = () => [...document.querySelectorAll(".pick input")];
const chosen = new Set(stored(() => JSON.parse(sessionStorage.selection)));

function showSelection() {
  for (const box of boxes()) box.checked = chosen.has(box.value);
  bar.hidden = !chosen.size;
  bar.querySelector(".count").textContent = `${chosen.size} selected`;
  bar.querySelector("[formaction]").disabled = chosen.size !== 2;
  stored(() => (sessionStorage.selection = JSON.stringify([...chosen])));
}

if (bar) {
  chosen.delete(document.querySelector("[data-deleted]")?.dataset.deleted);
  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".pick input")) return;
    chosen[target.checked ? "add" : "delete"](target.value);
    showSelection();
  });
  document.addEventListener("click", ({ target }) => {
    const { select } = target.dataset;
    if (select === "all") boxes().forEach((box) => chosen.add(box.value));
    if (select === "none") chosen.clear();
    if (select) showSelection();
  });
  bar.addEventListener("formdata", ({ formData }) => {
    formData.delete("d");
    chosen.forEach((id) => formData.append("d", id));
  });
  document.addEventListener("htmx:afterSwap", showSelection);
  addEventListener("pageshow", showSelection);
  showSelection();
}
