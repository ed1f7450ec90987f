"""Playing the daily puzzle, and playing a finished game's deck again."""

import secrets
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, Min, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import changing_user
from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import forbidden
from accounts.time_zones import day_in
from games.core.actions.rooms import play_known_deck
from games.engine import MODES, Cards
from games.engine.puzzles import draw_board
from games.models import (
    Challenge,
    DailyPuzzle,
    FirstTry,
    Game,
    Origin,
    Result,
    Room,
    SkippedDay,
    UnrankedReason,
)
from games.solo.daily import DAY, attempts, daily_date, deadline_for, require_playable_day
from games.solo.queries import games_with_deck

PUZZLE = MODES["puzzle"]
# A journey that puts the clocks on this far has crossed the date line.
ACROSS_THE_DATE_LINE = timedelta(hours=15)


def play_daily(*, by: User, day: date | None = None, address: str) -> Room:
    """Begin or resume an attempt. Only a first one at the player's own date can be ranked."""
    today = daily_date(by)
    require_playable_day(day := day or today, today)
    puzzle, _ = DailyPuzzle.objects.get_or_create(day=day, defaults={"cards": draw_puzzle()})
    with changing_user(by):  # Two clicks must not both be the first attempt.
        earlier = attempts(by, day)
        if running := earlier.filter(game__ended_at=None, has_left=False).first():
            return Room.objects.get(game=running.game)
        game = Game(mode=PUZZLE.key, deck=puzzle.cards, origin=Origin.DAILY, puzzle_day=day)
        game.puzzle_deadline = deadline_for(by, day)
        if game.puzzle_deadline is None or earlier.exists():
            game.unranked_reason = UnrankedReason.REPLAY
        return play_known_deck(game, by=by, address=address)


def note_travel(user: User, before: ZoneInfo) -> None:
    """Keep the dates that a change of zone has taken from this user, who is locked."""
    now, arrival = timezone.now(), daily_date(user)
    user.skipped_days.filter(day__gte=arrival).delete()  # Going back west returns them.
    departure = day_in(before, now)
    here, there = (now.astimezone(zone).replace(tzinfo=None) for zone in (user.zone, before))
    if here - there >= ACROSS_THE_DATE_LINE:
        # They may open the site only hours after landing, when the lost date has ended at home.
        departure = min(departure, arrival - DAY)
    if departure < arrival and user.participations.exclude(game__puzzle_day=None).exists():
        for day in (departure + DAY * count for count in range((arrival - departure).days)):
            if not attempts(user, day).exists():
                SkippedDay.objects.get_or_create(user=user, day=day)


def transfer_skipped_days(guest: User, account: User) -> None:
    guest.skipped_days.exclude(day__in=account.skipped_days.values("day")).update(user=account)
    note_travel(account, account.zone)  # The guest may have begun a later date's puzzle.


def draw_puzzle() -> Cards:
    chance = secrets.SystemRandom()
    return draw_board(PUZZLE, size=DailyPuzzle.CARDS, sets=DailyPuzzle.SETS, chance=chance)


def try_deck(*, by: User, game: Game, address: str) -> Room:
    if game.challenge:
        return take_up_challenge(by=by, challenge=game.challenge, address=address)
    return play_known_deck(_again(game, by), by=by, address=address)


def make_challenge(*, by: User, game: Game) -> Challenge:
    """Most solo games get theirs as they end. A try at a challenge passes that one on."""
    with changing_user(by):
        result = Result.objects.filter(participant__game=game, participant__user=by).first()
        if not (result and result.can_be_challenged):
            raise forbidden("no_challenge", _("Finish a solo game to make a challenge."))
        existing = game.challenge or Challenge.objects.filter(result=result).first()
        return existing or create_challenge(result)


def create_challenge(result: Result) -> Challenge:
    """Its player is locked, and heads its table."""
    challenge = Challenge.objects.create(result=result)
    challenge.first_tries.create(
        user_id=result.participant.user_id,
        participant=result.participant,
        knew_deck=result.game.origin == Origin.REPLAY,
    )
    return challenge


def take_up_challenge(*, by: User, challenge: Challenge, address: str) -> Room:
    """Begin or resume a try."""
    require_not_pupil(by, _("Pupils can’t play challenges, because anyone can see the results."))
    game = _again(challenge.result.game, by)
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
    """Of two tries at one challenge the earlier stays. Call it once the games have moved.

    Each completed solo game has a try, so this makes no query for each.
    """
    both = FirstTry.objects.filter(user__in=[guest, account])
    earlier = both.filter(challenge=OuterRef("challenge"), pk__lt=OuterRef("pk"))
    both.filter(Exists(earlier), challenge__in=guest.first_tries.values("challenge")).delete()

    at_known_decks = guest.first_tries.exclude(participant__game__origin=Origin.SHUFFLE)
    tries = list(
        at_known_decks.filter(participant__isnull=False).values_list(
            "participant", "participant__game__mode", "participant__game__deck"
        )
    )
    played = account.participations.filter(game__deck__in=[deck for *_, deck in tries])
    firsts = played.values_list("game__mode", "game__deck").annotate(Min("pk"))
    first_played = {(mode, deck): pk for mode, deck, pk in firsts}
    knew = [pk for pk, mode, deck in tries if first_played.get((mode, deck), pk) < pk]
    guest.first_tries.filter(participant__in=knew).update(knew_deck=True)
    guest.first_tries.update(user=account)


def delete_solo_records(user: User) -> None:
    user.skipped_days.all().delete()
    user.first_tries.all().delete()


def _again(game: Game, player: User) -> Game:
    again = game.with_same_deck()
    if game.puzzle_day:
        again.puzzle_deadline = deadline_for(player, game.puzzle_day)
    return again
