// Each module listens for the events in docs/page-events.md. They run in this order.

import "../live/chat.js";
import "./viewer.js";
import "./layout.js";
import "./roster.js";
import "./clock.js";
import "./lockout.js";
import "./dealing.js";
import "./selection.js";
import "./notices.js";
import "./takes.js";
import "./guard.js";
import "./keyboard.js";
import "./practice.js";
import "./cues.js";
import { byId, onUpdate, room, state } from "./page.js";

// Most rooms never need these.
onUpdate(() => {
  if (state().timeLimit) import("./extras/race.js");
  if (byId("pace").firstElementChild) import("./extras/pace.js");
  if (room.querySelector("[data-rest]")) import("./extras/hands.js");
  if (room.querySelector(".team")) import("./extras/teams.js");
});
