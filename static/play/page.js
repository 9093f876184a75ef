// A link to a group of buttons opens it.
document.addEventListener("click", ({ target }) => {
  const link = target.closest(".jumps a");
  if (link) document.querySelector(`details${link.hash}`)?.setAttribute("open", "");
});

// Dismisses the outcome of the latest event, which covers part of a phone's screen. The next tap dismisses it too.
const dismiss = () => document.getElementById("outcome").replaceChildren();

document.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && dismiss());
// A listener on the window runs after the one that queues the tap.
addEventListener("submit", dismiss);
