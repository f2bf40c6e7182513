import hashlib
from datetime import UTC, timedelta
from typing import Any

from django.db import migrations, models

import tables.models.base


def give_players_ids(apps: Any, schema_editor: Any) -> None:
    """Worked out from the row, so that every backup of a player gets the same id."""
    Player = apps.get_model("tables", "Player")
    players = list(Player.objects.only("created_at"))
    for player in players:
        born = f"{player.pk} {player.created_at.astimezone(UTC).isoformat()}"
        player.public_id = hashlib.sha256(born.encode()).hexdigest()[:20]
    Player.objects.bulk_update(players, ["public_id"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("tables", "0014_longer_text")]

    operations = [
        migrations.AddField("player", "public_id", models.CharField(max_length=20, null=True)),
        migrations.RunPython(give_players_ids, migrations.RunPython.noop),
        migrations.AlterField(
            "player",
            "public_id",
            models.CharField(
                default=tables.models.base.random_id, editable=False, max_length=20, unique=True
            ),
        ),
        migrations.AddField("challenge", "cut_short", models.BooleanField(default=False)),
        migrations.AddField("challenge", "replaced", models.BooleanField(default=False)),
        migrations.AddField(
            "challenge", "grace", models.DurationField(default=timedelta(minutes=5))
        ),
        migrations.AlterField("challenge", "day", models.DateField(db_index=True, null=True)),
        migrations.AddConstraint(
            "challenge",
            models.UniqueConstraint(
                condition=models.Q(replaced=False), fields=["day"], name="one_a_day"
            ),
        ),
    ]
