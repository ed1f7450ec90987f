// Writes moments in the viewer's own zone, and counts down to them by the server's clock.

import { hearTime, serverNow } from "./server-clock.js";

const TICK_MS = 250;

// Their own region's habits, unless they read the site in another language.
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.startsWith(lang.slice(0, 2))) ?? lang;
const timeZone = document.documentElement.dataset.chosenZone || undefined;

export function local(moment, style) {
  if (style === "date") return moment.toLocaleDateString(locale, { dateStyle: "medium", timeZone });
  const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const date = { weekday: "short", day: "numeric", month: "short", year };
  return moment.toLocaleString(locale, { ...date, hour: "numeric", minute: "2-digit", timeZone, timeZoneName: "short" });
}

function countdown(until) {
  const seconds = Math.max(Math.ceil((until - serverNow()) / 1000), 0);
  const days = Math.floor(seconds / 86_400);
  if (days >= 2) return days.toLocaleString(locale, { style: "unit", unit: "day", unitDisplay: "long" });
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function tick() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    try {
      time.textContent = local(new Date(time.dateTime), time.dataset.local);
    } catch {
      // The chosen zone is newer than this browser, so the server's words stay.
    }
    time.removeAttribute("data-local");
  }
  for (const timer of document.querySelectorAll("[data-until]")) {
    const text = countdown(timer.dataset.until);
    if (timer.textContent !== text) timer.textContent = text;
  }
}

// A part of the page that is polled carries the server's time too.
let askedAt;
document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.dataset.now) askedAt = performance.now();
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.dataset.now) hearTime(Number(target.dataset.now), performance.now() - askedAt);
});

tick();
setInterval(tick, TICK_MS);
for (const type of ["htmx:afterSwap", "htmx:wsAfterMessage"]) document.addEventListener(type, tick);
