// What the browser remembers: the undo history, and a draft that outlives the tab.

// Each step holds the form's carried fields.
export class History {
  past = [];
  future = [];
  #typing = null;

  constructor(now) {
    this.now = now;
  }

  can = (way) => Boolean(this.peek(way));

  peek = (way) => (way === "undo" ? this.past : this.future).at(-1);

  // Takes the outcome of a finished action. Keystrokes in one field are one step.
  record(now, { travel, typed, field, resuming }) {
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
    [this.now, this.#typing] = [now, typed ? field : null];
  }

  rebase(base) {
    for (const step of [...this.past, this.now, ...this.future]) step.base = base;
  }

  // A draft keeps only the steps that its waiting Undos and Redos need.
  nearest = (count) => (count ? { past: this.past.slice(-count), future: this.future.slice(-count) } : {});

  resume(now, { past = [], future = [] }) {
    Object.assign(this, { now, past, future });
  }
}

// Each open page writes a draft of its own, so that no tab overwrites another's.
export class Draft {
  #id = Math.random().toString(36).slice(2);

  constructor(address) {
    this.name = `draft:${address}`;
  }

  get key() {
    return `${this.name}#${this.#id}`;
  }

  // Takes over the draft that this tab had before a reload or, if it had none, the newest for this address.
  take = () =>
    stored(() => {
      const keys = Object.keys(localStorage).filter((key) => key.split("#")[0] === this.name);
      const drafts = keys.map((key) => ({ key, time: 0, ...JSON.parse(localStorage[key]) })).sort((a, b) => b.time - a.time);
      const draft = drafts.find(({ key }) => key === sessionStorage[this.name]) ?? drafts[0];
      if (draft) localStorage.removeItem(draft.key);
      return draft?.fields ? fromFirstRelease(draft) : draft;
    });

  write = (draft) =>
    stored(() => {
      localStorage[this.key] = JSON.stringify({ ...draft, time: Date.now() });
      sessionStorage[this.name] = this.key;
    });

  clear = () => stored(() => localStorage.removeItem(this.key));

  moveTo(address) {
    this.clear();
    this.name = `draft:${address}`;
  }
}

// Release 1.0.0 kept every field of the form, and the buttons that were waiting.
function fromFirstRelease({ fields, jobs }) {
  const { state, base } = Object.fromEntries(fields);
  const typed = fields.filter(([name]) => name !== "state" && name !== "base");
  return { carried: { state, base }, actions: [typed, ...jobs.map((job) => Object.entries(job.values))].map((values) => ({ values })) };
}

function stored(use) {
  try {
    return use();
  } catch {
    return null; // Storage may be full or switched off; building still works.
  }
}
