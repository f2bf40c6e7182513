from typing import Any

from django.db import migrations

SHIPPED_AT = {"classic": 40, "coins": 50}
LAST_POSITION = 32767


def move_down(apps: Any, schema_editor: Any) -> None:
    """Unless the operator has put them somewhere, or made one of them the default."""
    presets = apps.get_model("tables", "Preset").objects.order_by("position", "id")
    default = presets.filter(retired=False).first()
    for key, position in SHIPPED_AT.items():
        if default and default.key != key:
            last = min(presets.last().position + 10, LAST_POSITION)
            presets.filter(key=key, position=position).update(position=last)


class Migration(migrations.Migration):
    dependencies = [("tables", "0030_seat_picked")]
    operations = [migrations.RunPython(move_down, migrations.RunPython.noop)]
