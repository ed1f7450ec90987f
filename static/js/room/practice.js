// Shows a hint, which names places and holds until the next move.

import { byId, cards, on, words } from "./page.js";

let hinted = [];

function show(places) {
  hinted = places;
  cards().forEach((card, place) => {
    card.toggleAttribute("data-hinted", places.includes(place));
  });
}

on("hinted", ({ places }) => {
  show(places);
  if (!places.length) return;
  byId("announcer").textContent = words("hinted-cards", { cards: places.map((place) => cards()[place]?.ariaLabel).join("; ") });
});

// A face-down board is redrawn at each turn.
on("updated", () => show(hinted));
on("redrawn", () => show([]));
on("claim_scored", () => show([]));
on("status_changed", () => show([]));
