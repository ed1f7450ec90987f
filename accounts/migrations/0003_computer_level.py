from typing import Any

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_computers(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Their levels are on their seats, from which a migration of `games` copies them."""
    apps.get_model("accounts", "User").objects.filter(is_computer=True).update(computer_level=0)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_filtered_words")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="computer_level",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Null for a person. 0 for a computer of unknown level.",
                null=True,
            ),
        ),
        migrations.RunPython(mark_computers),
        migrations.RemoveField(model_name="user", name="is_computer"),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("computer_level__isnull", False)),
                fields=["computer_level"],
                name="computers",
            ),
        ),
    ]
