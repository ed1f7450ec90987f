"""Makes up a year of play. It writes in bulk, since a move at a time would take hours."""

import random
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import count, product
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts import guest_names, names
from accounts.models import Colour, User
from games.actions.results import insights
from games.actions.results.judging import places
from games.actions.results.ratings import shifts
from games.engine import MODES, Cards, Mode, Table, deal
from games.models import Game, Move, Outcome, RatingChange, Score
from games.models.statistics import START_RATING, START_UNCERTAINTY

SPAN = timedelta(days=365)
BATCH = 500
DEALS_A_MODE = 50
# The first player is in one game in this many.
KEENEST_SHARE = 40
TABLE_SIZES = (1, 1, 1, 2, 2, 2, 3, 4)


class Script(NamedTuple):
    """A deck played through, which many games share with players and times of their own."""

    deck: Cards
    claims: list[Cards]
    end: Table
    sightings: list[insights.Sighting]


class Played(NamedTuple):
    game: Game
    scores: list[Score]
    moves: list[Move]


class Seeder:
    def __init__(self, players: int, seed: int) -> None:
        self.chance = random.Random(seed)  # noqa: S311
        self.end = timezone.now() - timedelta(hours=1)
        self.players = User.objects.bulk_create(self._players(players))
        self.pace = {user.pk: 3000 + self.chance.lognormvariate(8.7, 0.6) for user in self.players}
        self.scripts: defaultdict[str, list[Script]] = defaultdict(list)
        self.ratings: dict[tuple[int, str], tuple[float, float]] = {}

    def play(self, games: int) -> None:
        for start in range(0, games, BATCH):
            numbers = range(start, min(start + BATCH, games))
            batch = [self._game(number, (number + 1) / games) for number in numbers]
            scores = [score for played in batch for score in played.scores]
            with transaction.atomic():
                Game.objects.bulk_create(played.game for played in batch)
                Score.objects.bulk_create(scores)
                Move.objects.bulk_create(move for played in batch for move in played.moves)
                RatingChange.objects.bulk_create(
                    line for played in batch for line in self._rate(played)
                )
                rated = ["rated_place", "prior_mu", "prior_sigma", "rating_change"]
                Score.objects.bulk_create(
                    scores, update_conflicts=True, unique_fields=["id"], update_fields=rated
                )

    def _players(self, wanted: int) -> list[User]:
        pairings = list(map(" ".join, product(guest_names.ADJECTIVES, guest_names.ANIMALS)))
        self.chance.shuffle(pairings)
        taken = set(User.objects.values_list("name_key", flat=True))
        all_names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in pairings)
        free = (name for name in all_names if names.fold(name) not in taken)
        return [
            User(
                username=name,
                name_key=names.fold(name),
                colour=self.chance.choice(Colour.values),
                password=make_password(None),
                date_joined=self.end - SPAN,
                last_seen=self.end,
            )
            for name, _ in zip(free, range(wanted), strict=False)
        ]

    def _script(self, mode: Mode) -> Script:
        scripts = self.scripts[mode.key]
        if len(scripts) == DEALS_A_MODE:
            return self.chance.choice(scripts)
        deck = tuple(self.chance.sample(mode.deck, len(mode.deck)))
        table, claims, sightings = deal(mode, deck), [], []
        while not table.is_over:
            claims.append(self.chance.choice(table.valid_claims()))
            if mode.key == insights.MODE:
                sightings.append(insights.sighting(table, claims[-1]))
            table = table.claim(claims[-1])
        scripts.append(Script(deck, claims, table, sightings))
        return scripts[-1]

    def _game(self, number: int, progress: float) -> Played:
        mode = MODES[
            "normal" if self.chance.random() < 0.6 else self.chance.choice(list(MODES)[:4])
        ]
        script = self._script(mode)
        users = self.chance.sample(
            self.players, min(self.chance.choice(TABLE_SIZES), len(self.players))
        )
        if number % KEENEST_SHARE == 0 and self.players[0] not in users:
            users[0] = self.players[0]

        game = Game(mode=mode.key, deck=script.deck, move_count=len(script.claims))
        game.table, game.outcome, game.player_count = script.end, Outcome.COMPLETED, len(users)
        game.was_public, game.is_rating_settled = self.chance.random() < 0.6, True
        scores = [Score(game=game, user=user, is_entrant=True) for user in users]
        moves, clock = [], 0
        for move_number, cards in enumerate(script.claims, start=1):
            took, finder = min((self._find_ms(s, progress), i) for i, s in enumerate(scores))
            clock += took
            score = scores[finder]
            score.points, score.last_move = score.points + 1, move_number
            score.misses += self.chance.random() < 0.12
            score.find_ms.append(took)
            moves.append(Move(game=game, number=move_number, score=score, cards=cards, ms=clock))

        ended_at: datetime = self.end - SPAN * (1 - progress)
        game.started_at, game.ended_at = ended_at - timedelta(milliseconds=clock), ended_at
        scores.sort(key=lambda score: score.order)
        for score, rank in zip(scores, places(scores), strict=True):
            score.rank = rank
            if script.sightings:
                own = (
                    s
                    for s, move in zip(script.sightings, moves, strict=True)
                    if move.score is score
                )
                score.insight = insights.summarise(own, score.find_ms)
        return Played(game, scores, moves)

    def _find_ms(self, score: Score, progress: float) -> int:
        """Everyone improves through the year."""
        pace = self.pace[score.user_id] * (1.2 - 0.45 * progress)
        return round(500 + pace * self.chance.lognormvariate(-0.3, 0.7))

    def _rate(self, played: Played) -> list[RatingChange]:
        game, lines = played.game, []
        if game.is_solo:
            return []
        start = START_RATING, START_UNCERTAINTY
        priors = {s: self.ratings.get((s.user_id, game.mode), start) for s in played.scores}
        for score, prior in priors.items():
            score.rated_place, (score.prior_mu, score.prior_sigma) = score.rank, prior
        for score, shift in shifts(played.scores).items():
            mu, sigma = priors[score]
            self.ratings[score.user_id, game.mode] = mu + shift.mu, sigma + shift.sigma
            score.rating_change = shift.mu
            line = RatingChange(
                user_id=score.user_id, mode=game.mode, score=score, **shift._asdict()
            )
            line.created_at = game.started_at
            lines.append(line)
        return lines
