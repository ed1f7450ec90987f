// Shows who took which cards: they fly to the finder's score, and an opponent's name stays a
// moment on their places. All of it floats above the board, and none of it takes input.

import { byId, cards, isMe, logEntry, on, room } from "./page.js";

const FLIGHT_MS = 320;
const DEAL_MS = 160;
const LABEL_MS = 1300;

const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

let before = new Map();

on("updating", () => {
  before = new Map(cards().filter((card) => card.dataset.card).map((card) => [card.dataset.card, [card, card.getBoundingClientRect()]]));
});

on("claim_scored", ({ number, cards: taken, finder }) => {
  const entry = logEntry(number);
  const { hue } = entry.dataset;
  const places = taken.flatMap((code) => (before.has(code) ? [before.get(code)] : []));
  if (!isMe(finder)) {
    for (const [, place] of places) label(place, entry.querySelector(".name").textContent, hue);
  }
  if (prefersStill.matches) return;
  const goal = room.querySelector(`[data-last-move="${number}"]`)?.getBoundingClientRect();
  for (const [card, place] of places) fly(card, place, goal?.width ? goal : place, hue);
  deal(cards().filter((card) => !before.has(card.dataset.card)));
});

on("status_changed", ({ status }) => status === "playing" && !prefersStill.matches && deal(cards()));

function deal(dealt) {
  for (const card of dealt) card.animate({ opacity: [0.3, 1], scale: [0.9, 1] }, { duration: DEAL_MS, easing: "ease-out" });
}

function float(className, hue, left, top) {
  const element = Object.assign(document.createElement("span"), { className, ariaHidden: "true" });
  element.dataset.hue = hue;
  Object.assign(element.style, { left: `${left}px`, top: `${top}px` });
  return byId("table").appendChild(element);
}

function label(place, name, hue) {
  const tag = float("taken-by", hue, place.left + place.width / 2, place.top);
  tag.textContent = name;
  setTimeout(() => tag.remove(), LABEL_MS);
}

function fly(card, from, to, hue) {
  const ghost = float("card ghost", hue, from.left, from.top);
  ghost.append(card.firstChild.cloneNode(true));
  const dx = to.left + to.width / 2 - (from.left + from.width / 2);
  const dy = to.top + to.height / 2 - (from.top + from.height / 2);
  const flight = { translate: ["0 0", `${dx}px ${dy}px`], scale: [1, 0.15], opacity: [1, 0.4] };
  ghost.animate(flight, { duration: FLIGHT_MS, easing: "ease-in" }).onfinish = () => ghost.remove();
}
