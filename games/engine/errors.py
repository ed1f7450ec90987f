"""Why a claim doesn't score. Each message is a sentence for the player who made it."""

from games.engine.flaws import Flaw


class IllegalClaim(ValueError):
    """The claim doesn't score. `code` names the kind of reason, for programs."""

    code = "illegal_claim"


class MalformedClaim(IllegalClaim):
    """It isn't the right number of different cards of this deck."""

    code = "malformed_claim"


class NotOnBoard(IllegalClaim):
    """A card has been taken, or has yet to be dealt."""

    code = "not_on_board"


class BrokenChain(IllegalClaim):
    """It takes too few or too many cards from the previous claim."""

    code = "broken_chain"


class AlreadyFound(IllegalClaim):
    """Where claimed cards stay, each claim scores only once."""

    code = "already_found"


class Miss(IllegalClaim):
    """The cards are there for the taking, but don't fit the pattern."""

    code = "not_a_set"

    def __init__(self, *args: object, flaw: Flaw | None = None) -> None:
        super().__init__(*args)
        self.flaw = flaw
