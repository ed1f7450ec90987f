from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts import names


def fill_look_keys(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Every name stays, so those that already look alike share a key."""
    rows = apps.get_model("accounts", "User").objects.values_list("username", "pk")
    with schema_editor.connection.cursor() as cursor:
        # bulk_update would spend most of its time building expressions.
        cursor.executemany(
            "UPDATE accounts_user SET look_key = %s WHERE id = %s",
            [(names.look(name), pk) for name, pk in rows],
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_computer_level")]

    operations = [
        migrations.CreateModel(
            name="RetiredName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=25)),
                ("name_key", models.TextField(db_index=True)),
                ("look_key", models.TextField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="retired_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="name_was_reset",
            field=models.BooleanField(default=False, help_text="Until they have been told."),
        ),
        migrations.AddField(
            model_name="user",
            name="look_key",
            field=models.TextField(default="", editable=False),
        ),
        migrations.RunPython(fill_look_keys, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["look_key"], name="looks_of_names"),
        ),
    ]
