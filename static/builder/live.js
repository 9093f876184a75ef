// Talks to the server one request at a time, so that no reply can overtake another.
import { drawnMarks, forgetMark, updateRegions } from "./regions.js";

const UNREACHABLE = "The site is not answering, so these totals are stale. Your input is kept, and they will catch up.";
const NOT_DONE = "The site is not answering, so that did not go through. Your input is kept: try again.";

// A job is { values, url, replacing, once }: extra values to post; where to; fields to post in place of the form's;
// and whether it may not be repeated by itself, as a save or a roll may not.
export class Live {
  jobs = [];
  #typed = false;
  #typedSinceSent = new Set();
  #current = null;
  #retry = null;
  #failures = 0;

  constructor(form, settled) {
    this.form = form;
    this.settled = settled;
    this.notice = document.getElementById("connection");
    htmx.defineExtension("regions", {
      handleSwap: (style, target, reply) => style === "regions" && this.#draw(reply),
    });
    // Outside the form, whose fields htmx would otherwise add to every request.
    this.sender = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
    this.sender.setAttribute("hx-ext", "regions");
    this.sender.addEventListener("htmx:afterRequest", (event) => this.#finish(event.detail.xhr));
    addEventListener("online", () => this.#send());
  }

  typed(control) {
    forgetMark(control);
    this.#typedSinceSent.add(control);
    this.#typed = true;
    this.#send();
  }

  run(job) {
    this.jobs.push(job);
    this.#send();
  }

  #send() {
    if (this.#current || !(this.#typed || this.jobs.length)) return;
    clearTimeout(this.#retry);
    const job = (this.#current = this.jobs[0] ?? {});
    const values = new FormData(job.replacing ? undefined : this.form);
    for (const [name, value] of job.replacing ?? []) values.append(name, value);
    for (const name of ["nonce", "terms", "droid", "base"]) values.set(name, this.form.elements[name]?.value ?? "");
    for (const [name, value] of Object.entries(job.values ?? {})) values.set(name, value);
    // Signing in from another tab changes the token.
    values.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "");
    values.set("drawn", drawnMarks(this.form));
    this.#typed = false;
    this.#typedSinceSent.clear();
    this.form.setAttribute("aria-busy", "true");
    const options = { source: this.sender, target: this.sender, swap: "regions settle:0ms", values };
    htmx.ajax("POST", job.url ?? this.form.dataset.live, options).catch(() => {});
  }

  #draw(reply) {
    const names = new Set([...this.#typedSinceSent].map((control) => control.name));
    const typing = this.#current.values ? null : document.activeElement;
    updateRegions(reply, (control) => names.has(control.name) || control === typing);
    this.#typedSinceSent.forEach(forgetMark);
    return [];
  }

  #finish(xhr) {
    const job = this.#current;
    const answered = xhr.status === 200;
    const repeat = !job.once && (xhr.status === 0 || xhr.status >= 500);
    if (job === this.jobs[0] && !repeat) this.jobs.shift();
    const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    this.notice.textContent = answered ? "" : repeat ? UNREACHABLE : said || NOT_DONE;
    this.notice.hidden = answered;
    this.form.classList.toggle("stale", !answered && (!job.once || xhr.status === 0));
    this.#failures = answered ? 0 : this.#failures + 1;
    this.#typed ||= repeat;
    this.#current = null;
    const leaving = Boolean(xhr.getResponseHeader("HX-Redirect"));
    if (answered) this.settled(job, leaving, JSON.parse(xhr.getResponseHeader("DroidForge-Saved")));
    if (leaving) this.jobs.length = 0;
    if (!this.#typed && !this.jobs.length) this.form.removeAttribute("aria-busy");
    // Never from inside htmx's own handler, which still holds this request.
    this.#retry = setTimeout(() => this.#send(), repeat ? Math.min(500 * this.#failures, 4000) : 0);
  }
}
