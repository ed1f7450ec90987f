// Shows the game's clock and the countdown, both by the server's time.

import { serverNow } from "../live/connection.js";
import { byId, onUpdate, state } from "./page.js";

const TICK_MS = 100;

function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function tick() {
  const { status, startsAt, startedAt, pausedAt } = state();
  if (status === "countdown") {
    show(byId("countdown"), String(Math.max(Math.ceil((startsAt - serverNow()) / 1000), 1)));
  } else if (status === "playing") {
    const seconds = Math.max(Math.floor(((pausedAt || serverNow()) - startedAt) / 1000), 0);
    show(byId("clock"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}

onUpdate(tick);
setInterval(tick, TICK_MS);
