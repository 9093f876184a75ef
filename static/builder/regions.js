// Brings the page's regions and prices up to date in place, so that the focus, the caret and open folds stay as they are.

const HELD = ["value", "checked", "selected"];
const CONTROLS = "input:not([type=hidden]), select, textarea";

// By region: each choice's price, and the total that it would give. It has only the regions that are up to date.
let prices = {};

// Returns the fields that tell the server what the page has.
// The server sends a region only if its checksum is not in `drawn`, and prices only those in `priced`.
// It draws the options of only the pickers in `pickers`.
export function describeRegions(form) {
  const regions = [...form.querySelectorAll("[data-checksum]")];
  return {
    drawn: regions.map((region) => region.dataset.checksum).join(" "),
    priced: regions.filter(showsPrices).map(nameOf).join(" "),
    pickers: openPickers(form).map((picker) => picker.dataset.picker).join(" "),
  };
}

const openPickers = (form) => [...form.querySelectorAll("[data-picker]")].filter((picker) => !picker.closest("details:not([open])"));

export const lacksOptions = (form) => openPickers(form).some((picker) => picker.querySelector(".awaited"));

// Clears the checksum of the region around an element, so that the next update sends it again.
export function forgetRegion(element) {
  element?.closest("[data-checksum]")?.setAttribute("data-checksum", "");
}

export function showPrices(form) {
  prices = JSON.parse(document.getElementById("prices").dataset.prices);
  for (const element of form.querySelectorAll("[data-price]")) {
    const [price] = quoteOf(element);
    const text = element.dataset.label ? element.dataset.label + (price && ` (${price})`) : price;
    // Even the same text, set again, would be laid out and painted again.
    if (price !== undefined && element.textContent !== text) element.textContent = text;
    element.classList.toggle("outdated", price === undefined);
  }
}

export const lacksPrices = (form) => [...form.querySelectorAll("[data-checksum]")].some((region) => !(nameOf(region) in prices) && showsPrices(region));

// Shows at once the total that a tapped control leads to, and returns whether that is known.
export function showTotalOf(control) {
  const priced = control.selectedOptions?.[0] ?? control.closest("label, button")?.querySelector("[data-price]");
  const [, total] = priced?.dataset.price ? quoteOf(priced) : [];
  const place = document.getElementById("total-cost");
  if (!total) return false;
  place.textContent = total;
  forgetRegion(place);
  return true;
}

const nameOf = (region) => region.id.replace("region-", "");

const showsPrices = (region) => [...region.querySelectorAll("[data-price]")].some((price) => !price.closest("details:not([open])"));

function quoteOf(element) {
  const [region, index] = element.dataset.price.split(" ");
  return prices[region]?.[index] ?? [];
}

// Changes `old` in place to match `fresh`.
// `watcher.holds(control)` says whether to leave a control's value alone, and `watcher.changed` hears of new content.
export function morph(old, fresh, watcher) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const control = old.closest(CONTROLS);
  // What was typed into a control is not in its markup.
  if (!control && old.isEqualNode(fresh) && !old.querySelector(CONTROLS)) return;
  const held = control && watcher.holds(control);
  const { value, checked } = fresh;
  const differed = control === old && (old.value !== value || old.checked !== checked);
  const left = (name) => name === "open" || (held && HELD.includes(name));
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && !left(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value && !left(name)) old.setAttribute(name, value);
  if (old.localName !== "textarea") morphChildren(old, fresh, watcher);
  if (control !== old || held) return;
  if (old.value !== value) old.value = value;
  if (old.localName === "input") old.checked = checked;
  if (differed) watcher.changed(old);
}

// Updates, adds and drops child nodes, but never moves one: that would take the focus from it.
function morphChildren(parent, fresh, watcher) {
  let next = parent.firstChild;
  const dropUpTo = (end) => {
    while (next !== end) {
      const dropped = next;
      next = next.nextSibling;
      dropped.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    const match = counterpart(next, child);
    if (match) {
      dropUpTo(match);
      next = match.nextSibling;
      morph(match, child, watcher);
    } else {
      parent.insertBefore(child, next);
      if (child.nodeType === Node.ELEMENT_NODE) watcher.changed(child);
    }
  }
  dropUpTo(null);
}

// Returns the old node, from `first` on, that a fresh one should update.
function counterpart(first, fresh) {
  if (fresh.nodeType !== Node.ELEMENT_NODE) return first?.nodeType === fresh.nodeType ? first : null;
  for (let node = first; node; node = node.nextSibling) {
    if (node.nodeName === fresh.nodeName && node.id === fresh.id && (node.id || node.classList[0] === fresh.classList[0])) return node;
    if (node.id && !fresh.id) break;
  }
  return null;
}
