// Protects a place whose card has just changed: from a tap that was aimed at the old card, and
// from losing the focus.

import { shield } from "../presses.js";
import { byId, cards, isMe, on } from "./page.js";

const GUARD_MS = 250;

let before = [];
let board = [];
let focused = -1;

on("updating", () => {
  [before, board] = [cards(), [...byId("board").children]];
  focused = before.indexOf(document.activeElement);
});

function keepFocus() {
  if (focused >= 0 && !before[focused].isConnected) (cards()[focused] ?? cards().at(-1))?.focus({ preventScroll: true });
}

on("updated", keepFocus);
on("redrawn", keepFocus);

on("claim_scored", ({ finder, taken }) => {
  if (isMe(finder)) return;
  const kept = [...byId("board").children].filter((card, place) => card === board[place]);
  // A face-down board is redrawn whole, so only the server can say what has changed.
  const changed = cards().filter((card, place) => (taken ? taken.includes(place) : !kept.includes(card)));
  for (const card of changed) card.toggleAttribute("data-guarded", true);
  setTimeout(() => {
    for (const card of changed) card.removeAttribute("data-guarded");
  }, GUARD_MS);
});

// When a game ends, all the places change.
on("status_changed", ({ status }) => ["finished", "waiting"].includes(status) && shield(document.body));
