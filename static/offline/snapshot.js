// Turns the page, as it stands, into the text of its copy. So a copy costs the site nothing, and has the latest hit in it.
import { stay } from "../storage.js";

// Secret links, what was said once, what scripts add again, and pictures that only the site can draw.
const LEFT_OUT = `.secret, [name=csrfmiddlewaretoken], [data-online-only], main > .notice[role=status], #offline-mark,
  .masthead .badge, .pending-taps.elsewhere, .pending-taps > *, #outcome > *, [data-fields] > *, img[src^="/d/"]`;
// Before a count of news is put in front of it.
const { title } = document;

const portraitsIn = (page) => [...page.querySelectorAll('image[href^="/portraits/"]')];
// Each portrait that has arrived, as a data URL by its address.
const portraits = new Map();

// Reads the page's portraits, so that later copies hold them. Resolves to whether there are any.
export async function loadPortraits() {
  for (const address of portraitsIn(document).map((image) => image.getAttribute("href"))) {
    const reply = await fetch(address);
    if (!reply.ok) continue;
    const reader = new FileReader();
    reader.readAsDataURL(await reply.blob());
    await new Promise((resolve) => (reader.onloadend = resolve));
    portraits.set(address, reader.result);
  }
  return portraits.size > 0;
}

export function snapshot(time) {
  // A document with no window loads no pictures.
  const page = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
  for (const element of page.querySelectorAll(LEFT_OUT)) element.remove();
  for (const image of portraitsIn(page)) {
    const data = portraits.get(image.getAttribute("href"));
    if (data) image.setAttribute("href", data);
  }
  page.querySelector("title").textContent = title;
  for (const dialog of page.querySelectorAll("dialog")) dialog.removeAttribute("open");
  // The Content-Security-Policy refuses in markup the styles that a script may set.
  for (const element of [page, ...page.querySelectorAll("[style]")]) element.removeAttribute("style");
  for (const element of page.querySelectorAll(".htmx-request")) element.classList.remove("htmx-request");
  // "14:05" would be read as today's.
  for (const element of page.querySelectorAll(".happened time")) element.removeAttribute("title");
  Object.assign(page.dataset, { copiedAt: time, copiedFor: stay });
  return `<!DOCTYPE html>${page.outerHTML}`;
}
