// A few cards to find a Set in. The page holds the server's verdict on every three of them.

import { play } from "./sounds.js";

const PICKS = 3;
const STUCK_MS = 15_000;

const exercise = document.getElementById("exercise");
const message = document.getElementById("exercise-verdict");
const hintButton = document.getElementById("give-hint");
const verdicts = JSON.parse(document.getElementById("verdicts").textContent);
const cards = [...exercise.querySelectorAll(".card")];
const prompt = message.textContent;

// These hold places, since two cards may look the same.
let picked = [];
let hinted = [];
const found = [];

let misses = 0;
let stuckTimer;

const isSolved = () => found.length === PICKS * exercise.dataset.sets;
const isInPlay = (place) => !isSolved() && !found.includes(place);

function pick(place) {
  if (!isInPlay(place)) return;
  if (picked.includes(place)) picked = picked.filter((other) => other !== place);
  else picked = picked.length === PICKS ? [place] : [...picked, place];

  const verdict = verdicts[[...picked].sort((a, b) => a - b)];
  showVerdict(verdict);
  if (verdict?.flaw) miss();
  else if (verdict) score();
  showCards();
  if (isSolved()) document.getElementById("next-step")?.focus();
}

/** As in a game, a wrong pick is put down. The reason stays until the next pick. */
function miss() {
  play("miss");
  for (const place of picked) cards[place].dataset.wrong = "";
  picked = [];
  if (++misses > 1) hint();
}

function score() {
  play("mine");
  found.push(...picked);
  document.getElementById("found-places")?.setAttribute("value", found.join(" "));
  hinted = [];
  misses = 0;
  waitToHint();
}

/** Point at one more card of a Set that is still there. */
function hint() {
  const places = Object.keys(verdicts)
    .filter((key) => !verdicts[key].flaw)
    .map((key) => key.split(",").map(Number))
    .find((set) => set.every(isInPlay));
  hinted = places.slice(0, hinted.length + 1);
  waitToHint();
}

function waitToHint() {
  clearTimeout(stuckTimer);
  if (!hintButton || isSolved()) return;
  stuckTimer = setTimeout(() => {
    hint();
    showCards();
  }, STUCK_MS);
}

function showCards() {
  exercise.toggleAttribute("data-solved", isSolved());
  for (const [place, card] of cards.entries()) {
    card.setAttribute("aria-pressed", picked.includes(place));
    card.setAttribute("aria-disabled", !isInPlay(place));
    card.toggleAttribute("data-found", found.includes(place));
    if (card.toggleAttribute("data-hinted", hinted.includes(place))) card.setAttribute("aria-describedby", "exercise-hint");
    else card.removeAttribute("aria-describedby");
  }
}

function showVerdict(verdict) {
  for (const card of cards) delete card.dataset.wrong;
  exercise.dataset.isSet = verdict ? !verdict.flaw : "";
  message.textContent = verdict ? (verdict.flaw ?? message.dataset.praise) : prompt;
  for (const trio of exercise.querySelectorAll(".trio")) {
    const { feature } = trio.dataset;
    const symbols = trio.querySelector("template").content.children;
    const digits = picked.map((place) => cards[place].dataset.card[feature]);
    trio.querySelector(".symbols").replaceChildren(...digits.map((digit) => symbols[digit].cloneNode(true)));
    trio.dataset.fits = verdict?.fits[feature] ?? "";
  }
}

for (const [place, card] of cards.entries()) card.addEventListener("click", () => pick(place));

hintButton?.addEventListener("click", () => {
  hint();
  picked = picked.filter((place) => hinted.includes(place)).slice(0, PICKS - 1);
  showVerdict();
  showCards();
  cards[hinted.at(-1)].focus();
});

waitToHint();
