"""How a race against a recording differs from an ordinary solo game."""

from django.utils.translation import pgettext_lazy

from games.models.origins import OriginPolicy

RECORDING = OriginPolicy(
    counts_in_statistics=False,
    # A recording is chosen for one person at one moment, so a replay has only its deck.
    is_known_deck=False,
    tag=pgettext_lazy("kind of game", "Recording"),
    ending_template="friends/recordings/ending.html",
)
