// What the browser remembers: the undo history, and a draft that outlives the tab.

const NOT_WORK = ["csrfmiddlewaretoken", "nonce", "terms", "droid"];

export class History {
  #past = [];
  #future = [];
  #lastField = null;

  constructor(state) {
    this.now = state;
  }

  // Keystrokes in one field are one step.
  record(state, field) {
    if (state === this.now) return;
    if (!field || field !== this.#lastField) this.#past.push(this.now);
    [this.now, this.#future, this.#lastField] = [state, [], field];
  }

  can = (way) => (way === "undo" ? this.#past : this.#future).length > 0;

  go(way) {
    const [from, to] = way === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    to.push(this.now);
    this.#lastField = null;
    return (this.now = from.pop());
  }
}

// The tab's own copy wins, so that two tabs on one page each reload to their own work.
export class Draft {
  constructor(key) {
    this.key = `draft:${key}`;
  }

  read() {
    return this.#inEach((storage) => JSON.parse(storage.getItem(this.key))).find(Boolean);
  }

  write(form, jobs) {
    const fields = [...new FormData(form)].filter(([name]) => !NOT_WORK.includes(name));
    this.written = JSON.stringify({ fields, jobs: jobs.filter((job) => !job.once) });
    this.#inEach((storage) => storage.setItem(this.key, this.written));
  }

  // Leaves alone what another tab has written since.
  clear() {
    const [own] = this.#inEach((storage) => storage.getItem(this.key));
    const mine = this.written ?? own;
    this.#inEach((storage) => (!mine || storage.getItem(this.key) === mine) && storage.removeItem(this.key));
  }

  #inEach(use) {
    return ["sessionStorage", "localStorage"].map((name) => {
      try {
        return use(window[name]);
      } catch {
        return null; // Storage may be full or switched off; building still works.
      }
    });
  }
}
