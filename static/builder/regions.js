// Brings the page's regions up to date in place, so that the focus, the caret and open folds stay as they are.

const HELD = ["value", "checked", "selected"];
const CONTROLS = "input:not([type=hidden]), select, textarea";

// `isHeld(control)` says whether the user's value is newer than the reply's.
export function updateRegions(reply, isHeld) {
  for (const fresh of reply.querySelectorAll("[data-mark]")) {
    const region = document.getElementById(fresh.id);
    if ("prices" in fresh.dataset) reprice(region, fresh);
    else morph(region, fresh, isHeld);
  }
}

// The server sends a region only if its mark is not among these.
export const drawnMarks = (form) => [...form.querySelectorAll("[data-mark]")].map((region) => region.dataset.mark).join(" ");

export function forgetMark(control) {
  control.closest("[data-mark]")?.setAttribute("data-mark", "");
}

// Where nothing else has changed, the reply holds only the region's prices, in order.
function reprice(region, fresh) {
  const spans = region.querySelectorAll('span[class="price"], span[class="money"]');
  const prices = [...fresh.children].map((price) => price.textContent);
  // Even the same text, set again, would be laid out and painted again.
  spans.forEach((span, index) => { if (span.textContent !== prices[index]) span.textContent = prices[index]; });
  region.dataset.mark = fresh.dataset.mark;
}

function morph(old, fresh, isHeld) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const control = old.closest(CONTROLS);
  // What was typed into a control is not in its markup.
  if (!control && old.isEqualNode(fresh) && !old.querySelector(CONTROLS)) return;
  const held = control && isHeld(control);
  const state = { value: fresh.value, checked: fresh.checked };
  const left = (name) => name === "open" || (held && HELD.includes(name));
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && !left(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value && !left(name)) old.setAttribute(name, value);
  if (old.localName !== "textarea") morphChildren(old, fresh, isHeld);
  if (control === old && !held) {
    if (old.value !== state.value) old.value = state.value;
    if (old.localName === "input") old.checked = state.checked;
  }
}

// Nodes are updated, added or dropped, but never moved: moving one takes the focus from it.
function morphChildren(parent, fresh, isHeld) {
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
      morph(match, child, isHeld);
    } else {
      parent.insertBefore(child, next);
    }
  }
  dropUpTo(null);
}

function counterpart(first, fresh) {
  if (fresh.nodeType !== Node.ELEMENT_NODE) return first?.nodeType === fresh.nodeType ? first : null;
  for (let node = first; node; node = node.nextSibling) {
    if (node.nodeName === fresh.nodeName && node.id === fresh.id && (node.id || node.classList[0] === fresh.classList[0])) return node;
    if (node.id && !fresh.id) break;
  }
  return null;
}
