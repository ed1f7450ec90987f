"""Dealing ahead: on a board of one's own, the page needn't wait to learn what a claim deals."""

import json
from base64 import b64encode
from dataclasses import dataclass, field

from games.engine import Table
from games.rendering.cards import buttons


@dataclass(frozen=True)
class NextDeals:
    """It holds the deck, and gives away only the cards that one more claim would turn up."""

    _table: Table = field(repr=False)

    @classmethod
    def on(cls, table: Table) -> "NextDeals | None":
        twist = table.mode.twist
        return None if twist.face_down or twist.find_all else cls(table)

    def encoded(self) -> str:
        """For static/js/room/dealing.js. Base64 only keeps it from being read at a glance."""
        table = self._table
        after = {" ".join(sorted(cards)): table.claim(cards) for cards in table.valid_claims()}
        dealt = {card for each in after.values() for card in each.board} - set(table.board)
        deals = {
            "tables": {key: [each.board, each.previous] for key, each in after.items()},
            "cards": {card: buttons((card,), "board") for card in sorted(dealt)},
        }
        return b64encode(json.dumps(deals, separators=(",", ":")).encode()).decode()
