// Draws the cards. static/css/table.css lays them out.

import { sizeCards } from "../card-sizes.js";
import { hintedCards } from "./game.js";
import { cardKeys } from "./keys.js";
import { byId, prefers, rules, say, setText } from "./page.js";
import { cardFace } from "./rules/faces.js";
import { validClaims } from "./rules/table.js";
import { cardName } from "./rules/words.js";

const FLIGHT_MS = 380;
const SLIDE_MS = 900;

const [felt, table, board, previous] = ["felt", "table", "board", "previous"].map(byId);
const room = { width: 0, height: 0 };
let drawn = {};

const cards = () => [...previous.children, ...board.children];

export function drawBoard(mode, game) {
  if (game.table !== drawn.game?.table) dealCards(mode, game);
  const hinted = hintedCards(mode, game);
  const missed = game.missed?.cards ?? [];
  for (const [place, button] of cards().entries()) {
    const { card } = button.dataset;
    const isPicked = game.picked.includes(card);
    const isDown = mode.faceDown && !isPicked && !missed.includes(card);
    const name = isDown ? say("face-down", { number: place + 1 }) : cardName(rules.words, card);
    if (button.ariaLabel !== name) button.ariaLabel = name;
    if (button.ariaPressed !== String(isPicked)) button.ariaPressed = isPicked;
    button.classList.toggle("back", isDown);
    button.toggleAttribute("data-missed", missed.includes(card));
    button.toggleAttribute("data-hinted", hinted.includes(card));
  }
}

/** A place keeps its button, so the keyboard's focus stays where it was. */
function dealCards(mode, game) {
  const isFind = game.news?.kind === "found" && drawn.game?.found === game.found - 1;
  const boxes = new Map(isFind ? cards().map((button) => [button.dataset.card, boxOf(button)]) : []);
  const goal = isFind && boxOf(byId(`seat-${game.news.seat}`) ?? byId("found"));
  drawn = { mode, game };
  fillPlaces(board, game.table.board);
  fillPlaces(previous, game.table.previous);
  previous.hidden = !mode.chain;
  drawFinds(mode, game.table);
  layOut();
  if (!isFind) return;
  for (const card of game.news.cards) fly(card, boxes.get(card), goal);
  // Nothing else shows where a face-down card has gone, so this moves even if motion is unwelcome.
  for (const [, to] of game.news.moved) slide(board.children[to], boxes.get(game.table.board[to]));
}

function fillPlaces(row, codes) {
  while (row.children.length > codes.length) row.lastChild.remove();
  for (const [place, card] of codes.entries()) {
    const button = row.children[place] ?? row.appendChild(newElement("button", "card"));
    button.toggleAttribute("data-place", drawn.mode.faceDown);
    if (button.dataset.card === card) continue;
    button.dataset.card = card;
    button.innerHTML = cardFace(rules.faces, card);
  }
}

/** Where cards stay on the board, these show what has been found already. */
function drawFinds(mode, position) {
  byId("finds").hidden = !mode.findAll;
  if (!mode.findAll) return;
  setText(byId("to-find"), say("to-find", { number: validClaims(mode, position).length }));
  const rows = position.found.map((codes) => {
    const row = newElement("span", "claim");
    row.append(...codes.map(picture));
    return row;
  });
  byId("finds").replaceChildren(byId("to-find"), ...rows.reverse());
}

function layOut() {
  const { mode } = drawn;
  if (!mode) return;
  sizeCards(table, { ...mode, ...room, count: board.children.length });
  labelKeys();
}

function labelKeys() {
  const keys = cardKeys(drawn.game, table.dataset.flow);
  for (const row of [previous, board]) {
    for (const [place, button] of [...row.children].entries()) button.dataset.key = keys[row.id][place] ?? "";
  }
}

new ResizeObserver(([{ contentRect }]) => {
  Object.assign(room, { width: contentRect.width, height: contentRect.height });
  layOut();
}).observe(felt);

const boxOf = (element) => element.getBoundingClientRect();
const newElement = (tag, className) => Object.assign(document.createElement(tag), { className });

function picture(card) {
  const element = Object.assign(newElement("span", "card"), { role: "img", ariaLabel: cardName(rules.words, card) });
  element.innerHTML = cardFace(rules.faces, card);
  return element;
}

/** A taken card flies to its finder. It sets off once the new cards are on the screen. */
function fly(card, from, to) {
  if (prefers("still") || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  requestAnimationFrame(() =>
    setTimeout(() => {
      const ghost = table.appendChild(Object.assign(picture(card), { className: "card ghost", ariaHidden: "true" }));
      Object.assign(ghost.style, { left: `${from.left}px`, top: `${from.top}px` });
      const dx = to.left + to.width / 2 - (from.left + from.width / 2);
      const dy = to.top + to.height / 2 - (from.top + from.height / 2);
      const flight = { translate: ["0 0", `${dx}px ${dy}px`], scale: [1, 0.2] };
      ghost.animate(flight, { duration: FLIGHT_MS, easing: "ease-in" }).onfinish = () => ghost.remove();
    }),
  );
}

function slide(button, from) {
  const to = boxOf(button);
  const lifted = { zIndex: 1, boxShadow: "0 0 0 4px var(--hint)" };
  const start = { ...lifted, translate: `${from.left - to.left}px ${from.top - to.top}px` };
  button.animate([start, { ...start, offset: 0.3 }, { ...lifted, translate: "0 0" }], SLIDE_MS);
}
