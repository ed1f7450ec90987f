// Lets the theme, the palette and the volume be changed with no network.
//
// The server draws the page in the reader's own look. A choice made here is kept on the device, and
// holds until they change that look on the site.

import { play } from "../sounds.js";
import { byId, rules } from "./page.js";
import { read, write } from "./storage.js";

const KEY = "one-device-look";
const NAMES = ["theme", "palette", "volume"];
const COLOUR = 1;

const root = document.documentElement;
const form = byId("look");
const colourWords = JSON.parse(byId("colour-words").textContent);
const served = NAMES.map((name) => root.dataset[name]).join();

function apply() {
  for (const name of NAMES) root.dataset[name] = form[name].value;
  const { letters, cards, clauses } = colourWords[form.palette.value];
  for (const [digit, letter] of letters.entries()) root.style.setProperty(`--letter-${digit}`, `"${letter}"`);
  rules.words.cards = cards;
  rules.words.clauses[COLOUR] = clauses;
}

const stored = read(KEY);
// The form's controls ignore any value that they don't offer.
if (stored?.served === served) for (const name of NAMES) form[name].value = stored[name];
apply();

form.addEventListener("input", ({ target }) => {
  apply();
  write(KEY, { served, ...Object.fromEntries(new FormData(form)) });
  if (target.name === "volume") play("mine");
});
