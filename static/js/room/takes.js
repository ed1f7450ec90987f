// Shows who took which cards: they fly to the finder's score, and an opponent's name stays a
// moment on their places. None of it covers a live card, or takes input.

import { prefers } from "../preferences.js";
import { wasForeseen } from "./dealing.js";
import { byId, cards, isMe, logEntry, on, room } from "./page.js";

const FLIGHT_MS = 320;
const DEAL_MS = 160;
const SLIDE_MS = 1100;
const LABEL_MS = 1300;

const isStill = () => prefers("still") || matchMedia("(prefers-reduced-motion: reduce)").matches;

let before = [];

on("updating", () => {
  before = cards().map((card) => [card, card.getBoundingClientRect()]);
});

const placesOf = (codes) => before.filter(([card]) => codes.includes(card.dataset.card));
const isNew = (card) => !before.some(([old]) => old.dataset.card === card.dataset.card);

on("claim_scored", ({ number, cards: codes, finder, taken, moved = [] }) => {
  if (wasForeseen(codes)) return;
  const entry = logEntry(number);
  const { hue } = entry.dataset;
  const places = taken ? before.filter((_, place) => taken.includes(place)) : placesOf(codes);
  if (!isMe(finder)) {
    for (const [, place] of places) label(place, entry.querySelector(".name").textContent, hue);
  }
  // Nothing else tells where a face-down card has gone, so this moves even if motion is unwelcome.
  for (const [from, to] of moved) slide(cards()[to], before[from][1]);
  take(places, finder, hue);
  deal(cards().filter(taken ? (_, place) => taken.includes(place) && !moved.some(([, to]) => to === place) : isNew));
});

on("redrawn", ({ taken }) => {
  take(placesOf(taken), room.dataset.me, "");
  deal(cards().filter(isNew));
});

on("status_changed", ({ status }) => status === "playing" && deal(cards()));

function take(places, finder, hue) {
  const goal = [`points-${finder}`, "log"].map((id) => byId(id)?.getBoundingClientRect()).find((box) => box?.width);
  if (!isStill()) for (const [card, place] of places) fly(card, place, goal ?? place, hue);
}

function deal(dealt) {
  if (!isStill()) for (const card of dealt) card.animate({ scale: [0.92, 1] }, { duration: DEAL_MS, easing: "ease-out" });
}

/** It stands out in its old place for a moment, so that the eye can follow. */
function slide(card, from) {
  const to = card.getBoundingClientRect();
  const lifted = { zIndex: 1, boxShadow: "0 0 0 4px var(--hint)" };
  const start = { ...lifted, translate: `${from.left - to.left}px ${from.top - to.top}px` };
  card.animate([start, { ...start, offset: 0.3, easing: "ease-in-out" }, { ...lifted, translate: "0 0" }], SLIDE_MS);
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
  const ghost = float(`${card.className} ghost`, hue, from.left, from.top);
  ghost.append(...card.cloneNode(true).children);
  const dx = to.left + to.width / 2 - (from.left + from.width / 2);
  const dy = to.top + to.height / 2 - (from.top + from.height / 2);
  const flight = { translate: ["0 0", `${dx}px ${dy}px`], scale: [1, 0.15], opacity: [1, 0.4] };
  ghost.animate(flight, { duration: FLIGHT_MS, easing: "ease-in" }).onfinish = () => ghost.remove();
}
