"""A short first list for the word filter: words that have no innocent use in a card game."""

from django.apps.registry import Apps
from django.db import migrations

WORDS = """
    arsehole,asshole,bastard,bitch,bitches,blowjob,bullshit,cocksucker,cunt,cunts,dickhead,fag,
    faggot,faggots,fuck,fucked,fucker,fuckers,fucking,fucks,kike,kill yourself,kys,motherfucker,
    nigga,nigger,niggers,porn,retard,retarded,shit,shithead,shitty,slut,tranny,twat,wanker,whore
"""


def add_words(apps: Apps, schema_editor: object) -> None:
    model = apps.get_model("accounts", "FilteredWord")
    model.objects.bulk_create(model(word=word.strip()) for word in WORDS.split(","))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [migrations.RunPython(add_words, migrations.RunPython.noop)]
