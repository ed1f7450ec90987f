// A game on one device. It is one plain JSON value, and each function here returns the next value.
//
//   status    "playing", "paused" or "finished"
//   now       the milliseconds played. Every other time is on this clock, so a pause stops them all.
//   seats     { name, hue, level, hints, moreTime, score, outUntil, plan }. A person's level is 0.
//   turn      { seat, from, until } while someone who has buzzed is picking
//   picked    the selected cards, which in Memory are face up
//   missed    { cards, until }: the last wrong pick, which Memory leaves face up for a moment
//   hinted    how many cards of the hint have been asked for
//   news      the last thing that happened, for sounds and words: { kind, seat, cards, error, moved }

import { deckOf, shuffled } from "./rules/cards.js";
import { plan } from "./rules/computers.js";
import { claim, deal, hint, isOver } from "./rules/table.js";

const MS_A_CARD = 2000;
const MORE_TIME = 2.5;
const SIT_OUT_MS = 4000;
const MISS_SHOWN_MS = 1500;
// A computer picks one card at a time, so that people can follow it.
const COMPUTER_MS_A_CARD = 350;

export function start(mode, seats, together, deck = shuffled(deckOf(mode))) {
  return {
    mode: mode.key,
    together: together && seats.length > 1,
    status: "playing",
    now: 0,
    table: deal(mode, deck),
    seats: seats.map((seat) => ({ ...seat, score: 0, outUntil: 0, plan: null })),
    found: 0,
    turn: null,
    picked: [],
    missed: null,
    hinted: 0,
    usedHints: false,
    news: { kind: "started" },
  };
}

export const isPerson = (seat) => seat.level === 0;
export const people = (game) => game.seats.filter(isPerson);
/** Whether the seats play against each other, and so have to buzz. */
export const isContest = (game) => game.seats.length > 1 && !game.together;
/** Against computers only one person can have touched a card, so that counts as their buzz. */
export const needsBuzzers = (game) => isContest(game) && people(game).length > 1;
export const scoreOf = (game, seat) => (isContest(game) ? seat.score : game.found);
export const winners = (game) => game.seats.filter((seat) => game.seats.every(({ score }) => score <= seat.score));
export const canAskForHints = (game) => !isContest(game) && people(game).some((seat) => seat.hints);

export const pause = (game) => (game.status === "playing" ? { ...game, status: "paused" } : game);
export const resume = (game) =>
  game.status === "paused" ? { ...game, status: "playing", news: { kind: "resumed" } } : game;

/** The first to buzz has the turn. Every other buzz is ignored until that turn ends. */
export function buzz(mode, game, number) {
  const seat = game.seats[number];
  const isFree = game.status === "playing" && isContest(game) && !game.turn;
  if (!isFree || !isPerson(seat) || seat.outUntil > game.now) return game;
  return giveTurn(game, number, mode.size * MS_A_CARD * (seat.moreTime ? MORE_TIME : 1));
}

/** A person touches a card. */
export function pick(mode, game, card) {
  if (game.status !== "playing" || people(game).length === 0) return game;
  if (game.turn) return isPerson(game.seats[game.turn.seat]) ? toggle(mode, game, card) : game;
  if (!isContest(game)) return toggle(mode, game, card);
  if (needsBuzzers(game)) return { ...game, news: { kind: "buzz-first" } };
  const buzzed = buzz(mode, game, game.seats.findIndex(isPerson));
  return buzzed.turn ? toggle(mode, buzzed, card) : game;
}

/** Puts back the cards that a person has picked. If there are none that can go back, it pauses. */
export function backOut(mode, game) {
  const isComputersTurn = game.turn && !isPerson(game.seats[game.turn.seat]);
  return game.picked.length && !mode.faceDown && !isComputersTurn ? { ...game, picked: [] } : pause(game);
}

export function askForHint(mode, game) {
  if (game.status !== "playing" || !canAskForHints(game)) return game;
  return { ...game, hinted: Math.min(game.hinted + 1, mode.size), usedHints: true, news: { kind: "hinted" } };
}

/** In a contest, hints show only in their owner's turn: one card, and after half the time all but one. */
export function hintedCards(mode, game) {
  const { turn, now } = game;
  let count = game.hinted;
  if (turn && game.seats[turn.seat].hints) count = now < (turn.from + turn.until) / 2 ? 1 : mode.size - 1;
  return count ? hint(mode, game.table).slice(0, count) : [];
}

/** Time passes: turns run out, and computers think and pick. */
export function advance(mode, before, ms, computers, random = Math.random) {
  if (before.status !== "playing") return before;
  const game = { ...before, now: before.now + ms };
  if (game.missed?.until <= game.now) game.missed = null;
  if (game.turn) return continueTurn(mode, game);
  // Computers wait while anyone is picking.
  if (game.picked.length) return game;
  game.seats = game.seats.map((seat) => {
    if (isPerson(seat)) return seat;
    const { cards, seconds } = seat.plan ?? plan(mode, game.table, computers, seat.level, random);
    return { ...seat, plan: { cards, seconds: seconds - ms / 1000 } };
  });
  const ready = game.seats.findIndex((seat) => seat.plan?.seconds <= 0);
  return ready < 0 ? game : giveTurn(game, ready, (mode.size + 1) * COMPUTER_MS_A_CARD);
}

function giveTurn(game, seat, ms) {
  const turn = { seat, from: game.now, until: game.now + ms };
  return { ...game, turn, news: { kind: "buzzed", seat } };
}

function continueTurn(mode, game) {
  const { turn, now } = game;
  const seat = game.seats[turn.seat];
  if (isPerson(seat)) return now < turn.until ? game : miss(game, { kind: "too-slow" });
  if (now >= turn.until) return judge(mode, { ...game, picked: seat.plan.cards });
  return { ...game, picked: seat.plan.cards.slice(0, Math.ceil((now - turn.from) / COMPUTER_MS_A_CARD)) };
}

function toggle(mode, game, card) {
  if (game.picked.includes(card)) {
    return mode.faceDown ? game : { ...game, picked: game.picked.filter((other) => other !== card) };
  }
  // One card too many from a chain's previous claim replaces the first of them.
  const links = [...game.picked, card].filter((each) => game.table.previous.includes(each));
  const kept = game.picked.filter((other) => links.length <= mode.chain || other !== links[0]);
  const next = { ...game, picked: [...kept, card], missed: null };
  if (mode.faceDown) next.news = { kind: "turned", cards: [card] };
  return next.picked.length === mode.size ? judge(mode, next) : next;
}

function judge(mode, game) {
  const { table, cards, error } = claim(mode, game.table, game.picked);
  if (error) return miss(game, { kind: "wrong", error });
  const finder = game.turn?.seat;
  const seats = game.seats.map((seat, number) => ({
    ...seat,
    score: seat.score + Number(number === finder),
    plan: seat.plan && !claim(mode, table, seat.plan.cards).error ? seat.plan : null,
  }));
  const status = isOver(mode, table) ? "finished" : "playing";
  const news = { kind: "found", seat: finder, cards, moved: mode.faceDown ? moves(game.table.board, table.board) : [] };
  return { ...game, status, table, seats, found: game.found + 1, turn: null, picked: [], missed: null, hinted: 0, news };
}

/** The cards that have changed places, as [from, to]. */
const moves = (before, after) =>
  after.map((card, to) => [before.indexOf(card), to]).filter(([from, to]) => from >= 0 && from !== to);

function miss(game, news) {
  const culprit = game.turn?.seat;
  const seats = game.seats.map((seat, number) =>
    number === culprit ? { ...seat, outUntil: game.now + SIT_OUT_MS } : seat,
  );
  const missed = { cards: game.picked, until: game.now + MISS_SHOWN_MS };
  return { ...game, seats, turn: null, picked: [], missed, news: { ...news, seat: culprit, cards: game.picked } };
}
