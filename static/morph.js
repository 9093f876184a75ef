// Changes markup in place, so that the focus, the caret and open folds stay as they are.

const HELD = ["value", "checked", "selected"];
const CONTROLS = "input:not([type=hidden]), select, textarea";

// Changes `old` in place to match `fresh`.
// `watcher.holds(control)` says whether to leave a control's value alone, and `watcher.changed` hears of new content.
// `watcher.keeps(node)`, if there is one, says whether a node stays though `fresh` lacks it.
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
      if (!watcher.keeps?.(dropped)) dropped.remove();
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
