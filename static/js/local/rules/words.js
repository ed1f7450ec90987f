// Says what games/core/words.py says online. `words` is that part of the page's data, already translated.

/** A template from the server, with its {blanks} filled in. */
export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** A card's spoken name, such as "two striped red ovals". */
export function cardName(words, card) {
  const name = words.cards[card.slice(0, 4)];
  return card[4] ? fill(words.frames[card[4]], { card: name }) : name;
}

/** The sentence for an `error` that `claim` returned. A malformed claim has none, since no player can make one. */
export const whyWrong = (words, mode, { code, flaw }) => (flaw ? explain(words, flaw) : words.errors[mode.key][code]);

function explain(words, { kind, feature, digits, togetherWith }) {
  const listed = (phrases) => fill(words.lists[phrases.length - 1], phrases);
  if (togetherWith.length) {
    return fill(words.noPairing, { features: listed([feature, ...togetherWith].map((each) => words.nouns[each])) });
  }
  const clauses = tally(digits).map(([digit, count]) => words.clauses[feature][digit][count - 1]);
  return fill(words.flaws[kind], { feature: words.titles[feature], spread: listed(clauses) });
}

/** Each digit with how often it occurs. The commonest comes first, and then the earliest. */
function tally(digits) {
  const counts = [...new Set(digits)].map((digit) => [digit, digits.filter((each) => each === digit).length]);
  return counts.sort((a, b) => b[1] - a[1]);
}
