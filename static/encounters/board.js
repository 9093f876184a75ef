// Ticks several units at once, announces the turn as it moves, and clears a board that may no longer be seen.

document.addEventListener("click", ({ target }) => {
  const which = target.closest("[data-tick]")?.dataset.tick;
  if (!which) return;
  for (const box of document.querySelectorAll(".tick input")) {
    box.checked = which === "all" || !box.closest(".party, .destroyed");
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }
});

// Clears the ticks once their tap is queued, or those units would take the next hit too.
addEventListener("submit", ({ target: form }) => {
  if (form.id === "several" || form.asked?.settled.some(([name]) => name === "who")) document.getElementById("several")?.reset();
});

let turn = document.getElementById("moment")?.dataset.turn;
document.addEventListener("htmx:afterSettle", () => {
  const moment = document.getElementById("moment");
  if (!moment || moment.dataset.turn === turn) return;
  turn = moment.dataset.turn;
  document.getElementById("announcer").textContent = moment.textContent;
  // Scrolls only for whoever moved the turn on, since a page must not scroll under someone who is reading it.
  if (document.activeElement.closest(".turning")) document.querySelector(".order [aria-current]")?.scrollIntoView({ block: "nearest" });
});

// The page goes on asking for news, and comes back whole if the encounter is shown again.
let isCleared = false;
document.getElementById("live").addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (isCleared && successful) return location.reload();
  if (isCleared || xhr.status !== 404) return;
  isCleared = true;
  document.getElementById("asking").close();
  for (const part of document.querySelectorAll("#board-head, #order, #controls, #log, #close-up, #last-line, #announcer")) part.replaceChildren();
  document.querySelector(".back-to-board")?.remove();
  document.title = "No encounter here";
  const back = Object.assign(document.createElement("a"), { className: "button", href: "/encounters/", textContent: "Your encounters" });
  document.querySelector("#board-head, #close-up").append(Object.assign(document.createElement("h1"), { textContent: document.title }), back);
});
