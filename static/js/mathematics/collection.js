// The reader collects cards, and any card that would complete a Set is ruled out.

import { cardOf, DECK, third } from "./dealing.js";
import { byId, explain, layOutDeck, nameOf, say, showHand, tell } from "./page.js";

const buttons = layOutDeck(pick);
const largest = byId("show").dataset.cards.split(" ").map(cardOf);
let collected = [];
let best = 0;
let isOwnWork = true;

/** A collected card whose third with this one is collected too. */
const partnerOf = (card) => collected.find((other) => other !== card && collected.includes(third(card, other)));
const isBlocked = (card) => partnerOf(card) !== undefined;

function pick(card) {
  if (isBlocked(card)) return showWhyNot(card);
  show(collected.includes(card) ? collected.filter((other) => other !== card) : [...collected, card]);
}

function showWhyNot(card) {
  const pair = [partnerOf(card), third(card, partnerOf(card))];
  draw([...pair, card]);
  tell("blocked", { first: nameOf(pair[0]), second: nameOf(pair[1]) });
}

function draw(clash = []) {
  for (const [card, button] of buttons.entries()) {
    button.setAttribute("aria-pressed", collected.includes(card));
    button.setAttribute("aria-disabled", isBlocked(card));
    button.toggleAttribute("data-faded", isBlocked(card) && !clash.includes(card));
    button.toggleAttribute("data-clash", clash.includes(card));
  }
  showHand(clash.length ? clash : collected.slice(-3));
}

function show(cards) {
  collected = cards;
  draw();
  const count = collected.length;
  const free = DECK.filter((card) => !isBlocked(card)).length - count;
  if (isOwnWork) best = Math.max(best, count);
  byId("best").textContent = say("record", { count: best });
  if (count < largest.length) return tell(free ? "count" : "stuck", { count, free });
  tell("most");
  explain();
}

byId("again").addEventListener("click", () => {
  isOwnWork = true;
  show([]);
});
byId("show").addEventListener("click", () => {
  isOwnWork = false;
  show(largest);
  byId("deck").scrollIntoView({ block: "end" });
});
show([]);
