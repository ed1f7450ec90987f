// Normal Set, quick enough to play thousands of games. A card is its code read in base 3: 0 to 80.
// The rules in static/js/local never show 12 cards with no Set, which are what these pages count.

export const BOARD_SIZE = 12;
export const DECK = Array.from({ length: 81 }, (_, card) => card);

export const codeOf = (card) => card.toString(3).padStart(4, "0");
export const cardOf = (code) => Number.parseInt(code, 3);
export const digitsOf = (card) => Array.from(codeOf(card), Number);

/** The sum of each feature's digits. */
export const sumsOf = (cards) =>
  cards.map(digitsOf).reduce((sums, digits) => sums.map((sum, feature) => sum + digits[feature]), [0, 0, 0, 0]);

const completing = (pair) => sumsOf(pair).reduce((card, sum) => card * 3 + ((6 - sum) % 3), 0);
const THIRDS = DECK.map((first) => DECK.map((second) => completing([first, second])));

export const third = (first, second) => THIRDS[first][second];

export function setsIn(cards) {
  const sets = [];
  for (let i = 0; i < cards.length; i++) {
    for (let j = i + 1; j < cards.length; j++) {
      const last = third(cards[i], cards[j]);
      if (cards.includes(last, j + 1)) sets.push([cards[i], cards[j], last]);
    }
  }
  return sets;
}

const randomBelow = (limit) => Math.floor(Math.random() * limit);

/** This many different cards, in random order. */
export function deal(count) {
  const left = [...DECK];
  return Array.from({ length: count }, () => left.splice(randomBelow(left.length), 1)[0]);
}

/**
 * Plays these cards to the end, taking Sets at random. Returns the cards that are `left`, and `boards`:
 * every board of exactly 12 cards, with the number of Sets `taken` before it and whether it `hasSet`.
 */
export function playGame(cards) {
  const deck = [...cards];
  const boards = [];
  let board = [];
  let taken = 0;
  while (true) {
    board.push(...deck.splice(0, BOARD_SIZE - board.length));
    const sets = setsIn(board);
    if (board.length === BOARD_SIZE) boards.push({ taken, hasSet: sets.length > 0 });
    if (sets.length) {
      const set = sets[randomBelow(sets.length)];
      board = board.filter((card) => !set.includes(card));
      taken++;
    } else if (deck.length) board.push(...deck.splice(0, 3));
    else return { left: board, boards };
  }
}
