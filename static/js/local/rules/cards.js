// A card is its code: a string with one digit for each feature, as in games/engine/cards.py.

/** Every card of a mode, in order. `mode.values` is how many values each feature takes. */
export const deckOf = (mode) =>
  mode.values.reduce(
    (codes, count) => codes.flatMap((code) => Array.from({ length: count }, (_, digit) => code + digit)),
    [""],
  );

/** A copy in random order. `shuffled(deckOf(mode))` is the deck for a new game. */
export function shuffled(items, random = Math.random) {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(random() * left.length), 1)[0]);
}

/** The positions in a card's code. */
export const featuresOf = (card) => Array.from(card, (_, feature) => feature);

/** One feature of each card. */
export const digitsOf = (cards, feature) => cards.map((card) => card[feature]);

/** The features that these cards don't all share. */
export const differingFeatures = (cards) =>
  featuresOf(cards[0]).filter((feature) => cards.some((card) => card[feature] !== cards[0][feature]));
