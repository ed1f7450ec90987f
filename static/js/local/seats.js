// Draws each player's buzzer, at their own edge of the screen.

import { isContest, isPerson, people, scoreOf } from "./game.js";
import { buzzerKey } from "./keys.js";
import { byId, copyOf, say, setText } from "./page.js";

const LONG_NAME = 14;

const isLaptop = matchMedia("(hover: hover) and (pointer: fine)");
const isNarrow = matchMedia("(width < 36rem)");
const isLow = matchMedia("(height < 30rem)");

/** The edges to hand out, best first. */
function edgesFor(game) {
  const count = people(game).length;
  // People sit side by side at a laptop, and so does one person with computers.
  if (isLaptop.matches || count < 2) return ["bottom", "bottom", "bottom", "bottom"];
  if (isLow.matches) return ["left", "right", "left", "right"];
  // The cards give up room at the sides only to people who have to reach a buzzer there.
  const usesSides = count > 2 && isContest(game) && !isNarrow.matches;
  return usesSides ? ["bottom", "top", "left", "right"] : ["bottom", "top", "bottom", "top"];
}

let drawn;

export function drawSeats(game) {
  const seats = game.seats.length > 1 ? game.seats : [];
  const edges = edgesFor(game);
  const layout = JSON.stringify([edges, seats.map((seat) => [seat.name, seat.hue, buzzerKey(game, seat)])]);
  if (layout !== drawn) {
    drawn = layout;
    for (const edge of document.querySelectorAll("[data-edge]")) edge.replaceChildren();
    const peopleFirst = [...seats].sort((a, b) => isPerson(b) - isPerson(a));
    for (const [place, seat] of peopleFirst.entries()) {
      document.querySelector(`[data-edge=${edges[place]}]`).append(newBuzzer(game, seat));
    }
  }
  for (const number of seats.keys()) drawSeat(game, number);
  byId("turn-glow").toggleAttribute("hidden", !game.turn);
  if (game.turn) byId("turn-glow").dataset.hue = game.seats[game.turn.seat].hue;
}

function newBuzzer(game, seat) {
  const [number, key] = [game.seats.indexOf(seat), buzzerKey(game, seat)];
  const buzzer = copyOf("buzzer", { bdi: seat.name, kbd: key });
  buzzer.id = `seat-${number}`;
  buzzer.ariaKeyShortcuts = key || null;
  buzzer.toggleAttribute("data-long-name", seat.name.length > LONG_NAME);
  Object.assign(buzzer.dataset, { buzzer: number, hue: seat.hue, key });
  return buzzer;
}

function drawSeat(game, number) {
  const { turn, now } = game;
  const [seat, buzzer] = [game.seats[number], byId(`seat-${number}`)];
  const state = stateOf(game, number);
  const until = { picking: turn?.until, out: seat.outUntil }[state];
  const score = scoreOf(game, seat);
  const prompt = say(isPerson(seat) ? `seat-${state}` : "seat-looking");
  const label = `${seat.name}. ${say("score", { number: score })}. ${prompt}`;
  Object.assign(buzzer.dataset, { state, score });
  if (buzzer.ariaLabel !== label) buzzer.ariaLabel = label;
  buzzer.ariaDisabled = state !== "ready";
  buzzer.querySelector(".time-left").style.inlineSize = state === "picking" ? `${(100 * (until - now)) / (until - turn.from)}%` : 0;
  setText(buzzer.querySelector(".score"), score);
  setText(buzzer.querySelector(".prompt"), prompt);
  setText(buzzer.querySelector(".seconds"), until && isPerson(seat) ? Math.ceil((until - now) / 1000) : "");
}

function stateOf(game, number) {
  const seat = game.seats[number];
  if (game.turn?.seat === number) return "picking";
  if (seat.outUntil > game.now) return "out";
  if (game.turn) return "waiting";
  if (!isPerson(seat)) return "looking";
  return isContest(game) ? "ready" : "together";
}
