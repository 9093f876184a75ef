// A double tap is one tap, whatever its second half lands on. Only a control within `data-counts` takes quick taps.
import { stored } from "./storage.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };
const PRESSED = "button, a, summary, label, input[type=checkbox], input[type=radio], input[type=submit]";
// A double click in these selects a word.
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=submit])";
// The first half may have been a link on the page before.
let lastTap = stored(() => JSON.parse(sessionStorage.lastTap)) ?? {};
let labelled = null;
let beganAsSecondHalf = false;

const counts = (target) => Boolean(target.closest("[data-counts]"));
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
// A tap on a dialog itself is a tap on its backdrop.
const isPress = (target) => target.matches("dialog") || (target.closest(PRESSED) && !target.closest(TYPED_IN));

function isSecondHalf(event) {
  const { target, detail, pointerType, clientX, clientY } = event;
  const isNear = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
  const isSoon = Math.abs(timeOf(event) - lastTap.time) < DOUBLE_TAP.milliseconds;
  // A mouse counts its clicks, at the pace that its user has set. An iPhone reports every tap as a first one.
  const isByFinger = pointerType === "touch" || matchMedia("(pointer: coarse)").matches;
  const isSecond = isByFinger ? isSoon : detail === 2 || (detail > 2 && isSoon);
  return isSecond && isNear && !(lastTap.counts && counts(target));
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A field takes the focus, and a list opens, before the click.
addEventListener("mousedown", (event) => (beganAsSecondHalf = isSecondHalf(event)) && drop(event), true);

addEventListener(
  "click",
  (event) => {
    const { target, clientX, clientY } = event;
    // One tap on a label clicks its control too.
    const isEcho = target === labelled;
    labelled = null;
    if (!event.detail || isEcho) return;
    const isDropped = beganAsSecondHalf || isSecondHalf(event);
    beganAsSecondHalf = false;
    if (isDropped) return drop(event);
    lastTap = isPress(target) ? { counts: counts(target), time: timeOf(event), clientX, clientY } : {};
    stored(() => (sessionStorage.lastTap = JSON.stringify(lastTap)));
    const control = target.closest("label")?.control;
    if (control !== target) labelled = control;
  },
  true,
);

// Enter, held down, presses a button again and again.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target.matches("button") && !counts(event.target) && drop(event), true);
