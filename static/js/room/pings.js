// Shows each person's ping in the roster, as the server has measured it.

import { on, onUpdate, room, words } from "./page.js";

// The server says nothing of a line that is quicker than this.
const LEAST_MS = 10;

let pings = {};

function show() {
  for (const ping of room.querySelectorAll("[data-ping-of]")) {
    const ms = pings[ping.dataset.pingOf] ?? 0;
    const text = ms < LEAST_MS ? `<${LEAST_MS} ms` : `${ms} ms`;
    if (ping.textContent !== text) Object.assign(ping, { textContent: text, title: words("ping-time", { time: text }) });
    ping.hidden = Boolean(ping.closest("[data-away]"));
  }
}

on("pings", ({ by_person: byPerson }) => {
  pings = byPerson;
  show();
});
on("lost", () => {
  pings = {};
});
onUpdate(show);
