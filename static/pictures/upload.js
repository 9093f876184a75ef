// Refuses a file that is too large as soon as it is chosen, so that nobody waits for it to be sent.
const input = document.querySelector("input[data-most-bytes]");

input.addEventListener("change", () => {
  const isTooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
  input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
  if (isTooLarge) input.reportValidity();
});
