// Keys go by position, so every layout works. Each keydown acts alone, so a fast roll loses none.

import { prefers, toggle as togglePreference } from "../preferences.js";
import { byId, cards, on, state } from "./page.js";
import { clear, toggle } from "./selection.js";

// As they are on QWERTY.
const KEYS = {
  upright: { previous: "7890", board: "123qweasdzxcrtyfghvbnuiojklm,." },
  sideways: { previous: "1234", board: "qazwsxedcrfvtgbyhnujmik,ol." },
};
const COMMANDS = {
  Escape: clear,
  Backspace: () => press("restart") || (state().solo !== undefined && press("start")),
  Semicolon: () => togglePreference("rotated"),
  Quote: () => togglePreference("flipped"),
};

const codeOf = (key) => ({ ",": "Comma", ".": "Period" })[key] ?? (key <= "9" ? `Digit${key}` : `Key${key.toUpperCase()}`);

// Keys that I have chosen myself go by what they type. Cards beyond them get those that are left.
const ownKeys = () => document.documentElement.dataset.cardKeys;

function keyOf(card) {
  let keys = KEYS[byId("table").dataset.flow];
  if (ownKeys()) {
    const spare = [..."1234567890qazwsxedcrfvtgbyhnujmikolp"].filter((key) => !ownKeys().includes(key));
    keys = { previous: spare.splice(0, 4), board: [...ownKeys(), ...spare] };
  }
  return keys?.[card.parentNode.id][[...card.parentNode.children].indexOf(card)];
}

const isKey = (key, event) => key && (ownKeys() ? key === event.key.toLowerCase() : codeOf(key) === event.code);

/** Whether the button was on show. */
function press(id) {
  const isShown = Boolean(byId(id)?.offsetParent);
  if (isShown) byId(id).click();
  return isShown;
}

// Safari ends a composition before it sends the last key, which then has only this code to tell by.
const isForInputMethod = (event) => event.isComposing || event.keyCode === 229;

function commandFor(event) {
  if (isForInputMethod(event) || event.target.closest("dialog[open]")) return null;
  // Escape leads from the chat back to the board.
  if (event.target.closest(".chat input")) return event.key === "Escape" ? focusTable : null;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return () => press("start");
  if (event.target.closest("input, textarea, select")) return null;
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (event.key === "?") return () => byId("keys-dialog").showModal();
  const card = cards().find((card) => isKey(keyOf(card), event));
  return card ? () => toggle(card) : COMMANDS[event.code];
}

document.addEventListener("keydown", (event) => {
  const command = commandFor(event);
  if (!command) return;
  if (event.key !== "Escape") event.preventDefault();
  if (!event.repeat) command();
});

/** From here Tab reaches the cards, and Enter or Space presses none of them. */
function focusTable() {
  document.activeElement.blur(); // Between games there is no table to take it.
  byId("felt").focus({ preventScroll: true });
}

byId("felt").tabIndex = -1;
on("status_changed", ({ status }) => {
  if (status === "playing" && !document.activeElement.closest(".chat input, dialog")) focusTable();
});

// Where the browser will say what is printed on each key, the labels show that.
let printed;

function label() {
  if (!prefers("key-labels")) return;
  for (const card of cards()) {
    const key = keyOf(card);
    card.dataset.key = key ? (!ownKeys() && printed?.get(codeOf(key))) || key : "";
  }
}

navigator.keyboard?.getLayoutMap?.().then((map) => {
  printed = map;
  label();
}, label);
label();
byId("table").addEventListener("laidout", label);

byId("own-keys").addEventListener("htmx:beforeSwap", () => {
  document.documentElement.dataset.cardKeys = byId("card-keys").value.toLowerCase().replace(/\s/g, "");
  if (ownKeys() && !prefers("key-labels")) togglePreference("key_labels");
  label();
});
