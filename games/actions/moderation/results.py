from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused, forbidden
from games.actions.moderation.audit import moderating
from games.actions.results.ratings import update_ledger
from games.actions.results.rebuilding import rebuild_statistics
from games.actions.results.statistics import StatisticsUpdater
from games.models import Result, Verdict


def rule_on_result(result: Result, *, by: User, verdict: Verdict, reason: str = "") -> None:
    """Clear or void a result. Its game is rated again, and the ledger gets the difference."""
    game = result.game
    if game.ended_at is None:
        raise Refused("game_not_over", "This game is still being played.")
    if not by.is_superuser and game.participants.filter(user=by).exists():
        raise forbidden("own_case", "Another moderator has to rule on a game that you played.")
    action = "Cleared a result" if verdict == Verdict.FAIR else "Voided a result"
    with moderating(by, action, f"{result.user} in {game}", person=result.user, reason=reason):
        results = Result.objects.filter(participant__game=game).select_related("participant")
        updater = StatisticsUpdater.lock(game.participants.all(), game.mode)
        results.filter(pk=result.pk).update(verdict=verdict, is_personal_best=False)
        update_ledger(game, results, updater, timezone.now(), is_correction=True)
        Result.objects.bulk_update(results, ["rating_change"])
        updater.save()
        rebuild_statistics([result.participant.user_id])
