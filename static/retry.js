// When the builder's queue and the queue of taps try again, and when they give up.

const FIRST_WAIT = 500;
const LONGEST_WAIT = 4000;
// What the site itself keeps failing on is given up, so that it does not block what is behind it.
const MOST_SERVER_ERRORS = 8;

// Returns the site's own words for a failure, which come as plain text.
export const reasonIn = (contentType, text) => (contentType?.startsWith("text/plain") && text) || "";

export class Retry {
  failures = 0;
  #timer = null;

  constructor(send) {
    this.send = send;
    addEventListener("online", () => send());
  }

  // Counts a failure, and returns whether another try may succeed. Status 0 is no answer.
  isWorthwhile(status) {
    this.failures += 1;
    return status === 500 ? this.failures < MOST_SERVER_ERRORS : [0, 408, 429].includes(status) || status > 500;
  }

  // Sends again after a wait that grows with the failures, or goes on to the next in the queue.
  schedule(again) {
    if (!again) this.failures = 0;
    this.cancel();
    this.#timer = setTimeout(this.send, again ? Math.min(FIRST_WAIT * Math.max(this.failures, 1), LONGEST_WAIT) : 0);
  }

  cancel() {
    clearTimeout(this.#timer);
  }
}
