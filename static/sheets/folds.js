// A sheet's folds: a phone starts with the long ones shut, and paper has them all open.
if (matchMedia("screen and (max-width: 600px)").matches) {
  for (const fold of document.querySelectorAll("[data-shut-on-phone]")) fold.open = false;
}

addEventListener("beforeprint", () => {
  const shut = document.querySelectorAll(".tucked:not([open])");
  for (const fold of shut) fold.open = true;
  addEventListener("afterprint", () => shut.forEach((fold) => { fold.open = false; }), { once: true });
});
