// The device's tally of wins and its best times: { wins: [{ name, count }], times: [{ mode, together, ms }] }.

import { isContest, isPerson, winners } from "./game.js";

const MOST_NAMES = 20;

export const NO_RECORDS = { wins: [], times: [] };

const isFor = (game) => (time) => time.mode === game.mode && time.together === game.together;

/** A time counts if people made it alone or together, with no hint. */
export const isTimed = (game) => !isContest(game) && !game.usedHints && game.seats.every(isPerson);

export const bestTime = (records, game) => records.times.find(isFor(game))?.ms;

/** The records once this finished game is in them. A tie is a win for each of the leaders. */
export function withGame(records, game) {
  if (isContest(game)) {
    const countOf = (name) => records.wins.find((row) => row.name === name)?.count ?? 0;
    const played = game.seats.map((seat) => ({
      name: seat.name,
      count: countOf(seat.name) + Number(winners(game).includes(seat)),
    }));
    const others = records.wins.filter((row) => !played.some(({ name }) => name === row.name));
    // Those who played longest ago are forgotten first.
    return { ...records, wins: [...played, ...others].slice(0, MOST_NAMES) };
  }
  if (!isTimed(game) || bestTime(records, game) <= game.now) return records;
  const others = records.times.filter((time) => !isFor(game)(time));
  return { ...records, times: [{ mode: game.mode, together: game.together, ms: game.now }, ...others] };
}
