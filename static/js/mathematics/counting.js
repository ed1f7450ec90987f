// The reader keeps one card, and the rest of the deck falls into pairs.

import { DECK, third } from "./dealing.js";
import { byId, layOutDeck, nameOf, showHand, tell } from "./page.js";

const buttons = layOutDeck(pick);
const used = new Set();
let hand = [];

function pick(card) {
  const [kept] = hand;
  if (kept === undefined || card === kept) hand = [card];
  else hand = [kept, card, third(kept, card)];
  for (const each of hand) used.add(each);
  draw();
}

function draw() {
  for (const [card, button] of buttons.entries()) {
    button.setAttribute("aria-pressed", hand.includes(card));
    button.toggleAttribute("data-kept", card === hand[0]);
    button.toggleAttribute("data-faded", used.has(card) && !hand.includes(card));
  }
  showHand(hand);
  if (hand.length < 3) tell(hand.length ? "another" : "keep");
  else tell("counted", { card: nameOf(hand[2]), sets: (used.size - 1) / 2, left: DECK.length - used.size });
}

byId("again").addEventListener("click", () => {
  hand = [];
  used.clear();
  draw();
});
draw();
