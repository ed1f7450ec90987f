from rest_framework import serializers

from games.models import Outcome, Verdict


class ResultSerializer(serializers.Serializer[object]):
    rank = serializers.IntegerField(source="result.rank")
    score = serializers.IntegerField(source="points")
    misses = serializers.IntegerField()
    rating_change = serializers.FloatField(source="result.rating_change", allow_null=True)
    exit = serializers.CharField(allow_blank=True, help_text="Why they didn’t play to the end.")
    finish_ms = serializers.IntegerField(allow_null=True, help_text="When they cleared a race.")
    hand = serializers.CharField(allow_blank=True, help_text="Their helping hand, if any.")
    is_program = serializers.BooleanField()
    verdict = serializers.ChoiceField(Verdict.choices, source="result.verdict")


class GamePlayerSerializer(ResultSerializer):
    name = serializers.CharField(source="user.username")
    is_computer = serializers.BooleanField(source="user.is_computer")


class MoveSerializer(serializers.Serializer[object]):
    player = serializers.CharField(source="participant.user.username")
    cards = serializers.ListField(child=serializers.CharField())
    ms = serializers.IntegerField(help_text="The game’s clock.")


class GameFactsSerializer(serializers.Serializer[object]):
    id = serializers.CharField(source="game.slug")
    mode = serializers.CharField(source="game.mode")
    format = serializers.CharField(source="game.format")
    outcome = serializers.ChoiceField(Outcome.choices, source="game.outcome")
    help = serializers.CharField(
        source="game.unranked_reason", allow_blank=True, help_text="Why it is unranked."
    )
    puzzle_day = serializers.DateField(source="game.puzzle_day", allow_null=True)
    ended_at = serializers.DateTimeField(source="game.ended_at")
    duration_ms = serializers.IntegerField(source="game.duration_ms")
    player_count = serializers.IntegerField(source="game.player_count")


class GameSerializer(GameFactsSerializer):
    deck = serializers.ListField(source="game.deck", child=serializers.CharField())
    players = GamePlayerSerializer(source="participants", many=True)
    moves = MoveSerializer(many=True)


class HistorySerializer(GameFactsSerializer, ResultSerializer):
    pass


class StatisticsSerializer(serializers.Serializer[object]):
    mode = serializers.CharField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    sets = serializers.IntegerField()
    accuracy = serializers.FloatField(allow_null=True)
    median_ms = serializers.IntegerField(allow_null=True)
    best_ms = serializers.IntegerField(allow_null=True)
    best_average_of_5_ms = serializers.IntegerField(allow_null=True)
    best_average_of_12_ms = serializers.IntegerField(allow_null=True)
    restarts = serializers.IntegerField()
    rating = serializers.IntegerField(allow_null=True)
    is_provisional = serializers.BooleanField()
    form = serializers.ListField(source="recent_results", child=serializers.CharField())


class ProfileSerializer(serializers.Serializer[object]):
    name = serializers.CharField(source="player.username")
    is_guest = serializers.BooleanField(source="player.is_guest")
    joined_at = serializers.DateTimeField(source="player.date_joined")
    statistics = StatisticsSerializer(many=True)


class LeaderSerializer(serializers.Serializer[object]):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="line.user.username")
    value = serializers.IntegerField(
        source="line.value", help_text="A rating, milliseconds or Sets."
    )
    is_provisional = serializers.BooleanField(source="line.is_provisional")
    game = serializers.CharField(source="line.game.slug", allow_null=True)
