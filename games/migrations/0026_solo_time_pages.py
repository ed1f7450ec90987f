import django.db.models.deletion
from django.db import migrations, models

from games.migrations._steps import finish_in_this_transaction


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0025_training"),
    ]

    operations = [
        migrations.AddField(
            model_name="statistics",
            name="best_average_of_100_ms",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="statistics",
            name="best_average_of_50_ms",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="standing",
            name="kind",
            field=models.CharField(
                choices=[
                    ("rating", "Top rating"),
                    ("time", "Fastest solo"),
                    ("average", "Average of 5"),
                    ("sprint", "Sprint"),
                    ("sets", "Most Sets"),
                ],
                max_length=7,
            ),
        ),
        migrations.CreateModel(
            name="TimePage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="That of its last time.")),
                ("ended_at", models.DateTimeField(help_text="That of its last time.")),
                ("times", models.JSONField(help_text="SoloTimes.")),
                (
                    "statistics",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="time_pages",
                        to="games.statistics",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("statistics", "number"), name="page_once")
                ],
            },
        ),
        finish_in_this_transaction(),
    ]
