// Reads the room page, and adds two events:
//   moved   a push brought a move; the detail is the newest log entry, and whether it was mine
//   status  the room's status has changed; the detail is the new one

import { byId, emit, on, root } from "../live/events.js";

export { byId, emit, on, onUpdate, root as room } from "../live/events.js";

export const state = () => byId("state").dataset;
export const cards = () => [...root.querySelectorAll("#previous > *, #board > *")];

const myPoints = () => Number(byId(`points-${root.dataset.me}`)?.textContent);
const moveCount = () => Number(byId("log").firstChild?.dataset.move ?? 0);

let before;

on("updating", () => {
  before = { moves: moveCount(), points: myPoints(), status: state().status, wasPaused: state().pausedAt };
});

on("updated", () => {
  const { moves, points, status, wasPaused } = before;
  // Queued, so that every module has seen the update first.
  queueMicrotask(() => {
    if (moveCount() > moves && !wasPaused) {
      emit("moved", { entry: byId("log").firstChild, isMine: myPoints() > points });
    }
    if (status !== state().status) emit("status", state().status);
  });
});
