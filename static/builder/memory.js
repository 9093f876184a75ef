// What the browser remembers: the undo history, and a draft that outlives the tab.
import { keysFrom, newId, read, remove, stored, write } from "../storage.js";

// The steps for Undo and Redo. Each holds the form's hidden state.
export class History {
  past = [];
  future = [];
  #typing = null;
  #unfollowed = null;

  constructor(now) {
    this.now = now;
  }

  can = (way) => Boolean(this.peek(way));

  peek = (way) => (way === "undo" ? this.past : this.future).at(-1);

  // Returns the step from before the typing in this field caused follow-up edits, if it has caused any.
  beforeFollowing = (field) => field === this.#typing && this.#unfollowed;

  // Records the state after a finished action. Keystrokes in one field are one step.
  record(now, { travel, typed, field, resuming, followed }) {
    if (travel === "undo" || travel === "redo") {
      const [from, to] = travel === "undo" ? [this.past, this.future] : [this.future, this.past];
      from.pop();
      to.push(this.now);
    } else if (now.state === this.now.state && now.refused === this.now.refused) {
      return void (this.now = now);
    } else if (!resuming) {
      if (!typed || field !== this.#typing) this.past.push(this.now);
      this.future = [];
    }
    this.#unfollowed = this.beforeFollowing(field) || (followed && this.now);
    [this.now, this.#typing] = [now, typed ? field : null];
  }

  // Makes every step start from the revision that was just saved.
  rebase(base) {
    for (const step of [...this.past, this.now, ...this.future, this.#unfollowed || {}]) step.base = base;
  }

  // Returns the steps that a draft's waiting Undos and Redos need.
  nearest = (count) => (count ? { past: this.past.slice(-count), future: this.future.slice(-count) } : {});

  resume(now, { past = [], future = [] }) {
    Object.assign(this, { now, past, future });
  }
}

// Each open page writes a draft of its own, so that no tab overwrites another's.
export class Draft {
  #id = newId();

  constructor(address) {
    this.name = `draft:${address}`;
  }

  get key() {
    return `${this.name}#${this.#id}`;
  }

  // Takes over the draft that this tab had before a reload or, if it had none, the newest for this address.
  take = () =>
    stored(() => {
      const keys = keysFrom(this.name).filter((key) => key.split("#")[0] === this.name);
      const drafts = keys.map((key) => ({ key, time: 0, ...read(key) })).sort((a, b) => b.time - a.time);
      const draft = drafts.find(({ key }) => key === sessionStorage[this.name]) ?? drafts[0];
      if (draft) remove(draft.key);
      return draft?.fields ? fromFirstRelease(draft) : draft;
    });

  write = (draft) => write(this.key, { ...draft, time: Date.now() }) && stored(() => (sessionStorage[this.name] = this.key));

  clear = () => remove(this.key);

  moveTo(address) {
    this.clear();
    this.name = `draft:${address}`;
  }
}

// Converts a draft stored by release 1.0.0, which kept every field of the form and the buttons that were waiting.
function fromFirstRelease({ fields, jobs }) {
  const { state, base } = Object.fromEntries(fields);
  const typed = fields.filter(([name]) => name !== "state" && name !== "base");
  return { carried: { state, base }, actions: [typed, ...jobs.map((job) => Object.entries(job.values))].map((values) => ({ values })) };
}
