"""A list of filtered words for each language, beside the one for everyone."""

from django.apps.registry import Apps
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
    dependencies = [("accounts", "0005_pupils")]

    operations = [
        migrations.AddField(
            "filteredword",
            "language",
            models.CharField(
                blank=True,
                help_text="Of the people whom it stops. Blank for everyone.",
                max_length=10,
            ),
        ),
        migrations.AlterField("filteredword", "word", models.CharField(max_length=50)),
        migrations.AddConstraint(
            "filteredword",
            models.UniqueConstraint(fields=("word", "language"), name="one_word_a_list"),
        ),
        migrations.RunPython(add_lists),
    ]
