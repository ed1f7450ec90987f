// Three cards grow into a plane of nine. Each Set that is found is drawn as a line.

import { deal, setsIn, third } from "./dealing.js";
import { byId, cardButton, nameOf, picture, tell } from "./page.js";

let square;
let buttons;
let unfound;
let picked;

function start() {
  const [corner, across, down] = deal(3);
  if (third(corner, across) === down) return start();
  // The top row and the left column fix the rest. This is across + down − corner, modulo 3.
  const middle = third(third(across, down), corner);
  const row = (first, second) => [first, second, third(first, second)];
  square = [...row(corner, across), ...row(down, middle), ...row(third(corner, down), third(across, middle))];
  unfound = setsIn(square);
  buttons = new Map();
  byId("cards").replaceChildren(...square.map(() => picture()));
  byId("lines").replaceChildren();
  for (const card of [corner, across, down]) lay(card);
  select([]);
  tell("pick");
}

function lay(card) {
  if (buttons.has(card)) return;
  buttons.set(card, cardButton(card, pick));
  byId("cards").children[square.indexOf(card)].replaceWith(buttons.get(card));
}

function select(cards, found = []) {
  picked = cards;
  for (const [card, button] of buttons) {
    button.setAttribute("aria-pressed", picked.includes(card));
    button.toggleAttribute("data-found", found.includes(card));
  }
}

function pick(card) {
  if (picked.length && picked[0] !== card) complete(picked[0], card);
  else select(picked.length ? [] : [card]);
}

function complete(first, second) {
  const card = third(first, second);
  lay(card);
  select([], [first, second, card]);
  const set = unfound.find((each) => each.includes(first) && each.includes(second));
  if (!set) return tell(unfound.length ? "old" : "all");
  unfound = unfound.filter((each) => each !== set);
  byId("lines").append(drawLine(set));
  tell(unfound.length ? "new" : "all", { card: nameOf(card), sets: byId("lines").children.length });
}

/** Half a step each way from every point makes a line that wraps round the edges. */
function drawLine(set) {
  const points = set.map((card) => square.indexOf(card)).map((place) => [place % 3, Math.floor(place / 3)]);
  const [dx, dy] = [0, 1].map((axis) => ((points[1][axis] - points[0][axis] + 4) % 3) - 1);
  const drawing = byId("line").content.firstElementChild.cloneNode(true);
  const trace = (part, path) => drawing.querySelector(part).setAttribute("d", points.map(path).join(""));
  trace(".stroke", ([x, y]) => `M${x - dx / 2} ${y - dy / 2}l${dx} ${dy}`);
  trace(".chosen", ([x, y]) => `M${x} ${y}h0`);
  drawing.setAttribute("aria-label", set.map(nameOf).join(", "));
  return drawing;
}

byId("show").addEventListener("click", () => {
  const pair = unfound.map((set) => set.filter((card) => buttons.has(card))).find((laid) => laid.length > 1);
  if (pair) complete(...pair);
});
byId("again").addEventListener("click", start);
start();
