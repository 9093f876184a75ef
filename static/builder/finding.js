// Ways to get about a long form: the phone's panel, the list of sections, a problem's field and a catalogue's search.

export const FOCUSABLE = "input:not([type=hidden]), select, textarea, button, summary";

export function showPanel(open) {
  document.querySelector(".panel")?.classList.toggle("open", open);
  document.querySelector("[data-panel]")?.setAttribute("aria-expanded", open);
}

export function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

export function goTo(place, block = "center") {
  showPanel(false);
  unfold(place);
  place.scrollIntoView({ block });
  place.querySelector(FOCUSABLE)?.focus({ preventScroll: true });
}

export function goToField(name) {
  const place = document.getElementById(`at-${name}`) ?? document.getElementById(`row-${name}`);
  if (place) goTo(place);
  else if (name.includes(".")) goToField(name.slice(0, name.lastIndexOf(".")));
}

// Hides the buttons of a catalogue that do not match its search box.
export function narrow(box) {
  const catalogue = box.closest("details");
  const chips = [...catalogue.querySelectorAll(".chip")];
  const words = plain(box.value).split(" ");
  for (const chip of chips) {
    const text = plain(`${chip.textContent} ${chip.parentElement.dataset.group ?? ""}`);
    chip.hidden = !words.every((word) => text.includes(word));
  }
  catalogue.querySelector(".no-match").hidden = !chips.length || chips.some((chip) => !chip.hidden);
  // A search also shows what a picker lists apart.
  const later = catalogue.querySelector(".later");
  if (later) later.open = Boolean(box.value.trim() && later.querySelector(".chip:not([hidden])"));
}

export function listSections(menu) {
  const options = [...document.querySelectorAll(".options .step")].map((step) => new Option(step.querySelector("h2").textContent, step.id));
  menu.replaceChildren(new Option("Go to…", ""), ...options);
  menu.addEventListener("change", () => {
    const step = document.getElementById(menu.value);
    menu.value = "";
    showPanel(false);
    unfold(step);
    step.scrollIntoView();
    // Focus the section and not its first field, which would bring up a phone's keyboard.
    Object.assign(step, { tabIndex: -1 }).focus({ preventScroll: true });
  });
}

const plain = (text) => text.trim().toLowerCase().replace(/[‘’]/g, "'").replace(/[\s-]+/g, " ");
