from collections.abc import Iterable, Iterator

from django.db import models

from games.engine import Cards, Table, deal
from games.models.fields import CardsField
from games.models.games import Game


class Board(models.Model):
    """One table in play. The game's deck and this board's moves replay to what is stored here."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="boards", db_index=False)
    number = models.PositiveSmallIntegerField(default=0, help_text="Which of the game's it is.")
    cards = CardsField(help_text="In their places.")
    previous = CardsField()
    found = CardsField(default=(), help_text="The table's found claims, end to end.")
    cards_left = models.PositiveSmallIntegerField()
    move_count = models.PositiveSmallIntegerField(default=0)
    last_move_ms = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_board_a_number")
        ]

    def __str__(self) -> str:
        return f"Board {self.number} of {self.game}"

    @property
    def table(self) -> Table:
        deck, rules = self.game.deck, self.game.rules
        size = rules.pattern.size
        found = tuple(self.found[start : start + size] for start in range(0, len(self.found), size))
        return Table(rules, deck[len(deck) - self.cards_left :], self.cards, self.previous, found)

    @table.setter
    def table(self, table: Table) -> None:
        self.cards, self.previous, self.cards_left = table.board, table.previous, len(table.deck)
        self.found = sum(table.found, ())

    @property
    def is_over(self) -> bool:
        return self.cards_left == 0 and self.table.is_over

    def replay(self, claims: Iterable[Cards]) -> Iterator[Table]:
        """The opening table, and then the table after each of this board's moves."""
        table = deal(self.game.rules, self.game.deck)
        yield table
        for cards in claims:
            table = table.claim(cards)
            yield table


class Move(models.Model):
    """A claim that scored."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()
    participant = models.ForeignKey("Participant", models.CASCADE, related_name="moves")
    cards = CardsField()
    ms = models.PositiveBigIntegerField(help_text="The game's clock when the claim arrived.")
    cards_left = models.PositiveSmallIntegerField(
        null=True, help_text="Undealt when it was made. Null in games that ended in format 1."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["board", "number"], name="moves_are_in_turn")
        ]

    def __str__(self) -> str:
        return f"Move {self.number}: {' '.join(self.cards)}"
