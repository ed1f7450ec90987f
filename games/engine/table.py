"""A game's position, and how claims and dealing lead from one position to the next."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from games.engine.cards import FEATURES, NUMBER_WORDS, Card, Cards, Features
from games.engine.errors import AlreadyFound, BrokenChain, MalformedClaim, Miss, NotOnBoard
from games.engine.modes import Mode


@dataclass(frozen=True)
class Table:
    """The board in its places, the cards yet to be dealt, and a chain's previous claim."""

    mode: Mode
    deck: Cards
    board: Cards = ()
    previous: Cards = ()
    found: tuple[Cards, ...] = ()
    """Where claimed cards stay, the claims that have scored on this board."""

    @property
    def is_over(self) -> bool:
        return not self.deck and not any(self._claims())

    def valid_claims(self) -> list[Cards]:
        """Every claim that scores now, each once."""
        return list(self._claims())

    def claim(self, cards: Iterable[Card], features: Features = FEATURES) -> "Table":
        """The table after these cards are taken. Raises IllegalClaim if they don't score.

        `features` has the words for the reason.
        """
        picked = self.pick(cards)
        if reason := self.mode.pattern.flaw(picked, features):
            raise Miss(reason, flaw=self.mode.pattern.diagnose(picked))
        twist = self.mode.twist
        if twist.find_all:
            table = replace(self, found=(*self.found, picked))
            return table if any(table._claims()) else Table(self.mode, self.deck)._refill()
        table = (replace(self, previous=picked) if twist.chain else self)._refill(taken=picked)
        return replace(table, board=_shuffled(table.board)) if twist.shuffle else table

    def pick(self, cards: Iterable[Card]) -> Cards:
        """These cards in table order, if they may be claimed together, pattern aside."""
        claimed = self._parse(cards)
        in_play = self.previous + self.board
        if not all(card in in_play for card in claimed):
            raise NotOnBoard("One of those cards isn’t on the board.")
        if not self._keeps_chain(claimed):
            count = self.mode.twist.chain
            raise BrokenChain(
                f"Use exactly {NUMBER_WORDS[count]} {'card' if count == 1 else 'cards'} "
                f"from the previous {self.mode.pattern.name}."
            )
        picked = tuple(card for card in in_play if card in claimed)
        if picked in self.found:
            raise AlreadyFound(f"That {self.mode.pattern.name} has been found already.")
        return picked

    def _parse(self, cards: object) -> Cards:
        size = self.mode.pattern.size
        if not isinstance(cards, Iterable) or isinstance(cards, str | dict):
            raise MalformedClaim(f"A claim is a list of {NUMBER_WORDS[size]} card codes.")
        claimed = tuple(cards)
        if len(claimed) != size:
            raise MalformedClaim(f"A claim takes {NUMBER_WORDS[size]} cards, not {len(claimed)}.")
        if not all(isinstance(card, str) for card in claimed):
            raise MalformedClaim(f"Card codes are strings, such as “{self.mode.deck[0]}”.")
        if not all(card in self.mode.deck for card in claimed):
            raise MalformedClaim(f"One of those isn’t a card in {self.mode.name}.")
        if len(set(claimed)) != size:
            raise MalformedClaim("A claim can’t use the same card twice.")
        return claimed

    def _claims(self) -> Iterator[Cards]:
        fitting = self.mode.pattern.find(self.previous + self.board)
        found = set(map(frozenset, self.found))
        return (c for c in fitting if self._keeps_chain(c) and frozenset(c) not in found)

    def _keeps_chain(self, cards: Cards) -> bool:
        if not self.previous:
            return True
        return sum(card in self.previous for card in cards) == self.mode.twist.chain

    def _refill(self, taken: Collection[Card] = ()) -> "Table":
        kept = tuple(card for card in self.board if card not in taken)
        count = max(self.mode.board_size - len(kept), 0)
        while count < len(self.deck):
            if any(replace(self, board=kept + self.deck[:count])._claims()):
                break
            count += 3 - (len(kept) + count) % 3
        board = _lay_out(self.board, taken, dealt=self.deck[:count])
        return replace(self, board=board, deck=self.deck[count:])


def deal(mode: Mode, deck: Iterable[Card]) -> Table:
    """The opening table. `deck` is any part of the mode's deck, in dealing order."""
    cards = tuple(deck)
    if len(set(cards).intersection(mode.deck)) != len(cards):
        raise ValueError(f"A deck for {mode.name} holds only its cards, each at most once.")
    return Table(mode, cards)._refill()


@lru_cache(maxsize=256)
def most_claims(mode: Mode, deck: Cards) -> int:
    """No game with this deck has more claims than this."""
    size, chain = mode.pattern.size, mode.twist.chain
    if not mode.twist.find_all:
        return (len(deck) - chain) // (size - chain)
    # Every claim must be found, so every game with this deck has the same number.
    count, table = 0, deal(mode, deck)
    while claims := table.valid_claims():
        count, table = count + len(claims), deal(mode, table.deck)
    return count


def _lay_out(board: Cards, taken: Collection[Card], dealt: Cards) -> Cards:
    """The next board, on which no card has moved unless its place is gone."""
    size = sum(card not in taken for card in board) + len(dealt)
    stranded = (card for card in board[size:] if card not in taken)
    incoming = iter((*dealt, *stranded))
    places = [next(incoming) if card in taken else card for card in board[:size]]
    return (*places, *incoming)


def _shuffled(board: Cards) -> Cards:
    """An order that follows from the board alone, so that every replay on any Python agrees."""
    return tuple(
        sorted(board, key=lambda card: sha256(f"{''.join(board)} {card}".encode()).digest())
    )


class Step(NamedTuple):
    """A move, and how many cards were undealt when it was made."""

    cards: Cards
    cards_left: int


def table_before(mode: Mode, deck: Cards, steps: Sequence[Step]) -> Table:
    """The table on which the last of these moves was made, with its cards in dealing order."""
    *earlier, last = steps
    dealt = len(deck) - last.cards_left
    if mode.twist.find_all:
        # Each board is dealt whole, so the moves made on it have one count of cards left.
        before = [step.cards_left for step in earlier if step.cards_left > last.cards_left]
        first = len(deck) - min(before, default=len(deck))
        found = tuple(step.cards for step in earlier[len(before) :])
        return Table(mode, deck[dealt:], deck[first:dealt], found=found)
    taken = {card for step in earlier for card in step.cards}
    board = tuple(card for card in deck[:dealt] if card not in taken)
    previous = earlier[-1].cards if earlier and mode.twist.chain else ()
    return Table(mode, deck[dealt:], board, previous)
