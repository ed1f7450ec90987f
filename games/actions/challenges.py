"""Playing a finished game's deck again: for oneself, or against its time."""

from django.utils.translation import gettext as _

from accounts.locks import changing_user
from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import forbidden
from games.actions.results.challenges import create_challenge
from games.actions.rooms.lifecycle import play_known_deck
from games.models import Challenge, Game, Origin, Result, Room
from games.queries.challenges import games_with_deck


def try_deck(*, by: User, game: Game, address: str) -> Room:
    if game.challenge:
        return take_up_challenge(by=by, challenge=game.challenge, address=address)
    return play_known_deck(game.with_same_deck(), by=by, address=address)


def make_challenge(*, by: User, game: Game) -> Challenge:
    """Most solo games get theirs as they end. A try at a challenge passes that one on."""
    with changing_user(by):
        result = Result.objects.filter(participant__game=game, participant__user=by).first()
        if not (result and result.can_be_challenged):
            raise forbidden("no_challenge", _("A challenge needs a solo game that you completed."))
        existing = game.challenge or Challenge.objects.filter(result=result).first()
        return existing or create_challenge(result)


def take_up_challenge(*, by: User, challenge: Challenge, address: str) -> Room:
    """Begin or resume a try."""
    require_not_pupil(by, _("A challenge’s table is public, so pupils can’t take one up."))
    game = challenge.result.game.with_same_deck()
    game.challenge = challenge
    if not game.policy.is_sealed:
        game.origin = Origin.CHALLENGE
    with changing_user(by):  # Two clicks must not make two tries.
        tries = by.participations.filter(game__challenge=challenge)
        if running := tries.filter(game__ended_at=None, has_left=False).first():
            return Room.objects.get(game=running.game_id)
        knew_deck = games_with_deck(by, game).exists()
        room = play_known_deck(game, by=by, address=address)
        challenge.first_tries.get_or_create(
            user=by, defaults={"participant": game.participants.get(), "knew_deck": knew_deck}
        )
    return room


def transfer_first_tries(guest: User, account: User) -> None:
    """Of two tries at one challenge the earlier stays. Call it once the games have moved."""
    for own in guest.first_tries.select_related("challenge__result__participant__game"):
        rival = account.first_tries.filter(challenge=own.challenge).first()
        if rival and rival.pk < own.pk:
            own.delete()
            continue
        if rival:
            rival.delete()
        earlier = games_with_deck(account, own.challenge.result.game)
        own.user = account
        own.knew_deck |= earlier.filter(pk__lt=own.participant_id or 0).exists()
        own.save()
