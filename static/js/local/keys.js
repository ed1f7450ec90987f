// Which key does what. Keys are named as on QWERTY, and go by position.

import { isPerson, needsBuzzers, people } from "./game.js";

// The same as in a room.
const CARD_KEYS = {
  upright: { previous: "7890", board: "123qweasdzxcrtyfghvbnuiojklm,." },
  sideways: { previous: "1234", board: "qazwsxedcrfvtgbyhnujmik,ol." },
};
// For each number of people, spread from left to right as their buzzers are.
const BUZZER_KEYS = { 2: "10", 3: "150", 4: "1470" };
// None is a buzzer's, or a buzz that came second would pick a card.
const SHARED_CARD_KEYS = { ...CARD_KEYS.sideways, previous: "2389" };

/** Card keys that someone has chosen are no use to the others round the keyboard. */
const ownKeys = (game) => (needsBuzzers(game) ? "" : document.documentElement.dataset.cardKeys);

export function buzzerKey(game, seat) {
  if (!needsBuzzers(game) || !isPerson(seat)) return "";
  return BUZZER_KEYS[people(game).length][people(game).indexOf(seat)];
}

/** The keys of the places on the board, and in a chain's previous claim. */
export function cardKeys(game, flow) {
  const own = ownKeys(game);
  if (!own) return needsBuzzers(game) ? SHARED_CARD_KEYS : CARD_KEYS[flow];
  const spare = [..."1234567890qazwsxedcrfvtgbyhnujmikolp"].filter((key) => !own.includes(key));
  return { previous: spare.splice(0, 4), board: [...own, ...spare] };
}

/** Whether this event is a press of that key. Keys that someone has chosen go by what they type. */
export function isPressOf(game, key, event) {
  if (ownKeys(game)) return key === event.key.toLowerCase();
  const punctuation = { ",": "Comma", ".": "Period" }[key];
  return event.code === (punctuation ?? (key <= "9" ? `Digit${key}` : `Key${key.toUpperCase()}`));
}
