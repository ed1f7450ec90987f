// What the device remembers: { version, setup, records, game, seenAt }.
//
// Each part is checked by itself, so a damaged game doesn't cost the tally. A release that changes
// a part's shape raises VERSION, and converts the earlier shapes in `restore`.

import { NO_RECORDS } from "./records.js";
import { claim, isOver, isSound } from "./rules/table.js";

export const KEY = "one-device";
const VERSION = 1;
const HUES = ["coral", "sky", "olive", "orchid", "amber", "teal", "indigo", "rose"];

const NEW_SETUP = {
  mode: "normal",
  count: 2,
  together: false,
  seats: HUES.slice(0, 4).map((hue) => ({ name: "", hue, level: 0, hints: false, moreTime: false })),
};

/** Makes a usable value of anything that storage may hold. `rules` is the page's data. */
export function restore(stored, rules) {
  const { setup, records, game, seenAt } = stored?.version === VERSION ? stored : {};
  return {
    version: VERSION,
    setup: isSetup(setup, rules) ? setup : NEW_SETUP,
    records: isRecords(records, rules) ? records : NO_RECORDS,
    game: isGame(game, rules) ? { ...game, news: { kind: "resumed" } } : null,
    seenAt: isAmount(seenAt) ? seenAt : 0,
  };
}

const isAmount = (value) => Number.isFinite(value) && value >= 0;
const isText = (value) => typeof value === "string";
const areFlags = (...values) => values.every((value) => typeof value === "boolean");
const isListOf = (values, isOne) => Array.isArray(values) && values.every((value) => value && isOne(value));
const isMode = (key, rules) => isText(key) && Object.hasOwn(rules.modes, key);
const isSeatCount = (count) => [1, 2, 3, 4].includes(count);

const isSeat = ({ name, hue, level, hints, moreTime }, rules) =>
  isText(name) &&
  HUES.includes(hue) &&
  (level === 0 || (Number.isInteger(level) && level in rules.computers.levels)) &&
  areFlags(hints, moreTime);

const isSetup = (setup, rules) =>
  isMode(setup?.mode, rules) &&
  isSeatCount(setup.count) &&
  areFlags(setup.together) &&
  isListOf(setup.seats, (seat) => isSeat(seat, rules)) &&
  setup.seats.length === NEW_SETUP.seats.length;

const isRecords = (records, rules) =>
  isListOf(records?.wins, ({ name, count }) => isText(name) && isAmount(count)) &&
  isListOf(records.times, ({ mode, together, ms }) => isMode(mode, rules) && areFlags(together) && isAmount(ms));

function isGame(game, rules) {
  if (!isMode(game?.mode, rules) || !isSound(rules.modes[game.mode], game.table)) return false;
  const { status, table, seats, turn, picked, missed } = game;
  const mode = rules.modes[game.mode];
  const areInPlay = (cards) => isListOf(cards, (card) => [...table.previous, ...table.board].includes(card));
  const isPlan = (plan) => Number.isFinite(plan?.seconds) && areInPlay(plan.cards) && !claim(mode, table, plan.cards).error;
  const isPlayer = (seat) =>
    isSeat(seat, rules) &&
    [seat.score, seat.outUntil].every(isAmount) &&
    (seat.plan === null || (seat.level > 0 && isPlan(seat.plan)));
  const canHaveTurn = (seat) => seat?.level === 0 || isPlan(seat?.plan);
  return (
    (isOver(mode, table) ? ["finished"] : ["playing", "paused"]).includes(status) &&
    [game.now, game.found, game.hinted].every(isAmount) &&
    areFlags(game.together, game.usedHints) &&
    isListOf(seats, isPlayer) &&
    isSeatCount(seats.length) &&
    (turn === null || ([turn?.seat, turn?.from, turn?.until].every(isAmount) && canHaveTurn(seats[turn.seat]))) &&
    areInPlay(picked) &&
    new Set(picked).size === picked.length &&
    (picked.length < mode.size || seats[turn?.seat]?.level > 0) &&
    (missed === null || (isAmount(missed?.until) && areInPlay(missed.cards))) &&
    (status !== "finished" || (turn === null && game.hinted === 0))
  );
}
