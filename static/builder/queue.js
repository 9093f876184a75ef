// The queue of everything that the user does. htmx posts it in order, one action at a time.
import { reasonIn, Retry } from "../retry.js";
import { Draft, History } from "./memory.js";
import { describeRegions, forgetRegion, showTotalOf } from "./regions.js";

const UNREACHABLE = "The site is not answering, so these totals are stale. Your input is kept, and they will catch up.";
const STILL_TRYING = "The site is not answering. Your input is kept, and what you pressed will go through when it does.";
const NOT_DONE = "That did not go through. The rest of your input is kept: try again.";
const SAVED_SO_FAR = "Saved. Anything that you did after pressing Save is not saved yet.";
const URL_ENCODED = "application/x-www-form-urlencoded";
// In characters, each of which may take nine bytes URL-encoded.
const LARGE_FORM = 30_000;

// An action has `values`, the pairs to post. It may also have `event`, the hx-trigger that posts them ("update" if
// none); `field`, the control that was changed, `typed` if by keys, and `number` if it holds one; and `travel`, which
// is "undo", "redo" or "afresh" (discard the draft).
export class Queue extends EventTarget {
  actions = [];
  #sending = null;
  #source = null;
  #retry = new Retry(() => this.#send());
  #hasTriedSaving = false;
  // From a save's reply until its sheet has loaded, which on a slow line is long enough to press Save again.
  #isLeaving = false;
  // The message about the last finished action, shown until the user does something more.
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
    // A new tab takes over the draft that it finds, which this one still needs.
    addEventListener("storage", ({ key, newValue }) => key === this.draft.key && !newValue && setTimeout(() => this.#keepDraft(), 200));
    addEventListener("pagehide", () => this.#keepDraft());
    addEventListener("pageshow", () => (this.#isLeaving = false));
  }

  // Adds an action, and sends it when its turn comes. `source` is the control that was tapped.
  add(action, source) {
    if (action.event === "save" && this.#isLeaving) return;
    this.#isLeaving &&= !isWork(action);
    const last = this.actions.at(-1);
    if (action.typed && last?.typed && last.field === action.field && last !== this.#sending) this.actions.pop();
    action.clearsAlerts = isWork(action) && !this.actions.some(isWork);
    this.actions.push(action);
    [this.#source, this.#news] = [source, isWork(action) ? "" : this.#news];
    this.#send();
    this.#changed();
  }

  // Restores the tab's draft, and returns whether there was one.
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

  // Says whether the reply may clear the alerts: only if they were on the page before the user acted.
  get clearsAlerts() {
    return this.#sending?.clearsAlerts;
  }

  get onlyAsksForPrices() {
    return this.#sending?.values.length === 0;
  }

  // Says whether the user's value in this control is newer than the reply's, or is still being typed.
  holds = (control) =>
    this.actions.some((action) => action.field === control.name && (action !== this.#sending || (action.typed && control === document.activeElement)));

  can = (way) => this.history.can(way) || this.actions.some((action) => (way === "undo" ? isWork(action) : action.travel === "undo"));

  // Returns the hidden fields that hold the form's state.
  #carried() {
    return Object.fromEntries(["state", "rows", "refused", "base"].map((name) => [name, this.form.elements[name].value]));
  }

  #carry(values) {
    for (const [name, value] of Object.entries(values)) if (this.form.elements[name]) this.form.elements[name].value = value;
  }

  // Returns the state that an Undo, a Redo or a fresh start goes to.
  #destination({ travel }) {
    return travel === "afresh" ? this.opened : travel && this.history.peek(travel);
  }

  #send() {
    if (this.#sending) return;
    this.#retry.cancel();
    while (this.actions[0]?.travel && !this.#destination(this.actions[0])) this.actions.shift();
    const [action] = this.actions;
    if (!action) return this.#changed();
    this.#sending = action;
    this.#hasTriedSaving ||= Boolean(action.event);
    if (action.field) forgetRegion(this.form.querySelector(`[name="${CSS.escape(action.field)}"]`));
    const event = action.event ?? "update";
    const post = () => htmx.trigger(this.form.querySelector(`[hx-trigger=${event}]`) ?? this.form, event);
    const isTap = this.actions.length === 1 && this.#source && !this.#retry.failures;
    // The total is painted first: htmx takes most of a frame to read a long form.
    if (isTap && showTotalOf(this.#source)) requestAnimationFrame(() => setTimeout(post));
    else post();
  }

  #configure({ formData, headers }) {
    const action = this.#sending;
    // Take back the follow-up edits of a half-typed number: on the way from 10 to 20, no class is lost at 0.
    const start = action.number && this.history.beforeFollowing(action.field);
    const values = { ...describeRegions(this.form), ...start, ...this.#destination(action) };
    for (const [name, value] of Object.entries(values)) formData.set(name, value);
    for (const [name, value] of action.values) formData.append(name, value);
    // The server reads a small form faster URL-encoded, and a large one in far less memory as multipart.
    const isLarge = [...formData].flat().join("").length > LARGE_FORM;
    this.form.setAttribute("hx-encoding", isLarge ? "multipart/form-data" : URL_ENCODED);
    if (isLarge) delete headers["Content-Type"];
    else headers["Content-Type"] = URL_ENCODED;
  }

  // Points the form at the revision that was saved. The page leaves for the sheet only if nothing was done meanwhile.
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

  // Handles a reply: records the action, or keeps it to try again, and tells the user of any failure.
  #finish(xhr) {
    const action = this.#sending;
    const done = xhr.status === 200;
    const said = !done && reasonIn(xhr.getResponseHeader("Content-Type"), xhr.responseText);
    // A write that the site refused with a reason is not repeated, since editing can go on without it.
    const again = !done && this.#retry.isWorthwhile(xhr.status) && !(action.event && said);
    this.#sending = null;
    if (!again) this.actions.shift();
    if (done && action.travel) this.#carry({ base: this.#destination(action).base });
    if (done) this.history.record(this.#carried(), { ...action, followed: Boolean(this.form.querySelector("[data-followed]")) });
    if (action.saved) this.opened = this.#carried();
    if (!done && !again) this.#news = said || NOT_DONE;
    if (action.saved && (action.stay || this.actions.some(isWork)) && action.event === "save") this.#news = SAVED_SO_FAR;
    this.notice.textContent = again ? (this.actions.some(({ event }) => event) ? STILL_TRYING : UNREACHABLE) : this.#news;
    this.notice.hidden = !this.notice.textContent;
    this.form.classList.toggle("stale", again);
    if (done) this.dispatchEvent(new CustomEvent("done", { detail: action }));
    this.#changed();
    // Send the next action later, never from inside htmx's own handler, which still holds this request.
    this.#retry.schedule(again);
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

// Says whether an action is the user's own, and not a request for prices or the restoring of a draft.
const isWork = (action) => !action.resuming && action.values.length > 0;
