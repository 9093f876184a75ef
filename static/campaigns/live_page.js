// Draws a campaign's page again in place, around whatever its reader is doing.
import { morph } from "../morph.js";
import { notePlace } from "../place.js";

const TEXT = "textarea, input:not([type])";
// What is told only once, so that no later drawing has it.
const TOLD_ONCE = "[role=alert], [data-stays]";
const AFTER_A_PRESS = 500;
const LONGEST_PRESS = 3000;

const region = document.getElementById("live-page");
const trouble = document.getElementById("live-trouble");
// A page that shows a refused form has no version, and so is brought up to date at once.
let version = region.dataset.version;
let isClosed = false;
let calmAt = 0;
let posts = 0;

addEventListener("pointerdown", () => { calmAt = performance.now() + LONGEST_PRESS; }, true);
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => { calmAt = performance.now() + AFTER_A_PRESS; }, true);
for (const moment of ["htmx:beforeRequest", "htmx:beforeSwap"]) region.addEventListener(moment, () => { posts += 1; });

const within = (element, selector) => [element, ...element.querySelectorAll(selector)].filter((each) => each.matches(selector));
const hasText = (field) => Boolean(field.value.trim());
const isInUse = (field) => hasText(field) || field === document.activeElement;
const paragraph = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });

const watcher = {
  holds: () => true,
  keeps: (node) => node instanceof Element && (node.matches(TOLD_ONCE) || within(node, TEXT).some(isInUse)),
  // It has been marked as read, so a new comment must not lie in a shut fold.
  changed: (element) => element.matches(".thread .comment") && element.closest("details").setAttribute("open", ""),
};

// Brings the page up to that version, and returns whether it drew anything.
export async function update(latest, get) {
  if (isClosed || latest === version) return false;
  const postsBefore = posts;
  const { status, html } = await get(region.dataset.address);
  if (status === 403 || status === 404) return close();
  const fresh = html.getElementById(region.id);
  if (!fresh) throw new Error("The site gave no page.");
  // Nothing moves under a finger.
  while (performance.now() < calmAt) await new Promise((resolve) => setTimeout(resolve, 100));
  // The answer to a comment or a waiver may be newer than this drawing.
  if (posts !== postsBefore || region.querySelector(".htmx-request")) return false;
  version = fresh.dataset.version;
  const returnToPlace = notePlace(region);
  draw(fresh);
  returnToPlace();
  return true;
}

export function showOutdated(isOutdated) {
  const said = isOutdated && !isClosed ? "No connection. This may be out of date." : "";
  if (trouble.textContent !== said) trouble.replaceChildren(...(said ? [paragraph("notice warning", said)] : []));
}

function draw(fresh) {
  // By these the site knows a comment that is sent again after a lost reply, even once the first one shows.
  const marks = [...region.querySelectorAll("input[name=after]")].map((input) => [input, input.value]);
  morph(region, fresh, watcher);
  for (const [input, value] of marks) input.value = value;
  // Enter presses a form's first button. Beside a reason that was kept, that must not be "Take back the waiver".
  for (const undo of region.querySelectorAll("[name=undo]")) undo.form.querySelector("[name=undo] ~ .inline")?.after(undo);
  htmx.process(region);
}

// Clears a page that its reader may no longer see, except for what they had typed.
function close() {
  const typed = within(region, TEXT).filter(hasText).map((field) => paragraph("comment written", field.value));
  const notice = paragraph("notice warning", "This page is no longer open to you. You may have been signed out, or your place in the campaign has changed. ");
  notice.setAttribute("role", "alert");
  notice.append(Object.assign(document.createElement("a"), { href: region.dataset.address, textContent: "Open it again" }));
  region.replaceChildren(notice, ...(typed.length ? [paragraph("quiet", "You had typed this, and it was not sent:"), ...typed] : []));
  isClosed = true;
  return false;
}
