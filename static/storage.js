// What the browser keeps of a person's work: drafts, pending taps and ticks. It is never handed to the next person.
// account_data/handover.py sets the cookies that say who is here.

// Names one person's stay, so that a page which was opened in another's can tell.
const STAY = "stay";
const GUEST = "guest";

// Storage may be full or switched off. Work then lasts as long as the page.
export function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

// `randomUUID` is missing on plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).reduce((text, part) => text + part.toString(36), "");

export const keysFrom = (prefix) => stored(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];

export const read = (key) => stored(() => JSON.parse(localStorage.getItem(key)));

// Returns whether it was kept.
export const write = (key, value) => isSamePerson() && stored(() => Boolean((localStorage[key] = JSON.stringify(value))));

export const remove = (key) => stored(() => localStorage.removeItem(key));

export const isSamePerson = () => read(STAY) === stay;

function takeCookie(name) {
  const isSet = cookie(name) === "yes";
  if (isSet) document.cookie = `${name}=; path=/; max-age=0`;
  return isSet;
}

function rename(key, newKey) {
  const value = localStorage[key];
  localStorage.removeItem(key);
  localStorage[newKey] = value;
}

function bringBack(person) {
  const shelf = `aside:${person}:`;
  for (const key of keysFrom(shelf)) rename(key, key.slice(shelf.length));
}

// Signing out, or a guest's lock-out, removes the work. Otherwise it is set aside until its owner is back.
function handOver() {
  const work = () => [...keysFrom(STAY), ...keysFrom("draft:")];
  const person = cookie("visitor") || GUEST;
  const last = localStorage.visitor ?? person;
  const guestJoined = takeCookie("guest_joined");
  if (takeCookie("forget_drafts")) work().forEach(remove);
  if (last !== person) {
    if (last !== GUEST || !guestJoined) work().forEach((key) => rename(key, `aside:${last}:${key}`));
    bringBack(person);
  }
  if (guestJoined) bringBack(GUEST);
  localStorage.visitor = person;
  localStorage[STAY] ??= JSON.stringify(newId());
}

stored(handOver);
export const stay = read(STAY);
stored(() => {
  if ((sessionStorage[STAY] ?? stay) !== stay) sessionStorage.clear();
  sessionStorage[STAY] = stay;
});

// A page that is still open, or comes back by the Back button, shows the last person's work until it is loaded again.
function leaveIfHandedOver() {
  if (document.hidden || isSamePerson()) return;
  document.body.hidden = true;
  // Not `reload`, which would repeat the form that led here, or restore what was typed.
  location.replace(location.pathname + location.search);
}

function followCookies() {
  stored(handOver);
  leaveIfHandedOver();
}

addEventListener("storage", ({ key, newValue }) => key === STAY && newValue && leaveIfHandedOver());
addEventListener("pageshow", ({ persisted }) => persisted && followCookies());
document.addEventListener("visibilitychange", () => document.hidden || followCookies());
