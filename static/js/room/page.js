// Reads the room page, and adds the event "moved", whose detail is a new entry in the log.

import { byId, emit, on, root } from "../live/events.js";

export { byId, emit, on, onUpdate, root as room } from "../live/events.js";

export const state = () => byId("state").dataset;
export const cards = () => [...root.querySelectorAll("[data-card]")];

let log;
let newest;

on("updating", () => ([log, newest] = [byId("log"), byId("log").firstChild]));

// Queued, so that every module has seen the update first.
on("updated", () => {
  if (log === byId("log") && log.firstChild !== newest) queueMicrotask(() => emit("moved", log.firstChild));
});
