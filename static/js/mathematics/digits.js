// Any three cards, added up column by column.

import { showAddition } from "./addition.js";
import { codeOf, deal, setsIn } from "./dealing.js";
import { byId, cardButton, element, tell } from "./page.js";

let buttons;
let sets;
let picked;

function start() {
  let cards;
  do {
    cards = deal(9);
    sets = setsIn(cards);
  } while (sets.length < 2);
  buttons = new Map(cards.map((card) => [card, cardButton(card, pick)]));
  byId("cards").replaceChildren();
  for (const [card, button] of buttons) byId("cards").appendChild(element("div")).append(button, codeOf(card));
  show([]);
}

function pick(card) {
  if (picked.includes(card)) show(picked.filter((other) => other !== card));
  else show(picked.length === 3 ? [card] : [...picked, card]);
}

function show(cards) {
  picked = cards;
  for (const [card, button] of buttons) button.setAttribute("aria-pressed", picked.includes(card));
  const digits = showAddition([0, 1, 2].map((place) => picked[place])).join(" ");
  if (digits) tell(setsIn(picked).length ? "set" : "not-set", { digits });
  else tell("pick");
}

byId("show").addEventListener("click", () => {
  sets.push(sets.shift());
  show(sets[0]);
});
byId("again").addEventListener("click", start);
start();
