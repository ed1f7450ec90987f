// How a computer looks at a board, as in games/engine/computers.py.

import { differingFeatures, shuffled } from "./cards.js";
import { validClaims } from "./table.js";

/**
 * What a computer will claim and how long it takes: `{ cards, seconds }`, or undefined if no claim is left.
 * `computers` is that part of the page's data, and `level` a key of its `levels`.
 * Keep a plan until its cards no longer score.
 */
export function plan(mode, table, computers, level, random = Math.random) {
  const { levels, fixedShare, calibration, mostSearches } = computers;
  // A gamma distribution of shape 2 and mean 1.
  const luck = () => -Math.log((1 - random()) * (1 - random())) / 2;
  const searches = shuffled(validClaims(mode, table), random).slice(0, mostSearches);
  const plans = searches.map((cards) => {
    const effort = difficulty(cards) * luck();
    return { cards, seconds: levels[level].seconds * (fixedShare + (1 - fixedShare) * calibration * effort) };
  });
  return plans.sort((a, b) => a.seconds - b.seconds)[0];
}

/** About 1 for a typical Set. It grows with the features that differ, and with the cards. */
const difficulty = (cards) => (0.3 + 0.26 * differingFeatures(cards).length) * (cards.length / 3) ** 2.5;
