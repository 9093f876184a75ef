// Brings the page's regions and prices up to date in place, so that the focus, the caret and open folds stay as they are.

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
