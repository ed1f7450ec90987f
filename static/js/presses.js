// One press has one effect, on every page.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 24;
// Not every browser says when the load of the next page has been given up.
const LEAVING_MS = 10_000;
const SENDERS = "a, [type=submit], [ws-send], [hx-get], [hx-post]";

let lastDown;
let lastControl;
let isRepeat = false;
let submitter;
let giveUp;

/** Whether a form has been sent, and the page that answers it is still to come. */
export const isSubmitting = () => giveUp !== undefined;

/** What has just appeared ignores the pointer for a moment, since it was aimed at something else. */
export function shield(element) {
  element.style.pointerEvents = "none";
  setTimeout(() => element.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

function listen(type, handler) {
  addEventListener(type, handler, { capture: true });
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The browser counts a mouse's clicks, even from one page to the next. Safari doesn't count taps.
listen("pointerdown", (down) => {
  isRepeat =
    down.pointerType === "touch" &&
    down.timeStamp - lastDown?.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(down.x - lastDown.x, down.y - lastDown.y) < DOUBLE_TAP_PX;
  lastDown = down;
});
listen("mousedown", ({ detail }) => (isRepeat ||= detail > 1));
listen("keydown", ({ repeat }) => (isRepeat = repeat));

// A repeat may press the same button again, such as a review's arrow, if that sends nothing.
// It may not press another, nor dismiss the dialog that the first press opened.
listen("click", (event) => {
  const control = event.target.closest("a, button, dialog");
  if (isRepeat && control && (control !== lastControl || control.matches(SENDERS))) ignore(event);
  else lastControl = control;
  isRepeat = false;
});

// This comes last, when scripts have taken the forms that don't leave the page.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") === "dialog") return;
  if (isSubmitting()) event.preventDefault();
  // A download leaves the page where it is.
  else if (event.submitter?.name !== "download") wait(event.submitter);
});

function wait(button) {
  submitter = button;
  submitter?.classList.add("pending");
  giveUp = setTimeout(letGo, LEAVING_MS);
}

function letGo() {
  submitter?.classList.remove("pending");
  clearTimeout(giveUp);
  giveUp = undefined;
}

addEventListener("pageshow", ({ persisted }) => persisted && letGo());
window.navigation?.addEventListener("navigateerror", letGo);

const isPress = (event) => ["click", "submit"].includes(event?.type);

// htmx would queue the second press, and send it after the first.
listen("htmx:confirm", (event) => {
  if (isPress(event.detail.triggeringEvent) && event.target.matches(".htmx-request")) ignore(event);
});

listen("htmx:afterSwap", ({ target, detail }) => {
  if (isPress(detail.requestConfig?.triggeringEvent)) shield(target);
});
