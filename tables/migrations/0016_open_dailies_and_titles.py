from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def give_dailies_another_day(apps: Any, schema_editor: Any) -> None:
    zone = timezone.get_default_timezone()
    for daily in apps.get_model("tables", "Challenge").objects.exclude(day=None):
        midnight, next_midnight = (
            datetime.combine(daily.day + timedelta(days=days), time.min, zone).astimezone(UTC)
            for days in (1, 2)
        )
        if daily.closes_at < midnight:  # by the operator, or by a restore
            daily.cut_short, daily.replaced = True, bool(daily.ended_at)
        elif not daily.ended_at:
            daily.grace = next_midnight - daily.closes_at
            unfinished = daily.entries.filter(closed_at=None, counted=True)
            unfinished.update(ends_at=next_midnight)
        daily.save()


def clear_deleted_founders_titles(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tables", "Club").objects.filter(founder__deleted=True).update(title="")


class Migration(migrations.Migration):
    dependencies = [("tables", "0015_dailies_and_player_ids")]

    operations = [
        migrations.RunPython(give_dailies_another_day, migrations.RunPython.noop),
        migrations.RunPython(clear_deleted_founders_titles, migrations.RunPython.noop),
    ]
