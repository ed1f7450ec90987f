// The line under the board: the latest move, or for a while a refusal.

import { byId, logEntry, on } from "./page.js";

const REFUSAL_MS = 5000;

let timer;

function show(...nodes) {
  clearTimeout(timer);
  byId("notice").replaceChildren(...nodes);
}

on("refused", ({ action }) => {
  if (action === "chat") return;
  clearTimeout(timer);
  timer = setTimeout(show, REFUSAL_MS);
});

on("claim_scored", ({ number }) => {
  const entry = logEntry(number);
  const line = Object.assign(document.createElement("p"), { className: "latest" });
  line.dataset.hue = entry.dataset.hue ?? "";
  line.append(...entry.cloneNode(true).childNodes);
  line.firstChild.append(Object.assign(document.createElement("span"), { className: "visually-hidden", textContent: " took " }));
  show(line);
});

on("status_changed", () => show());
