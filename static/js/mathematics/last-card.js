// How games end, and how the cards that are left give away a hidden one.

import { showAddition } from "./addition.js";
import { cardOf, codeOf, DECK, deal, playGame } from "./dealing.js";
import { byId, element, mark, nameOf, number, picture, repeatOnPress, say, tell } from "./page.js";

const cells = [...byId("endings").querySelectorAll("td")];
const endings = cells.map(() => 0);
let games = 0;
let left;

function play() {
  ({ left } = playGame(deal(DECK.length)));
  endings[Math.min(left.length / 3, endings.length - 1)]++;
  games++;
}

function drawEndings() {
  for (const [row, cell] of cells.entries()) {
    cell.textContent = number(endings[row]);
    cell.style.backgroundSize = `${(endings[row] / games) * 100}% 70%`;
  }
}

function showLastGame() {
  byId("cards").replaceChildren(...left.map(picture));
  tell("ended", { games: number(games), left: left.length });
}

byId("play-one").addEventListener("click", () => {
  play();
  drawEndings();
  showLastGame();
});
repeatOnPress(byId("play-many"), { trial: play, draw: drawEndings, finish: showLastGame });

const form = byId("guess");
const guess = () => cardOf([0, 1, 2, 3].map((feature) => form[`feature-${feature}`].value).join(""));
const drawGuess = () => byId("guessed").replaceChildren(picture(guess()));
let hidden;

function hideCard() {
  const deck = deal(DECK.length);
  hidden = deck.pop();
  showAddition(playGame(deck).left);
  byId("secret").replaceChildren(element("span", { className: "card back" }));
  byId("outcome").textContent = "";
  form.reset();
  drawGuess();
}

form.addEventListener("change", drawGuess);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const isRight = guess() === hidden;
  byId("secret").replaceChildren(picture(hidden));
  byId("outcome").textContent = say(isRight ? "right" : "wrong", { digits: codeOf(hidden), card: nameOf(hidden) });
  mark(form, isRight);
});
byId("again").addEventListener("click", hideCard);
hideCard();
