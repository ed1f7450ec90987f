// A round of training. The page only knows the cards: the server judges and times each pick.

import { isKey, keysFor } from "./card-keys.js";
import { sizeCards } from "./card-sizes.js";
import { play } from "./sounds.js";

const PICKS = 3;
const STUCK_MS = 20_000;

const byId = (id) => document.getElementById(id);
const [training, felt, table, showButton, nextButton] = ["training", "felt", "table", "show-set", "next-board"].map(byId);
const cards = () => [...byId("board").children];
const picked = () => cards().filter((card) => card.ariaPressed === "true");
const isOpen = () => training.dataset.state === "open";
const ownKeys = document.documentElement.dataset.cardKeys;

let isAsking = false;
let stuckTimer;

async function ask(url, values) {
  if (isAsking) return;
  isAsking = true;
  const place = cards().indexOf(document.activeElement);
  const before = byId("board");
  // failures.js tells of a failure.
  await htmx.ajax("post", url, { source: training, target: before, swap: "outerHTML", values }).catch(() => {});
  isAsking = false;
  putDown();
  if (byId("board") !== before) showTurn(before, place);
  else if (!cards().length) training.dataset.state = "shown";
}

const deal = () => ask(training.dataset.dealUrl, {});
const answer = (chosen) => ask(training.dataset.answerUrl, { board: byId("board").dataset.cards, card: chosen.map(({ dataset }) => dataset.card) });

/** The keyboard's focus keeps its `place` from one board to the next. */
function showTurn(before, place) {
  const { cards: codes, shown, sound } = byId("board").dataset;
  const wasOnNext = document.activeElement === nextButton;
  training.dataset.state = shown ? "shown" : "open";
  for (const card of cards()) {
    card.toggleAttribute("data-shown", shown.includes(card.dataset.card));
    card.disabled = Boolean(shown);
  }
  layOut();
  if (sound) play(sound);
  if (shown) nextButton.focus();
  else if (place >= 0) cards()[place].focus();
  else if (wasOnNext) felt.focus();
  if (shown || codes !== before.dataset.cards) waitToOfferHelp();
}

function waitToOfferHelp() {
  clearTimeout(stuckTimer);
  showButton.classList.remove("primary");
  if (!isOpen()) return;
  stuckTimer = setTimeout(() => {
    showButton.classList.add("primary");
    byId("verdict").textContent = training.dataset.stuck;
  }, STUCK_MS);
}

function pick(card) {
  if (isAsking || !isOpen()) return;
  card.ariaPressed = card.ariaPressed !== "true";
  if (picked().length === PICKS) answer(picked());
}

function putDown() {
  for (const card of picked()) card.ariaPressed = false;
}

function layOut() {
  const count = cards().length;
  if (!count) return;
  sizeCards(table, { width: felt.clientWidth, height: felt.clientHeight, count, boardSize: count, chain: 0 });
  const keys = keysFor(table.dataset.flow, ownKeys).board;
  for (const [place, card] of cards().entries()) card.dataset.key = keys[place];
}

table.addEventListener("click", ({ target }) => target.matches(".card") && pick(target));
showButton.addEventListener("click", () => answer([]));
nextButton.addEventListener("click", deal);

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") putDown();
  const card = cards().find(({ dataset }) => isKey(dataset.key, event, ownKeys));
  if (!card) return;
  event.preventDefault();
  pick(card);
});

new ResizeObserver(layOut).observe(felt);
document.addEventListener("preferences", layOut);

/** The server's clock ran on while the page was out of sight, so those cards are given up. */
function dealIfInSight() {
  if (!document.hidden && training.dataset.state !== "shown") deal();
}

document.addEventListener("visibilitychange", dealIfInSight);
dealIfInSight();
