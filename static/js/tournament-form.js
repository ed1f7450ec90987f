// A new tournament starts in this device's zone, at the next quarter hour that leaves time to invite.

const STEP_MS = 15 * 60_000;
const NOTICE_MS = 5 * 60_000;

const { time_zone: zones, starts_at: start } = document.querySelector("main form").elements;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

// After Back, the browser has put back what was chosen.
if (!start.value && [...zones.options].some(({ value }) => value === zone)) {
  const next = new Date(Math.ceil((Date.now() + NOTICE_MS) / STEP_MS) * STEP_MS);
  zones.value = zone;
  start.valueAsNumber = next - next.getTimezoneOffset() * 60_000;
}
