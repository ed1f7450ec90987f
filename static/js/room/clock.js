// Shows the game's clock and the countdown, both by the server's time.

import { serverNow } from "../live/connection.js";
import { byId, onUpdate, state } from "./page.js";

const TICK_MS = 100;
const LAST_SECONDS = 10;

export const gameMs = () => Math.max((state().pausedAt || serverNow()) - state().startedAt, 0);

function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function tick() {
  const { status, startsAt, timeLimit } = state();
  if (status === "countdown") {
    show(byId("countdown"), startsAt && String(Math.max(Math.ceil((startsAt - serverNow()) / 1000), 1)));
  } else if (status === "playing") {
    const gone = Math.floor(gameMs() / 1000);
    const seconds = timeLimit ? Math.max(timeLimit - gone, 0) : gone;
    byId("clock").toggleAttribute("data-running-out", Boolean(timeLimit) && seconds <= LAST_SECONDS);
    show(byId("clock"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}

onUpdate(tick);
setInterval(tick, TICK_MS);
