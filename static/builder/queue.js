// Everything that the user does waits here, and htmx posts it in order, one action at a time.
import { Draft, History } from "./memory.js";
import { describeRegions, forgetRegion, showTotalOf } from "./regions.js";

const UNREACHABLE = "The site is not answering, so these totals are stale. Your input is kept, and they will catch up.";
const STILL_TRYING = "The site is not answering. Your input is kept, and what you pressed will go through when it does.";
const NOT_DONE = "That did not go through. The rest of your input is kept: try again.";
const SAVED_SO_FAR = "Saved. Anything that you did after pressing Save is not saved yet.";
// An action that the site itself keeps failing on is given up, so that it does not block those behind it.
const MOST_SERVER_ERRORS = 8;

// An action has `values`, the pairs to post. It may also have `event`, the hx-trigger that posts them ("update" if
// none); `field`, the control that was changed, and `typed` if by keys; and `travel`, a way through the history.
export class Queue extends EventTarget {
  actions = [];
  #sending = null;
  #source = null;
  #retry = null;
  #failures = 0;
  #hasTriedSaving = false;
  // From a save's reply until its sheet has loaded, which on a slow line is long enough to press Save again.
  #isLeaving = false;
  // What to say of a finished action, until the user does something more.
  #news = "";

  constructor(form) {
    super();
    this.form = form;
    this.notice = document.getElementById("connection");
    this.opened = this.#carried();
    this.history = new History(this.opened);
    this.draft = new Draft(location.pathname + location.search);
    form.addEventListener("htmx:configRequest", ({ detail }) => this.#configure(detail));
    form.addEventListener("htmx:beforeOnLoad", (event) => this.#noteSaved(event));
    form.addEventListener("htmx:afterRequest", ({ detail }) => this.#finish(detail.xhr));
    // The queue reports its own failures.
    for (const name of ["responseError", "sendError", "timeout"]) form.addEventListener(`htmx:${name}`, (event) => event.stopPropagation());
    addEventListener("online", () => this.#send());
    // A new tab takes over the draft that it finds, which this one still needs.
    addEventListener("storage", ({ key, newValue }) => key === this.draft.key && !newValue && setTimeout(() => this.#keepDraft(), 200));
    addEventListener("pagehide", () => this.#keepDraft());
    addEventListener("pageshow", () => (this.#isLeaving = false));
    // Sent when the account has been deleted, after which closing this tab must not write its work back.
    new BroadcastChannel("forget-drafts").onmessage = () => (this.opened = this.#carried());
  }

  // `source` is the control that was tapped.
  add(action, source) {
    if (action.event === "save" && this.#isLeaving) return;
    this.#isLeaving &&= !isWork(action);
    const last = this.actions.at(-1);
    if (action.typed && last?.typed && last.field === action.field && last !== this.#sending) this.actions.pop();
    this.actions.push(action);
    [this.#source, this.#news] = [source, isWork(action) ? "" : this.#news];
    this.#send();
    this.#changed();
  }

  // Returns whether there was unsaved work to go on with.
  resume() {
    const kept = this.draft.take();
    if (!kept) return false;
    this.#carry(kept.carried);
    this.#hasTriedSaving = "nonce" in kept.carried;
    this.history.resume(this.#carried(), kept);
    this.form.querySelectorAll("[data-checksum]").forEach(forgetRegion);
    this.actions = kept.actions.map((action) => ({ ...action, stay: true }));
    this.actions.unshift({ values: [["restore", ""]], resuming: true });
    this.#send();
    this.#changed();
    return true;
  }

  // Whether the user's value in this control is newer than the reply's, or is still being typed.
  holds = (control) =>
    this.actions.some((action) => action.field === control.name && (action !== this.#sending || (action.typed && control === document.activeElement)));

  can = (way) => this.history.can(way) || this.actions.some((action) => (way === "undo" ? isWork(action) : action.travel === "undo"));

  #carried() {
    return Object.fromEntries(["state", "rows", "refused", "base"].map((name) => [name, this.form.elements[name].value]));
  }

  #carry(values) {
    for (const [name, value] of Object.entries(values)) if (this.form.elements[name]) this.form.elements[name].value = value;
  }

  #destination({ travel }) {
    return travel === "afresh" ? this.opened : travel && this.history.peek(travel);
  }

  #send() {
    if (this.#sending) return;
    clearTimeout(this.#retry);
    while (this.actions[0]?.travel && !this.#destination(this.actions[0])) this.actions.shift();
    const [action] = this.actions;
    if (!action) return this.#changed();
    this.#sending = action;
    this.#hasTriedSaving ||= Boolean(action.event);
    if (action.field) forgetRegion(this.form.querySelector(`[name="${CSS.escape(action.field)}"]`));
    const event = action.event ?? "update";
    const post = () => htmx.trigger(this.form.querySelector(`[hx-trigger=${event}]`) ?? this.form, event);
    const isTap = this.actions.length === 1 && this.#source && !this.#failures;
    // The total is painted first: htmx takes most of a frame to read a long form.
    if (isTap && showTotalOf(this.#source)) requestAnimationFrame(() => setTimeout(post));
    else post();
  }

  #configure({ formData }) {
    const action = this.#sending;
    const values = { ...describeRegions(this.form), ...this.#destination(action) };
    for (const [name, value] of Object.entries(values)) formData.set(name, value);
    for (const [name, value] of action.values) formData.append(name, value);
  }

  // From here on the page edits what was saved. It leaves for the sheet only if nothing has been done meanwhile.
  #noteSaved(event) {
    const { url, ...saved } = JSON.parse(event.detail.xhr.getResponseHeader("DroidForge-Saved")) ?? {};
    if (!("base" in saved)) return;
    this.#carry({ ...saved, nonce: crypto.getRandomValues(new Uint32Array(4)).join("") });
    this.#hasTriedSaving = false;
    this.#sending.saved = true;
    this.history.rebase(String(saved.base));
    if (url) window.history.replaceState(null, "", url);
    this.draft.moveTo(location.pathname + location.search);
    const staying = this.#sending.stay || this.actions.slice(1).some(isWork);
    if (this.#sending.event === "save" && staying) event.preventDefault();
    this.#isLeaving = this.#sending.event === "save" && !staying;
  }

  #finish(xhr) {
    const action = this.#sending;
    const done = xhr.status === 200;
    const said = !done && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    this.#failures = done ? 0 : this.#failures + 1;
    // A write that the site refused in so many words is not repeated, since editing can go on without it.
    const passing = [0, 408, 429].includes(xhr.status) || xhr.status >= 500;
    const again = passing && !(action.event && said) && !(xhr.status === 500 && this.#failures >= MOST_SERVER_ERRORS);
    this.#sending = null;
    if (!again) this.actions.shift();
    if (!again) this.#failures = 0;
    if (done && action.travel) this.#carry({ base: this.#destination(action).base });
    if (done) this.history.record(this.#carried(), action);
    if (action.saved) this.opened = this.#carried();
    if (!done && !again) this.#news = said || NOT_DONE;
    if (action.saved && (action.stay || this.actions.some(isWork)) && action.event === "save") this.#news = SAVED_SO_FAR;
    this.notice.textContent = again ? (this.actions.some(({ event }) => event) ? STILL_TRYING : UNREACHABLE) : this.#news;
    this.notice.hidden = !this.notice.textContent;
    this.form.classList.toggle("stale", again);
    if (done) this.dispatchEvent(new CustomEvent("done", { detail: action }));
    this.#changed();
    // Never from inside htmx's own handler, which still holds this request.
    this.#retry = setTimeout(() => this.#send(), again ? Math.min(500 * this.#failures, 4000) : 0);
  }

  #changed() {
    this.form.ariaBusy = this.actions.length ? "true" : null;
    for (const button of this.form.querySelectorAll(".history")) button.ariaDisabled = String(!this.can(button.dataset.history));
    this.#keepDraft();
  }

  #keepDraft() {
    const carried = this.#carried();
    const actions = this.actions.filter(isWork);
    if (!actions.length && carried.state === this.opened.state && carried.refused === this.opened.refused) return this.draft.clear();
    // With the nonce, a save whose reply never came is not made a second time.
    if (this.#hasTriedSaving) carried.nonce = this.form.elements.nonce?.value;
    this.draft.write({ carried, actions, ...this.history.nearest(actions.filter((action) => action.travel).length) });
  }
}

const isWork = (action) => !action.resuming && action.values.length > 0;
