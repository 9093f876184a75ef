// What every page does: double taps, local times, pending taps, copy buttons, confirmations and secret links.
import "./double_taps.js";
import "./times.js";
import { reasonIn } from "./retry.js";
import { cookie, keysFrom } from "./storage.js";

const LOSES_WORK = "This browser has unsaved droids or pending taps. Signing out discards them. Sign out anyway?";

// Most pages never need the queue of taps.
const followTaps = () => keysFrom("draft:tap:").length && import("./play/queue.js");
followTaps();
addEventListener("storage", followTaps);
addEventListener("pageshow", followTaps);

// Returns whether the text reached the clipboard.
async function copy(text, button) {
  if (navigator.clipboard && (await navigator.clipboard.writeText(text).then(() => true, () => false))) return true;
  // Plain HTTP on a home network has no clipboard API.
  const holder = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  button.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  button.focus();
  return copied;
}

// Shows the text, selected, for the user's own Copy command.
function selectByHand(text, button) {
  button.field ??= document.createElement("textarea");
  if (!button.field.isConnected) button.after(Object.assign(button.field, { value: text, readOnly: true, ariaLabel: "Text to copy by hand" }));
  button.field.focus();
  button.field.select();
}

// Says, below the button's row, if the link just copied works only on this computer or network.
function showLinkReach(text, button) {
  const note = document.getElementById("link-reach")?.content.firstElementChild;
  const row = button.closest(".actions, .copy") ?? button;
  if (!note || !/^https?:\S+$/.test(text) || row.nextElementSibling?.matches(".link-reach")) return;
  const shown = note.cloneNode(true);
  shown.setAttribute("role", "alert");
  row.after(shown);
  shown.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy-text]");
  if (!button || button.dataset.busy) return;
  button.dataset.busy = "yes";
  const text = button.dataset.copyText;
  const copied = await copy(text, button);
  if (!copied) selectByHand(text, button);
  showLinkReach(text, button);
  const label = [...button.childNodes];
  button.setAttribute("aria-live", "polite");
  button.replaceChildren(copied ? "✓ Copied" : "Copy it by hand");
  setTimeout(() => {
    button.replaceChildren(...label);
    delete button.dataset.busy;
  }, copied ? 1500 : 6000);
});

document.addEventListener("submit", (event) => {
  const action = event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action");
  const losesWork = action === "/accounts/logout/" && keysFrom("draft:").length;
  const question = losesWork ? LOSES_WORK : (event.submitter?.dataset.confirm ?? event.target.dataset.confirm);
  if (question && !confirm(question)) return event.preventDefault();
  if (!("once" in event.target.dataset)) return;
  // The second half of a double click would be refused, and its refusal would hide the first half's answer.
  if (event.timeStamp - event.target.sentAt < 2000) return event.preventDefault();
  event.target.sentAt = event.timeStamp;
});

// From the cookie, since signing in from another tab changes the token.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = cookie("csrftoken") ?? "";
});

// htmx draws nothing for a failed request, so a form that posts in place says why, and keeps what was typed.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target, detail: { xhr } }) => {
    if (!target.matches("form")) return;
    const said = reasonIn(xhr.getResponseHeader("Content-Type"), xhr.responseText);
    target.querySelector(".notice")?.remove();
    target.append(Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent: said || "That did not go through. Try again." }));
  });
}

// A secret link keeps its key in the fragment. Move it into the form, and out of the address bar and the history.
function takeKey() {
  const form = document.querySelector("form[data-secret]");
  // "Skip to the content" is a fragment too.
  const pasted = document.getElementById(location.hash.slice(1)) ? "" : location.hash.slice(1);
  // A link that is pasted over a refusal differs only in its fragment, which loads nothing. A new query does.
  if (pasted && document.querySelector("[data-secret-refused]")) location.replace(`?again=${Date.now()}#${pasted}`);
  if (!form) return;
  const key = pasted || history.state?.key || form.elements.key.value;
  history.replaceState({ key }, "", location.pathname);
  form.elements.key.value = key;
  if (form.dataset.secret === "at-once" && key) {
    history.replaceState(null, "");
    form.submit();
  }
}
takeKey();
addEventListener("hashchange", takeKey);
