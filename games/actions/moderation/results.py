from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused, forbidden
from games.actions.changes import Change, changing_rooms
from games.actions.locks import room_with_id
from games.actions.moderation.audit import moderating
from games.actions.results.ratings import update_ledger
from games.actions.results.rebuilding import rebuild_statistics
from games.actions.results.statistics import StatisticsUpdater
from games.events import ResultRuledOn
from games.models import Result, Verdict


def rule_on_result(result: Result, *, by: User, verdict: Verdict, reason: str = "") -> None:
    """Clear or void a result. Its game is rated again, and the ledger gets the difference."""
    game = result.game
    if game.ended_at is None:
        raise Refused("game_not_over", "This game is still being played.")
    action = "Cleared a result" if verdict == Verdict.FAIR else "Voided a result"
    with changing_rooms(room_with_id(game.room_id), by.pk, game=game) as changes:
        # A guest's result may just have passed to their account.
        result = Result.objects.select_related("participant__user").get(pk=result.pk)
        if not by.is_superuser and game.participants.filter(user=by).exists():
            raise forbidden("own_case", "Another moderator has to rule on a game that you played.")
        with moderating(by, action, f"{result.user} in {game}", person=result.user, reason=reason):
            _apply(changes, result, verdict)


def _apply(changes: list[Change], result: Result, verdict: Verdict) -> None:
    game = result.game
    updater = StatisticsUpdater.lock(game.participants.all(), game.mode)
    results = Result.objects.filter(participant__game=game).select_related("participant")
    results.filter(pk=result.pk).update(verdict=verdict, is_personal_best=False)
    update_ledger(game, results, updater, timezone.now(), is_correction=True)
    Result.objects.bulk_update(results, ["rating_change"])
    updater.save()
    rebuild_statistics([result.participant.user_id])
    wins_gained = results.get(pk=result.pk).is_win - result.is_win
    for change in changes:
        seats = change.room.seats.filter(user=result.participant.user_id)
        seats.update(wins=Greatest(F("wins") + wins_gained, 0))
        change.emit(ResultRuledOn(game.pk))
