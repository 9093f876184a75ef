// Shows pending taps, and what became of them. A page of play has a place for this; any other gets one at its top.

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const place = document.querySelector(".pending-taps") ?? element("div", { className: "pending-taps elsewhere" });
const outcomes = element("div", { id: "tap-outcomes", role: "alert" });
const questions = element("div", { id: "stale-taps" });
const trouble = element("p", { id: "line-trouble", role: "status", hidden: true });
const list = element("ul", { id: "pending", ariaLabel: "Pending taps", tabIndex: 0, hidden: true });
place.append(outcomes, questions, element("div", { className: "waiting" }, trouble, list));
if (!place.isConnected) document.querySelector("main").before(place);

const nameOf = ({ label, path, place }) => (path === location.pathname || !place ? label : `${label} (${place})`);
const button = (label, onclick) => element("button", { type: "button", onclick }, label);
const notice = (tone, text, ...buttons) => element("p", { className: `notice ${tone}` }, element("span", {}, text), ...buttons);

// Lists the pending taps, and asks whether to send the oldest stale one. `decide(tap, isWanted)` gets the answer.
export function showPending(taps, stale, decide) {
  list.replaceChildren(...taps.map((tap) => element("li", {}, `Pending: ${nameOf(tap)}`)));
  list.hidden = !taps.length;
  list.scrollLeft = list.scrollWidth;
  const [tap] = stale;
  if (questions.asking === tap?.key) return;
  questions.asking = tap?.key;
  if (!tap) return questions.replaceChildren();
  const when = new Date(tap.made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const text = `${nameOf(tap)} has been pending since ${when}.`;
  questions.replaceChildren(notice("warning", text, button("Send it", () => decide(tap, true)), button("Discard", () => decide(tap, false))));
}

export function showTrouble(text) {
  if (trouble.textContent !== text) trouble.textContent = text;
  trouble.hidden = !text;
}

export function showOutcome(tap, message, tone) {
  const shown = notice(tone, `${nameOf(tap)}: ${message}`, Object.assign(button("✕", () => shown.remove()), { ariaLabel: "Dismiss" }));
  outcomes.append(shown);
}

export const clearOutcomes = () => outcomes.replaceChildren();

export const hasPending = () => !list.hidden;
