// Which key picks which card. Keys are named as on QWERTY, and go by position.

// The same as in a room.
export const CARD_KEYS = {
  upright: { previous: "7890", board: "123qweasdzxcrtyfghvbnuiojklm,." },
  sideways: { previous: "1234", board: "qazwsxedcrfvtgbyhnujmik,ol." },
};

/** The keys of the places on the board, and in a chain's previous claim. `own` are someone's choice. */
export function keysFor(flow, own) {
  if (!own) return CARD_KEYS[flow];
  const spare = [..."1234567890qazwsxedcrfvtgbyhnujmikolp"].filter((key) => !own.includes(key));
  return { previous: spare.splice(0, 4), board: [...own, ...spare] };
}

/** Whether this event is a press of that key. Keys that someone has chosen go by what they type. */
export function isKey(key, event, own) {
  if (own) return key === event.key.toLowerCase();
  const punctuation = { ",": "Comma", ".": "Period" }[key];
  return event.code === (punctuation ?? (key <= "9" ? `Digit${key}` : `Key${key.toUpperCase()}`));
}
