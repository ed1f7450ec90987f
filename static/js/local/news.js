// Tells what has just happened: in a line under the board, aloud to a screen reader, and with a sound.

import { play } from "../sounds.js";
import { hintedCards, isPerson, needsBuzzers, scoreOf } from "./game.js";
import { byId, rules, say } from "./page.js";
import { cardName, whyWrong } from "./rules/words.js";

const named = (cards) => cards.map((card) => cardName(rules.words, card)).join(", ");

export const ruleOf = (mode) => (mode.faceDown ? say("memory-rule") : mode.rule);

/** Each kind of news, as the line to show, what else to say aloud, and the sound. */
function describe(mode, game, { kind, seat: number, cards, error, moved }) {
  const seat = game.seats[number];
  const name = seat?.name;
  const hint = () => say("hinted-cards", { cards: named(hintedCards(mode, game)) });
  switch (kind) {
    case "started":
    case "resumed":
      return {
        line: `${ruleOf(mode)} ${needsBuzzers(game) ? say("buzz-first") : ""}`,
        aloud: kind === "started" ? say("started", { count: game.table.board.length }) : "",
        sound: "start",
      };
    case "buzzed":
      // The buzzer shows this, so the reason for a wrong pick stays on the screen.
      return { aloud: `${say("buzzed", { name })} ${seat.hints ? hint() : ""}`, sound: "start" };
    case "buzz-first":
      return { line: say("buzz-first") };
    case "hinted":
      return { aloud: hint() };
    case "turned":
      return { aloud: named(cards) };
    case "too-slow":
      return { line: say("too-slow", { name }), sound: "miss" };
    case "wrong":
      return { line: whyWrong(rules.words, mode, error), aloud: mode.faceDown ? named(cards) : "", sound: "miss" };
    case "found":
      return {
        line: seat ? say("scored", { name }) : say("found"),
        aloud: [
          `${named(cards)}.`,
          ...moved.map(([from, to]) => say("card-moved", { from: from + 1, to: to + 1 })),
          say("score", { number: scoreOf(game, seat) }),
        ].join(" "),
        sound: !seat || isPerson(seat) ? "mine" : "theirs",
      };
  }
}

export function tell(mode, game) {
  const { kind, seat } = game.news;
  const { line, aloud = "", sound } = describe(mode, game, game.news);
  if (line) {
    byId("news").textContent = line;
    byId("news").dataset.kind = kind;
  }
  // The line is upside down for some, so a buzzer tells its own player what was wrong.
  byId(`seat-${seat}`)?.querySelector(".why").replaceChildren(kind === "wrong" ? line : "");
  // A new node is read out even if its words are the same as the last one's.
  byId("announcer").replaceChildren(Object.assign(document.createElement("p"), { textContent: `${line ?? ""} ${aloud}` }));
  if (sound) setTimeout(play, 0, sound);
}
