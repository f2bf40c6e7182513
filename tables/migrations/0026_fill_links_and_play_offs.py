from typing import Any

from django.db import migrations
from django.db.models import F


def fill(apps: Any, schema_editor: Any) -> None:
    Bankroll, Contest, Play = (apps.get_model("tables", n) for n in ("Bankroll", "Contest", "Play"))
    Contest.objects.exclude(closes_at=None).update(own_link=True)
    played_off = Bankroll.objects.filter(last_round__gt=F("table__contest__length"))
    for pk, length, last in played_off.values_list("pk", "table__contest__length", "last_round"):
        before = Play.objects.filter(bankroll=pk, round__number__range=(length, last - 1))
        held = list(before.order_by("pk").values_list("balance", flat=True))
        Bankroll.objects.filter(pk=pk).update(tied_on=held)


class Migration(migrations.Migration):
    dependencies = [("tables", "0025_tournaments")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
