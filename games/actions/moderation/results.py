from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused, forbidden
from games.actions.moderation.audit import moderating
from games.actions.results.ratings import update_ledger
from games.actions.results.rebuilding import rebuild_statistics
from games.actions.results.statistics import StatisticsUpdater
from games.models import Score, Verdict


def rule_on_result(score: Score, *, by: User, verdict: Verdict, reason: str = "") -> None:
    """Clear or void a result. Its game is rated again, and the ledger gets the difference."""
    game = score.game
    if game.ended_at is None:
        raise Refused("game_not_over", "This game is still being played.")
    if not by.is_superuser and game.scores.filter(user=by).exists():
        raise forbidden("own_case", "Another moderator has to rule on a game that you played.")
    action = "Cleared a result" if verdict == Verdict.FAIR else "Voided a result"
    with moderating(by, action, f"{score.user} in {game}", person=score.user, reason=reason):
        updater = StatisticsUpdater.lock(game.scores.all(), game.mode)
        game.scores.filter(pk=score.pk).update(verdict=verdict, is_personal_best=False)
        update_ledger(game, list(game.scores.all()), updater, timezone.now(), is_correction=True)
        updater.save()
        rebuild_statistics([score.user_id])
