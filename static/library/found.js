// A form that redraws #found keeps the address in step, so that Reload, Back and a copied link show the same.
document.addEventListener("htmx:afterSwap", () => {
  history.replaceState(null, "", document.getElementById("found").dataset.address);
});
