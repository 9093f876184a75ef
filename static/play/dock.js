// Tells the styles how tall the dock is, so that a control that takes the focus is scrolled clear of it.
const dock = document.querySelector(".dock");

new ResizeObserver(() => document.documentElement.style.setProperty("--covered", `${dock.offsetHeight}px`)).observe(dock);
