// Dims the board after a wrong claim, and counts down the wait.

import { byId, on, state } from "./page.js";

const line = byId("lockout");

let endsAt = 0;
let timer;

export const lockoutLeft = () => Math.max(endsAt - performance.now(), 0);

function tick() {
  const left = lockoutLeft();
  line.hidden = !left;
  line.querySelector("b").textContent = Math.ceil(left / 1000);
  if (left) timer = setTimeout(tick, left % 1000 || 1000);
}

function lockFor(ms) {
  clearTimeout(timer);
  endsAt = performance.now() + ms;
  tick();
}

on("refused", ({ code, wait_ms }) => {
  if (code === "not_a_set" && state().lockout) lockFor(Number(state().lockout));
  if (code === "locked_out") {
    lockFor(wait_ms);
    // Its figure would stand still beside the countdown.
    byId("notice").firstChild.className = "visually-hidden";
  }
});

on("status_changed", () => lockFor(0));
