document.addEventListener("click", async ({ target }) => {
  if (!target.closest("[data-print]")) return;
  // A QR code that is still on its way would print as a gap.
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  print();
});
