// How often 12 cards hold no Set: when they are fresh, and at each point of a game.

import { BOARD_SIZE, DECK, deal, playGame, setsIn } from "./dealing.js";
import { byId, element, number, percent, picture, repeatOnPress, say, tell } from "./page.js";

const LAST_BAR = 20;
const MIDDLE = 10;
const FULL_BAR = 0.1;

const newTally = () => ({ dealt: 0, without: 0 });
const shareOf = ({ dealt, without }) => without / dealt;

function count(tally, hasSet) {
  tally.dealt++;
  if (!hasSet) tally.without++;
}

const fresh = newTally();
let board;

function dealBoard() {
  board = deal(BOARD_SIZE);
  count(fresh, setsIn(board).length > 0);
}

function drawFigures() {
  byId("dealt").textContent = number(fresh.dealt);
  byId("without").textContent = number(fresh.without);
  byId("share").textContent = percent(shareOf(fresh));
}

/** One of its Sets is marked. */
function drawBoard() {
  const [set = []] = setsIn(board);
  const pictures = board.map(picture);
  for (const card of set) pictures[board.indexOf(card)].dataset.found = "";
  byId("cards").replaceChildren(...pictures);
}

function dealOne() {
  dealBoard();
  drawBoard();
  drawFigures();
  tell("board", { sets: setsIn(board).length });
}

byId("deal-one").addEventListener("click", dealOne);
repeatOnPress(byId("deal-many"), {
  trial: dealBoard,
  draw: drawFigures,
  finish() {
    drawBoard();
    tell("boards", { without: number(fresh.without), dealt: number(fresh.dealt) });
  },
});
dealOne();

const stages = Array.from({ length: LAST_BAR + 1 }, newTally);
const bars = stages.map(() => byId("bars").appendChild(element("div")));

repeatOnPress(byId("play"), {
  trial() {
    for (const { taken, hasSet } of playGame(deal(DECK.length)).boards) {
      if (taken <= LAST_BAR) count(stages[taken], hasSet);
    }
  },
  draw() {
    for (const [taken, bar] of bars.entries()) {
      const share = shareOf(stages[taken]);
      bar.style.height = `${Math.min(share / FULL_BAR, 1) * 100}%`;
      if (taken % MIDDLE === 0) byId("shares").children[taken / MIDDLE].textContent = percent(share);
    }
  },
  finish() {
    const [first, later] = [stages[0], stages[MIDDLE]].map((stage) => percent(shareOf(stage)));
    byId("games").textContent = say("played", { games: number(stages[0].dealt), first, later });
  },
});
