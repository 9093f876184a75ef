// An explanation that floats over the stat block closes on a tap elsewhere, or on Escape.
const floating = () => document.querySelector("details[name=why][open]");

document.addEventListener("click", ({ target }) => {
  if (!floating()?.contains(target)) floating()?.removeAttribute("open");
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") floating()?.removeAttribute("open");
});
