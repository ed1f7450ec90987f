// Keys go by position, so every layout works. Each keydown acts alone, so a fast roll loses none.

import { prefers, toggle as togglePreference } from "../preferences.js";
import { byId, cards, on } from "./page.js";
import { clear, toggle } from "./selection.js";

// As they are on QWERTY.
const KEYS = {
  upright: { previous: "7890", board: "123qweasdzxcrtyfghvbnuiojklm,." },
  sideways: { previous: "1234", board: "qazwsxedcrfvtgbyhnujmik,ol." },
};
const COMMANDS = {
  Escape: clear,
  Semicolon: () => togglePreference("rotated"),
  Quote: () => togglePreference("flipped"),
};

const codeOf = (key) => ({ ",": "Comma", ".": "Period" })[key] ?? (key <= "9" ? `Digit${key}` : `Key${key.toUpperCase()}`);
const keyOf = (card) => KEYS[byId("table").dataset.flow]?.[card.parentNode.id][[...card.parentNode.children].indexOf(card)];

// Safari ends a composition before it sends the last key, which then has only this code to tell by.
const isForInputMethod = (event) => event.isComposing || event.keyCode === 229;

function commandFor(event) {
  if (isForInputMethod(event) || event.target.closest("dialog[open]")) return null;
  // Escape leads from the chat back to the board.
  if (event.target.closest(".chat input")) return event.key === "Escape" ? focusTable : null;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    return () => byId("start").offsetParent && byId("start").click();
  }
  if (event.target.closest("input, textarea, select")) return null;
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (event.key === "?") return () => byId("keys-dialog").showModal();
  const card = cards().find((card) => keyOf(card) && codeOf(keyOf(card)) === event.code);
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
    card.dataset.key = key ? (printed?.get(codeOf(key)) ?? key) : "";
  }
}

navigator.keyboard?.getLayoutMap?.().then((map) => {
  printed = map;
  label();
}, label);
label();
byId("table").addEventListener("laidout", label);
