// What the activities share: cards, sentences, questions and the explanation.

import { codeOf, DECK } from "./dealing.js";

const BATCHES = 50;
const BATCH_SIZE = 100;
const SIDE = 9;

export const byId = (id) => document.getElementById(id);
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const { lang } = document.documentElement;
export const number = new Intl.NumberFormat(lang).format;
export const percent = new Intl.NumberFormat(lang, { style: "percent", minimumFractionDigits: 1 }).format;

/** A sentence from the page's #words, with its {blanks} filled in. */
export const say = (name, values) =>
  byId("words")
    .content.getElementById(name)
    .textContent.replace(/\{(\w+)\}/g, (_, blank) => values[blank]);

export function tell(name, values) {
  byId("news").textContent = say(name, values);
}

export function explain() {
  byId("explanation").open = true;
}

const original = (card) => byId("pictures").children[card];
export const nameOf = (card) => original(card).getAttribute("aria-label");

/** With no card, it is an empty place. */
export const picture = (card) =>
  card === undefined ? element("span", { className: "card vacant" }) : original(card).cloneNode(true);

export function showHand(cards) {
  byId("hand").replaceChildren(...[0, 1, 2].map((place) => picture(cards[place])));
}

export function cardButton(card, pick) {
  const button = element("button", { type: "button", className: "card" });
  button.dataset.card = codeOf(card);
  button.setAttribute("aria-label", nameOf(card));
  button.append(...picture(card).children);
  button.addEventListener("click", () => pick(card));
  return button;
}

/** Lays out every card, and returns the buttons. The deck is one stop for Tab, and the arrow keys move within it. */
export function layOutDeck(pick) {
  const buttons = DECK.map((card) => Object.assign(cardButton(card, pick), { tabIndex: card ? -1 : 0 }));
  const deck = byId("deck");
  deck.append(...buttons);
  deck.addEventListener("focusin", ({ target }) => {
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
  });
  deck.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + step]?.focus();
  });
  return buttons;
}

/** A press runs 5,000 trials, a batch to a frame, so the figures can be seen to settle. */
export function repeatOnPress(button, { trial, draw, finish }) {
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", true);
    for (let batch = 0; batch < BATCHES; batch++) {
      for (let count = 0; count < BATCH_SIZE; count++) trial();
      draw();
      await new Promise(requestAnimationFrame);
    }
    button.removeAttribute("aria-disabled");
    finish();
  });
}

/** People write 1080 as 1,080, 1.080 or 1 080, and 3.2 as 3,2. A Chinese keyboard may type wide digits. */
const readNumber = (text) =>
  Number.parseFloat(
    text
      .normalize("NFKC")
      .replace(/[\s.,](?=\d{3}\b)/g, "")
      .replace(",", "."),
  );

/** The explanation opens once every form on the page is solved. */
export function mark(form, isRight) {
  form.toggleAttribute("data-solved", isRight);
  if (!document.querySelector(".mathematics form:not([data-solved])")) explain();
}

for (const form of document.querySelectorAll(".puzzle")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = form.dataset.answers.split(" ").map(Number);
    const given = readNumber(form.answer.value);
    const isRight = given >= Math.min(...answers) && given <= Math.max(...answers);
    const [praise, hint] = form.querySelector("template").content.children;
    form.querySelector("[role=status]").replaceChildren((isRight ? praise : hint).cloneNode(true));
    mark(form, isRight);
  });
}
