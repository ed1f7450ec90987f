// Reads the room page, and adds two events:
//   moved   a push held one new move; the detail is its log entry, and whether it was mine
//   status  the room's status has changed; the detail is the new one

import { byId, emit, on, root } from "../live/events.js";

export { byId, emit, on, onUpdate, root as room } from "../live/events.js";

export const state = () => byId("state").dataset;
export const cards = () => [...root.querySelectorAll("#previous > *, #board > *")];

const myPoints = () => Number(byId(`points-${root.dataset.me}`)?.textContent);

let before;

on("updating", () => {
  before = { log: byId("log"), newest: byId("log").firstChild, points: myPoints(), status: state().status };
});

on("updated", () => {
  const { log, newest, points, status } = before;
  // Queued, so that every module has seen the update first.
  queueMicrotask(() => {
    if (log === byId("log") && log.firstChild !== newest) {
      emit("moved", { entry: log.firstChild, isMine: myPoints() > points });
    }
    if (status !== state().status) emit("status", state().status);
  });
});
