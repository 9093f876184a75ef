// The outcome of the latest event covers part of a phone's screen, so it can be put away.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-dismiss]")) document.getElementById("outcome").replaceChildren();
});
