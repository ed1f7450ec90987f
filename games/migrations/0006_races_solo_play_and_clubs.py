"""New tables and columns only: no stored row changes its meaning."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.codes
import games.models.fields
from games.migrations._steps import finish_in_this_transaction, report


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_owners_and_stakes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        report("Adding races, solo play and clubs"),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=games.models.codes.new_game_slug, max_length=16, unique=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=games.models.codes.new_game_slug, max_length=16, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "kind",
                    models.CharField(choices=[("club", "Club"), ("class", "Class")], max_length=5),
                ),
                (
                    "invite_code",
                    models.CharField(
                        default=games.models.codes.new_invite_code,
                        help_text="A class has no use for it.",
                        max_length=10,
                        unique=True,
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="That pupils begin with.", max_length=10
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ClubStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField(help_text="The first day of its period.")),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("sets", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="FirstTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "knew_deck",
                    models.BooleanField(default=False, help_text="They had played it before."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_organiser", models.BooleanField(default=False)),
                (
                    "code_hash",
                    models.CharField(
                        blank=True, help_text="Of a pupil's log-in code.", max_length=64
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="PupilWeek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("sets", models.PositiveIntegerField(default=0)),
                ("misses", models.PositiveIntegerField(default=0)),
                (
                    "find_counts",
                    models.JSONField(
                        default=dict, help_text="Finds by their time, to two figures."
                    ),
                ),
                ("since", models.DateField(help_text="Its Monday.")),
            ],
        ),
        migrations.CreateModel(
            name="Restart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mode", models.CharField(choices=games.models.fields.mode_choices, max_length=20)),
                (
                    "is_worst_time",
                    models.BooleanField(help_text="It could have set a time, and had a find."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=games.models.codes.new_game_slug, max_length=16, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("private", "By link"),
                            ("club", "For members"),
                        ],
                        max_length=10,
                    ),
                ),
                ("mode", models.CharField(choices=games.models.fields.mode_choices, max_length=20)),
                ("starts_at", models.DateTimeField()),
                ("rounds", models.PositiveSmallIntegerField()),
                ("time_limit", models.PositiveSmallIntegerField(help_text="A round’s seconds.")),
                ("pause", models.DurationField(verbose_name="break")),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "weekly_at",
                    models.TimeField(help_text="The local time at which it repeats.", null=True),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("scheduled", "Scheduled"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="scheduled",
                        max_length=10,
                    ),
                ),
                (
                    "round",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The latest to have started."
                    ),
                ),
                (
                    "next_round_at",
                    models.DateTimeField(
                        help_text="Null during a round, and after all.", null=True
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Tells a calendar of a change."
                    ),
                ),
                ("cancelled_because", models.CharField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="is_in_class",
            field=models.BooleanField(default=False, help_text="Only that class may see it."),
        ),
        migrations.AddField(
            model_name="game",
            name="round",
            field=models.PositiveSmallIntegerField(help_text="Of its tournament.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="time_limit",
            field=models.PositiveSmallIntegerField(
                default=300, help_text="A race’s seconds, from 30 to 1,800."
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="hand",
            field=models.CharField(
                blank=True, choices=games.models.fields.hand_choices, max_length=15
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="has_cleared",
            field=models.BooleanField(default=False, help_text="A board of their own."),
        ),
        migrations.AddField(
            model_name="participant",
            name="joined_ms",
            field=models.PositiveBigIntegerField(default=0, help_text="The clock at their deal."),
        ),
        migrations.AddField(
            model_name="participant",
            name="last_move_ms",
            field=models.PositiveBigIntegerField(default=0, help_text="The game's clock at it."),
        ),
        migrations.AddField(
            model_name="result",
            name="best_before_ms",
            field=models.PositiveBigIntegerField(help_text="The solo time to beat.", null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="awaits_player",
            field=models.BooleanField(
                default=False, help_text="Its game is paused and unseen, until their page connects."
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="is_in_class",
            field=models.BooleanField(default=False, help_text="It is for pupils."),
        ),
        migrations.AddField(
            model_name="room",
            name="is_solo",
            field=models.BooleanField(
                default=False, help_text="Made for one, until another comes."
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ordinary", "Ordinary"),
                    ("club", "A club’s, which its organisers own"),
                    ("tournament", "A tournament’s, which nobody hosts"),
                    ("pupil", "A pupil’s own, which nobody else can enter"),
                ],
                default="ordinary",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="time_limit",
            field=models.PositiveSmallIntegerField(
                default=300, help_text="A race’s seconds, from 30 to 1,800."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="hand",
            field=models.CharField(
                blank=True, choices=games.models.fields.hand_choices, max_length=15
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="rematch_of",
            field=models.PositiveBigIntegerField(
                help_text="The id of the last game after which they asked for another.", null=True
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="round_trip_ms",
            field=models.PositiveSmallIntegerField(default=0, help_text="Their socket's ping."),
        ),
        migrations.AddField(
            model_name="seat",
            name="watched_board",
            field=models.ForeignKey(
                help_text="The last board but their own that they chose to watch.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.board",
            ),
        ),
        migrations.AddField(
            model_name="statistics",
            name="best_average_of_12_ms",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="statistics",
            name="best_average_of_5_ms",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="statistics",
            name="restarts",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="statistics",
            name="times",
            field=models.JSONField(default=list, help_text="That day's last SoloTimes."),
        ),
        migrations.AddField(
            model_name="statistics",
            name="times_day",
            field=models.DateField(help_text="The last day with a solo time.", null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="casual_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("tournament", "A tournament has standings of its own."),
                    ("class", "A class’s games aren’t rated."),
                    ("practice", "Practice is never rated."),
                    ("together", "Everyone is on the same side."),
                    ("hand", "A game with a helping hand isn’t rated."),
                    ("chosen", "The host chose a casual game."),
                    ("computer", "A game with a computer isn’t rated."),
                    ("program", "A game with a program isn’t rated."),
                    ("too_few", "A rated game needs two players with accounts."),
                    ("host", "A rated game needs a host who plays in it with an account."),
                    ("withdrawal", "A rated player withdrew before the first move."),
                    ("moderator", "A moderator stopped the game."),
                    ("settled", "Its ratings were settled before the end."),
                ],
                help_text="Blank if it is rated, or if it ended in format 1.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[
                    ("shuffle", "A fresh shuffle"),
                    ("daily", "The daily puzzle"),
                    ("replay", "Another game’s deck"),
                    ("challenge", "A challenge"),
                    ("tournament", "A tournament’s round"),
                ],
                default="shuffle",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="unranked_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("practice", "Practice"),
                    ("computer", "Against the computer"),
                    ("replay", "A known deck"),
                    ("program", "Played by a program"),
                    ("hand", "With a helping hand"),
                    ("together", "Played together"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="topic",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("message", "Message"),
                    ("room", "Room"),
                    ("club", "Club"),
                    ("tournament", "Tournament"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["room", "role"], name="seats_by_role"),
        ),
        migrations.AddField(
            model_name="challenge",
            name="result",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, to="games.result"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="challenge",
            field=models.ForeignKey(
                help_text="That it takes up.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to="games.challenge",
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="room",
            field=models.OneToOneField(
                help_text="Null once it is long closed.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.room",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="club",
            field=models.ForeignKey(
                help_text="Only its members enter.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rooms",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="clubstanding",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="standings",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="clubstanding",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="club_standings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="firsttry",
            name="challenge",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="first_tries",
                to="games.challenge",
            ),
        ),
        migrations.AddField(
            model_name="firsttry",
            name="participant",
            field=models.OneToOneField(
                help_text="Null if they restarted.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="games.participant",
            ),
        ),
        migrations.AddField(
            model_name="firsttry",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="first_tries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="pupilweek",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="weeks",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="restart",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="restarts",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="organiser",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="room",
            field=models.OneToOneField(
                help_text="Null once it is long over.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="games.room",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports",
                to="games.tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("club__isnull", False)),
                fields=["club", "-id"],
                name="club_games",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("tournament__isnull", False)),
                fields=("tournament", "round"),
                name="one_game_a_round",
            ),
        ),
        migrations.AddConstraint(
            model_name="clubstanding",
            constraint=models.UniqueConstraint(
                fields=("club", "since", "user"), name="one_line_a_period"
            ),
        ),
        migrations.AddConstraint(
            model_name="firsttry",
            constraint=models.UniqueConstraint(fields=("challenge", "user"), name="one_first_try"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("club", "user"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("code_hash", ""), _negated=True),
                fields=("code_hash",),
                name="one_pupil_a_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="pupilweek",
            constraint=models.UniqueConstraint(fields=("user", "since"), name="one_row_a_week"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                fields=["visibility", "status", "starts_at"], name="tournaments_by_date"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("next_round_at__isnull", False)),
                fields=["next_round_at"],
                name="due_rounds",
            ),
        ),
        finish_in_this_transaction(),
    ]
