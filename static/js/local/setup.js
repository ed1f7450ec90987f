// The form that sets a game up: { mode, count, together, seats }. It remembers all four seats.

import { isPerson } from "./game.js";
import { ruleOf } from "./news.js";
import { byId, rules, say } from "./page.js";

const form = byId("setup-form");
const panels = [...form.querySelectorAll("[data-seat]")];
const field = (name, number) => form.elements[`${name}-${number}`];

export function readSetup() {
  const seats = panels.map((_, number) => ({
    name: field("name", number).value.trim(),
    hue: field("hue", number).value,
    level: Number(field("level", number).value),
    hints: field("hints", number).checked,
    moreTime: field("more-time", number).checked,
  }));
  return { mode: form.mode.value, count: Number(form.count.value), together: form.together.value === "yes", seats };
}

export function drawSetup({ mode, count, together, seats }) {
  form.mode.value = mode;
  form.count.value = count;
  form.together.value = together ? "yes" : "no";
  for (const [number, seat] of seats.entries()) {
    for (const name of ["name", "hue", "level"]) field(name, number).value = seat[name];
    field("hints", number).checked = seat.hints;
    field("more-time", number).checked = seat.moreTime;
  }
  showWhatApplies();
}

/** The seats in play, each with a name of its own, since the tally goes by name. */
export function playersOf({ count, seats }) {
  const players = [];
  for (const [index, seat] of seats.slice(0, count).entries()) {
    const wanted = isPerson(seat)
      ? seat.name || say("player", { number: index + 1 })
      : say("computer", { level: rules.computers.levels[seat.level].name });
    let name = wanted;
    for (let copy = 2; players.some((other) => other.name === name); copy++) name = `${wanted} ${copy}`;
    players.push({ ...seat, name, hints: seat.hints && isPerson(seat) });
  }
  return players;
}

/** As in a room, computers don't play Memory. */
export const canStart = (setup) => !rules.modes[setup.mode].faceDown || playersOf(setup).every(isPerson);

function showWhatApplies() {
  const setup = readSetup();
  const { mode, count, together, seats } = setup;
  for (const [number, panel] of panels.entries()) {
    panel.hidden = number >= count;
    panel.dataset.hue = seats[number].hue;
    panel.toggleAttribute("data-computer", !isPerson(seats[number]));
    field("more-time", number).parentNode.hidden = count === 1 || together;
  }
  byId("sides").hidden = count === 1;
  byId("about-buzzers").hidden = count === 1 || together;
  byId("about-together").hidden = count === 1 || !together;
  byId("chosen-mode").textContent = rules.modes[mode].name;
  byId(`rule-${mode}`).textContent = ruleOf(rules.modes[mode]);
  byId("no-computers").hidden = canStart(setup);
}

/** Whoever had the colour that a player has just taken gets the one that was given up. */
function swapColours({ target }) {
  const panel = target.closest("[data-seat]");
  if (!target.name.startsWith("hue-")) return;
  const other = panels.findIndex((each) => each !== panel && each.dataset.hue === target.value);
  if (other >= 0) field("hue", other).value = panel.dataset.hue;
}

form.addEventListener("input", swapColours);
form.addEventListener("input", showWhatApplies);
