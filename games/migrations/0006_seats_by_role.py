from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_owners_and_stakes")]

    operations = [
        migrations.AddIndex("seat", models.Index(fields=["room", "role"], name="seats_by_role"))
    ]
