// Which key does what, when several people may share the keyboard.

import { CARD_KEYS, isKey, keysFor } from "../card-keys.js";
import { isPerson, needsBuzzers, people } from "./game.js";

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

export const cardKeys = (game, flow) => (needsBuzzers(game) ? SHARED_CARD_KEYS : keysFor(flow, ownKeys(game)));

export const isPressOf = (game, key, event) => isKey(key, event, ownKeys(game));
