from typing import Any

from django.db import migrations
from django.db.models import F


def seven_seats(apps: Any, schema_editor: Any) -> None:
    """For a new site. One that has tables keeps its limit."""
    if not apps.get_model("tables", "Table").objects.exists():
        apps.get_model("tables", "SiteLimits").objects.filter(max_seats=5).update(max_seats=7)
        presets = apps.get_model("tables", "Preset").objects
        presets.filter(seats=5, name__in=["Casino", "European", "Single deck", "Coins"]).update(
            seats=7
        )


def keep_what_was_there(apps: Any, schema_editor: Any) -> None:
    tables, bankrolls = (apps.get_model("tables", name).objects for name in ("Table", "Bankroll"))
    tables.filter(level="easy").update(hints=True)
    bankrolls.update(colour=F("id") % 7 + 1)
    for position in range(1, 8):
        bankrolls.filter(seat__position=position).update(colour=position)

    # A table shares its club with its successors, which always came after it.
    inherited: dict[int, int] = {}
    for pk, host, successor, created_at in list(
        tables.order_by("pk").values_list("pk", "host", "successor", "created_at")
    ):
        people = bankrolls.filter(table=pk).order_by("pk").values_list("player", "name")
        founder, name = people.first() or (host, "")
        founded = {"founder_id": founder, "founder_name": name[:24], "created_at": created_at}
        club = (
            inherited.pop(pk, None) or apps.get_model("tables", "Club").objects.create(**founded).pk
        )
        tables.filter(pk=pk).update(club=club)
        if successor:
            inherited[successor] = club


class Migration(migrations.Migration):
    dependencies = [("tables", "0006_matches_and_clubs")]
    operations = [
        migrations.RunPython(seven_seats, migrations.RunPython.noop),
        migrations.RunPython(keep_what_was_there, migrations.RunPython.noop),
    ]
