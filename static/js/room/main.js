// Each module listens for the events that connection.js emits. They run in this order.

import "./viewer.js";
import "./layout.js";
import "./scoreboard.js";
import "./clock.js";
import "./selection.js";
import "./notices.js";
import "./takes.js";
