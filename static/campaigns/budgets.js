// Shows a currency's budget only while one of its games is ticked, or it holds something.
const games = [...document.querySelectorAll("[name=system_slugs]")];

function showBudgets() {
  const ticked = games.filter((box) => box.checked).map((box) => box.value);
  for (const budget of document.querySelectorAll("[data-games]")) {
    budget.closest(".entry").hidden = !budget.value && !budget.dataset.games.split(" ").some((slug) => ticked.includes(slug));
  }
}

games.forEach((box) => box.addEventListener("change", showBudgets));
addEventListener("pageshow", showBudgets);
showBudgets();
