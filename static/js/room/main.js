// Each module listens for the events of live/events.js. They run in this order.

import "../live/chat.js";
import "./viewer.js";
import "./layout.js";
import "./scoreboard.js";
import "./pings.js";
import "./clock.js";
import "./lockout.js";
import "./dealing.js";
import "./selection.js";
import "./pace.js";
import "./notices.js";
import "./takes.js";
import "./guard.js";
import "./keyboard.js";
import "./practice.js";
import "./hands.js";
import "./cues.js";
