// The line under the board: the latest move, or for a while a refusal.

import { byId, on } from "./page.js";

const REFUSAL_MS = 5000;

let timer;

function show(...nodes) {
  clearTimeout(timer);
  byId("notice").replaceChildren(...nodes);
}

on("refused", (refusal) => {
  if (refusal.parentNode.id !== "notice") return;
  clearTimeout(timer);
  timer = setTimeout(show, REFUSAL_MS);
});

on("moved", ({ entry }) => {
  const line = Object.assign(document.createElement("p"), { className: "latest" });
  line.dataset.hue = entry.dataset.hue ?? "";
  line.append(...entry.cloneNode(true).childNodes);
  line.firstChild.append(Object.assign(document.createElement("span"), { className: "visually-hidden", textContent: " took " }));
  show(line);
});

on("status", () => show());
