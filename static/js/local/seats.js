// Draws each player's buzzer, at their own edge of the screen.

import { isContest, isPerson, people, scoreOf } from "./game.js";
import { byId, copyOf, say, setText } from "./page.js";

export const BUZZER_KEYS = ["a", "l", "c", "n"];
const LONG_NAME = 14;

const isLaptop = matchMedia("(hover: hover) and (pointer: fine)");
const isNarrow = matchMedia("(width < 36rem)");
const isLow = matchMedia("(height < 30rem)");

/** People sit side by side at a laptop, and so does one person with computers. A phone has room at its ends only. */
function edgesFor(game) {
  if (isLaptop.matches || people(game).length < 2) return ["bottom", "bottom", "bottom", "bottom"];
  if (isLow.matches) return ["left", "right", "left", "right"];
  return isNarrow.matches ? ["bottom", "top", "bottom", "top"] : ["bottom", "top", "left", "right"];
}

let drawn;

export function drawSeats(game) {
  const seats = game.seats.length > 1 ? game.seats : [];
  const edges = edgesFor(game);
  const plan = JSON.stringify([edges, seats.map(({ name, hue }) => [name, hue])]);
  if (plan !== drawn) {
    drawn = plan;
    for (const edge of document.querySelectorAll("[data-edge]")) edge.replaceChildren();
    for (const [number, seat] of seats.entries()) {
      const buzzer = copyOf("buzzer", { bdi: seat.name, kbd: BUZZER_KEYS[number].toUpperCase() });
      buzzer.id = `seat-${number}`;
      buzzer.toggleAttribute("data-long-name", seat.name.length > LONG_NAME);
      Object.assign(buzzer.dataset, { buzzer: number, hue: seat.hue });
      document.querySelector(`[data-edge=${edges[number]}]`).append(buzzer);
    }
  }
  for (const number of seats.keys()) drawSeat(game, number);
  const felt = byId("felt");
  const hue = game.seats[game.turn?.seat]?.hue ?? "";
  if (felt.dataset.hue !== hue) felt.dataset.hue = hue;
}

function drawSeat(game, number) {
  const { turn, now } = game;
  const [seat, buzzer] = [game.seats[number], byId(`seat-${number}`)];
  const state = stateOf(game, number);
  const until = { picking: turn?.until, out: seat.outUntil }[state];
  Object.assign(buzzer.dataset, { state, score: scoreOf(game, seat) });
  buzzer.ariaDisabled = state !== "ready";
  buzzer.querySelector(".time-left").style.inlineSize = state === "picking" ? `${(100 * (until - now)) / (until - turn.from)}%` : 0;
  setText(buzzer.querySelector(".score"), scoreOf(game, seat));
  setText(buzzer.querySelector(".prompt"), say(isPerson(seat) ? `seat-${state}` : "seat-looking"));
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
