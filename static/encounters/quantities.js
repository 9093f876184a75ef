// Makes the buttons beside each quantity raise and lower it.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  field.value = Math.max((parseInt(field.value, 10) || 0) + Number(button.dataset.step), 0);
});
