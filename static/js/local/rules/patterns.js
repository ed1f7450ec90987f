// The patterns that a claim can have to fit, as in games/engine/patterns.py.

import { digitsOf, featuresOf } from "./cards.js";

const sumsToThrees = (cards, feature) => cards.reduce((sum, card) => sum + Number(card[feature]), 0) % 3 === 0;

const cancelsOut = (cards, feature) => cards.reduce((bits, card) => bits ^ card[feature], 0) === 0;

/** A test of one feature: whether the first card and this partner need the same third as the other two. */
const pairedWith = (partner) => (cards, feature) =>
  cards.reduce((sum, card, place) => sum + card[feature] * (place === 0 || place === partner ? 1 : 2), 0) % 3 === 0;

// Cards fit a pattern if, in one of its `ways`, every feature passes.
const PATTERNS = {
  Set: { flaw: "uneven", ways: [sumsToThrees] },
  UltraSet: { flaw: "unpairable", ways: [1, 2, 3].map(pairedWith) },
  GhostSet: { flaw: "thirds_uneven", ways: [sumsToThrees] },
  "4Set": { flaw: "uneven", ways: [cancelsOut] },
};

/** Whether `mode.size` different cards fit the mode's pattern. */
export const fits = (mode, cards) =>
  PATTERNS[mode.pattern].ways.some((passes) => mode.values.every((_, feature) => passes(cards, feature)));

/** Why they don't fit: the fewest features that, between them, rule out every way. Null if they do. */
export function diagnose(mode, cards) {
  const { flaw: kind, ways } = PATTERNS[mode.pattern];
  for (let size = 1; size <= ways.length; size++) {
    for (const group of combinations(featuresOf(cards[0]), size)) {
      if (ways.every((passes) => group.some((feature) => !passes(cards, feature)))) {
        const [feature, ...togetherWith] = group;
        return { kind, feature, digits: digitsOf(cards, feature), togetherWith };
      }
    }
  }
  return null;
}

/** Every way to choose `size` of these items, in their order. */
export function* combinations(items, size) {
  const places = Array.from({ length: size }, (_, n) => n);
  while (places[size - 1] < items.length) {
    yield places.map((place) => items[place]);
    // The last place that has room moves on, and those after it line up behind it.
    let moving = size - 1;
    while (moving > 0 && places[moving] === items.length - size + moving) moving--;
    places[moving]++;
    for (let n = moving + 1; n < size; n++) places[n] = places[n - 1] + 1;
  }
}
