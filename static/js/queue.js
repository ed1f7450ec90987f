// A pairing must be accepted within seconds, so it rings, and shows in the tab's title.

import { shield } from "./presses.js";
import { play } from "./sounds.js";

let usualTitle = null;

function announce() {
  const pairing = document.querySelector('[data-stage="paired"]');
  if (pairing && usualTitle === null) {
    usualTitle = document.title;
    shield(pairing);
    play("record");
  }
  if (pairing) document.title = pairing.querySelector("[data-heading]").textContent;
  else if (usualTitle !== null) [document.title, usualTitle] = [usualTitle, null];
}

// A pairing comes and goes with the tray, and a room writes its own title at every move.
setInterval(announce, 250);
announce();
