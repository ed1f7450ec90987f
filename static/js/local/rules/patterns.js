// The patterns that a claim can have to fit, as in games/engine/patterns.py.

import { differingFeatures, digitsOf, featuresOf, thirdCard } from "./cards.js";

/** Every way to choose `size` of these items, in their order. */
export function* combinations(items, size, from = 0, chosen = []) {
  if (chosen.length === size) {
    yield chosen;
    return;
  }
  for (let place = from; place <= items.length - size + chosen.length; place++) {
    yield* combinations(items, size, place + 1, [...chosen, items[place]]);
  }
}

const sumsToThrees = (cards, feature) => cards.reduce((sum, card) => sum + Number(card[feature]), 0) % 3 === 0;

const isEven = (cards, feature) => cards.reduce((bits, card) => bits ^ card[feature], 0) === 0;

/** A pattern that each feature fits or spoils by itself. */
const byFeature = (kind, fits) => (cards) => {
  const feature = featuresOf(cards[0]).find((each) => !fits(cards, each));
  return feature === undefined ? null : flaw(kind, cards, [feature]);
};

/** The fewest features that, between them, rule out every way to make two pairs with one third card. */
function unpairable(cards) {
  const [a, b, c, d] = cards;
  const spoilers = [
    [thirdCard(a, b), thirdCard(c, d)],
    [thirdCard(a, c), thirdCard(b, d)],
    [thirdCard(a, d), thirdCard(b, c)],
  ].map(differingFeatures);
  if (spoilers.some((spoiler) => spoiler.length === 0)) return null;
  for (let size = 1; ; size++) {
    for (const group of combinations(featuresOf(a), size)) {
      if (spoilers.every((spoiler) => group.some((feature) => spoiler.includes(feature)))) {
        return flaw("unpairable", cards, group);
      }
    }
  }
}

const flaw = (kind, cards, [feature, ...togetherWith]) => ({
  kind,
  feature,
  digits: digitsOf(cards, feature),
  togetherWith,
});

const FLAW_FINDERS = {
  Set: byFeature("uneven", sumsToThrees),
  UltraSet: unpairable,
  GhostSet: byFeature("thirds_uneven", sumsToThrees),
  "4Set": byFeature("uneven", isEven),
};

/** Why `mode.size` different cards don't fit the mode's pattern, or null if they do. */
export const diagnose = (mode, cards) => FLAW_FINDERS[mode.pattern](cards);
