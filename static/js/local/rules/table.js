// A game's position, and how a claim leads from one to the next, as in games/engine/table.py.
//
// A mode is one of the `modes` that games/local/data.py serves. A table is a plain JSON value,
// which no function here changes:
//   board     the cards in their places (in Memory too: turning them is up to the page)
//   previous  in a chain, the claim before, whose cards are also in play
//   found     where claimed cards stay, the claims that have scored on this board
//   deck      the cards yet to be dealt
//   dealt     the cards dealt so far, in order

import { deckOf } from "./cards.js";
import { combinations, diagnose, fits } from "./patterns.js";
import { sha256 } from "./sha256.js";

/** The opening table. `deck` is the mode's cards in dealing order: `shuffled(deckOf(mode))`. */
export const deal = (mode, deck) => refill(mode, { board: [], previous: [], found: [], deck, dealt: [] });

/**
 * Judges a pick. If it scores, this returns `{ table, cards }`: the next table, and the pick in table order.
 * If not, it returns `{ error }`, which `whyWrong` puts into words. `error.code` is "not_a_set",
 * "broken_chain", "already_found", "not_on_board" or "malformed_claim".
 */
export function claim(mode, table, picked) {
  if (picked.length !== mode.size || !areCardsOf(mode, picked)) return { error: { code: "malformed_claim" } };
  const cards = inPlay(table).filter((card) => picked.includes(card));
  if (cards.length < mode.size) return { error: { code: "not_on_board" } };
  if (!keepsChain(mode, table, cards)) return { error: { code: "broken_chain" } };
  if (isFound(table, cards)) return { error: { code: "already_found" } };
  const flaw = diagnose(mode, cards);
  return flaw ? { error: { code: "not_a_set", flaw } } : { table: take(mode, table, cards), cards };
}

/** Every claim that scores now, each once and in table order. */
export const validClaims = (mode, table) => [...claims(mode, table)];

export const isOver = (mode, table) => table.deck.length === 0 && !hasClaim(mode, table);

/** The claim to show as a hint, if any is left. It has lain longest, so it holds while other cards go. */
export function hint(mode, table) {
  const age = (cards) => cards.reduce((sum, card) => sum + 2n ** BigInt(table.dealt.indexOf(card)), 0n);
  return validClaims(mode, table).sort((a, b) => (age(a) < age(b) ? -1 : 1))[0];
}

/** Whether any value, such as one from storage, is a table of this mode on which play can go on or has ended. */
export function isSound(mode, table) {
  const { board, previous, found, deck, dealt } = table ?? {};
  if (![board, previous, found, deck, dealt].every(Array.isArray)) return false;
  const isClaim = (cards) =>
    Array.isArray(cards) && cards.length === mode.size && areAmong(dealt, cards) && fits(mode, cards);
  return (
    areCardsOf(mode, [...dealt, ...deck]) &&
    areAmong(dealt, inPlay(table)) &&
    (previous.length === 0 || (mode.chain > 0 && isClaim(previous))) &&
    found.every((cards) => mode.findAll && isClaim(cards) && areAmong(board, cards)) &&
    (deck.length === 0 || (board.length >= mode.boardSize && hasClaim(mode, table)))
  );
}

const inPlay = (table) => [...table.previous, ...table.board];

const areAmong = (all, cards) => new Set(cards).size === cards.length && cards.every((card) => all.includes(card));

const areCardsOf = (mode, cards) => areAmong(deckOf(mode), cards);

const isFound = (table, cards) => table.found.some((found) => cards.every((card) => found.includes(card)));

const keepsChain = (mode, { previous }, cards) =>
  previous.length === 0 || cards.filter((card) => previous.includes(card)).length === mode.chain;

function* claims(mode, table) {
  for (const cards of combinations(inPlay(table), mode.size)) {
    if (keepsChain(mode, table, cards) && fits(mode, cards) && !isFound(table, cards)) yield cards;
  }
}

const hasClaim = (mode, table) => !claims(mode, table).next().done;

function take(mode, table, cards) {
  if (mode.findAll) {
    const next = { ...table, found: [...table.found, cards] };
    return hasClaim(mode, next) ? next : refill(mode, { ...table, board: [], found: [] });
  }
  const next = refill(mode, mode.chain ? { ...table, previous: cards } : table, cards);
  return mode.shuffle ? { ...next, board: reordered(next.board) } : next;
}

function refill(mode, table, taken = []) {
  const { board, deck, dealt } = table;
  const kept = board.filter((card) => !taken.includes(card));
  let count = Math.max(mode.boardSize - kept.length, 0);
  while (count < deck.length && !hasClaim(mode, { ...table, board: [...kept, ...deck.slice(0, count)] })) {
    count += 3 - ((kept.length + count) % 3);
  }
  const fresh = deck.slice(0, count);
  return { ...table, board: layOut(board, taken, fresh), deck: deck.slice(count), dealt: [...dealt, ...fresh] };
}

/** The next board, on which no card has moved unless its place is gone. */
function layOut(board, taken, fresh) {
  const stays = (card) => !taken.includes(card);
  const size = board.filter(stays).length + fresh.length;
  const incoming = [...fresh, ...board.slice(size).filter(stays)];
  const places = board.slice(0, size).map((card) => (stays(card) ? card : incoming.shift()));
  return [...places, ...incoming];
}

/** Shuffle's order, which follows from the board alone. */
function reordered(board) {
  const digests = new Map(board.map((card) => [card, sha256(`${board.join("")} ${card}`)]));
  return [...board].sort((a, b) => (digests.get(a) < digests.get(b) ? -1 : 1));
}
