// What test_rules.py asks of the rules. Each function gets the page's data first.

import { deckOf } from "/static/js/local/rules/cards.js";
import { plan } from "/static/js/local/rules/computers.js";
import { cardFace } from "/static/js/local/rules/faces.js";
import { sha256 } from "/static/js/local/rules/sha256.js";
import { claim, deal, hint, isOver, isSound, validClaims } from "/static/js/local/rules/table.js";
import { cardName, whyWrong } from "/static/js/local/rules/words.js";

/** For each game, one entry for the deal and one for each pick. */
export function replay({ modes, words }, key, games, asked) {
  const mode = modes[key];
  const position = {
    table: (table) => [table.board, table.previous, table.found, table.deck.length, isOver(mode, table)],
    help: (table) => [validClaims(mode, table).sort(), hint(mode, table) ?? null, isSound(mode, table)],
    words: () => null,
  }[asked];
  return games.map(([deck, picks]) => {
    let table = deal(mode, deck);
    const opening = position(table);
    const entries = picks.map((cards) => {
      const verdict = claim(mode, table, cards);
      if (verdict.error) return (asked === "words" && whyWrong(words, mode, verdict.error)) || verdict.error.code;
      table = verdict.table;
      return position(table);
    });
    return [opening, ...entries];
  });
}

export const decks = ({ modes }) => Object.values(modes).map(deckOf);

export const names = ({ words }, cards) => cards.map((card) => cardName(words, card));

export const faces = (data, cards) => cards.map((card) => cardFace(data.faces, card));

export const digests = (_, texts) => texts.map(sha256);

export const dealt = ({ modes }, key, deck) => deal(modes[key], deck);

export const soundness = ({ modes }, key, tables) => tables.map((table) => isSound(modes[key], table));

/** Each level’s plan for the opening table, with chance fixed at one number. */
export const plans = ({ modes, computers }, key, deck, chance) =>
  Object.keys(computers.levels).map((level) => plan(modes[key], deal(modes[key], deck), computers, level, () => chance));
