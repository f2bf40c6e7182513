from typing import Any

from django.db import migrations, models


def make_bots_regulars(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tables", "Bankroll").objects.filter(bot=True).update(bot_level="regular")


class Migration(migrations.Migration):
    dependencies = [("tables", "0023_table_win_chances")]

    operations = [
        migrations.AddField(
            model_name="bankroll",
            name="bot_level",
            field=models.CharField(
                blank=True,
                choices=[("rookie", "Rookie"), ("regular", "Regular"), ("master", "Master")],
                max_length=10,
            ),
        ),
        migrations.RunPython(make_bots_regulars, migrations.RunPython.noop),
    ]
