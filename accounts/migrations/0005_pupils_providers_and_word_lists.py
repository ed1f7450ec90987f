"""Pupils, log-in providers, and a list of filtered words for each language."""

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

# These are everyday words or names in other languages.
ONLY_IN_ENGLISH = ("fag", "kike", "kys", "retard", "slut")
LISTS = {
    "es": """
        cabrón,cabron,chinga,chingada,chingar,cojones,coño,culero,follar,gilipollas,hijo de puta,
        hijueputa,joder,malparido,marica,maricón,maricon,mierda,pendeja,pendejo,polla,porno,puta,
        putas,puto,subnormal,sudaca,verga,zorra
    """,
    "de": """
        arschloch,drecksau,fick,ficken,ficker,fotze,hure,hurensohn,kanake,missgeburt,mongo,neger,
        nutte,porno,scheisse,schlampe,schwuchtel,spast,spasti,wichser
    """,
    "zh-hans": """
        傻逼,傻屄,煞笔,他妈的,操你妈,草你妈,肏,婊子,贱人,王八蛋,狗娘养,鸡巴,脑残,弱智,黑鬼,你去死,nmsl
    """,
}


def add_lists(apps: Apps, schema_editor: object) -> None:
    model = apps.get_model("accounts", "FilteredWord")
    model.objects.filter(word__in=ONLY_IN_ENGLISH).update(language="en")
    for language, words in LISTS.items():
        model.objects.bulk_create(
            model(word=word.strip(), language=language) for word in words.split(",")
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_look_alike_and_retired_names"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Identity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issuer", models.CharField(max_length=255)),
                ("subject", models.CharField(max_length=255)),
                ("linked_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "identities",
            },
        ),
        migrations.AddField(
            model_name="filteredword",
            name="language",
            field=models.CharField(
                blank=True,
                help_text="Of the people whom it stops. Blank for everyone.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="is_pupil",
            field=models.BooleanField(default=False, help_text="Known only inside their class."),
        ),
        migrations.AlterField(
            model_name="filteredword",
            name="word",
            field=models.CharField(max_length=50),
        ),
        migrations.AlterField(
            model_name="user",
            name="name_key",
            field=models.TextField(editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(max_length=25, verbose_name="name"),
        ),
        migrations.AddConstraint(
            model_name="filteredword",
            constraint=models.UniqueConstraint(fields=("word", "language"), name="one_word_a_list"),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_pupil", False)),
                fields=("name_key",),
                name="one_of_each_name",
            ),
        ),
        migrations.AddField(
            model_name="identity",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="identities",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="identity",
            constraint=models.UniqueConstraint(
                fields=("issuer", "subject"), name="one_account_per_identity"
            ),
        ),
        migrations.AddConstraint(
            model_name="identity",
            constraint=models.UniqueConstraint(
                fields=("user", "issuer"), name="one_identity_per_provider"
            ),
        ),
        migrations.RunPython(add_lists),
    ]
