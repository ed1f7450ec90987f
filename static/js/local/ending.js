// Draws a finished game, and the device's records.

import { isContest, winners } from "./game.js";
import { byId, clock, copyOf, rules, say } from "./page.js";
import { bestTime, isTimed } from "./records.js";

const time = (ms) => clock(ms, { tenths: true });

export function drawEnding(game, records) {
  const best = bestTime(records, game);
  const leaders = isContest(game) ? winners(game) : [];
  byId("ending").dataset.hue = leaders.length === 1 ? leaders[0].hue : "amber";
  byId("verdict").textContent = verdict(game, leaders, isTimed(game) && best === game.now);
  byId("ending-mode").textContent = rules.modes[game.mode].name;
  byId("places").hidden = !isContest(game);
  byId("totals").hidden = isContest(game);
  byId("total-time").textContent = time(game.now);
  byId("total-found").textContent = game.found;
  byId("total-best").textContent = best === undefined ? "–" : time(best);

  const ranked = isContest(game) ? [...game.seats].sort((a, b) => b.score - a.score) : [];
  const places = ranked.map((seat) => {
    const wins = records.wins.find(({ name }) => name === seat.name)?.count ?? 0;
    const place = copyOf("place", { bdi: seat.name, b: seat.score, small: say("wins", { number: wins }) });
    place.dataset.hue = seat.hue;
    place.toggleAttribute("data-won", leaders.includes(seat));
    place.style.setProperty("--share", seat.score / Math.max(ranked[0].score, 1));
    return place;
  });
  byId("places").replaceChildren(...places);
}

function verdict(game, leaders, isBest) {
  if (leaders.length) return leaders.length > 1 ? say("tie") : say("winner", { name: leaders[0].name });
  if (isBest) return say("best-time");
  return say(game.together ? "done-together" : "done");
}

export function drawRecords({ wins, times }) {
  const row = (label, value) => copyOf("record", { bdi: label, dd: value });
  const label = ({ mode, together }) => rules.modes[mode].name + (together ? ` · ${say("seat-together")}` : "");
  const tally = [...wins].sort((a, b) => b.count - a.count);
  byId("wins").replaceChildren(...tally.map(({ name, count }) => row(name, count)));
  byId("times").replaceChildren(...times.map((best) => row(label(best), time(best.ms))));
}
