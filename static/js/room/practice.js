// Shows a hint, which names places and holds until the next move.

import { byId, cards, on } from "./page.js";

function show(places) {
  cards().forEach((card, place) => {
    card.toggleAttribute("data-hinted", places.includes(place));
  });
}

on("answered", (answer) => {
  if (answer.id !== "hint") return;
  const places = answer.value.split(" ").map(Number);
  show(places);
  byId("announcer").textContent = `Hint: ${places.map((place) => cards()[place].ariaLabel).join("; ")}`;
});

on("moved", () => show([]));
on("status", () => show([]));
