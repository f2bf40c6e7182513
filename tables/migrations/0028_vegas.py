from typing import Any

from django.db import migrations, models

import tables.models.site

NAME = "Vegas 6:5"
LAST_POSITION = 32767
RULES = {
    "dealer_hits_soft_17": True,
    "natural_pays": "6:5",
    "surrender": False,
    "side_bets": {
        "pairs": [25, 12, 6],
        "three_card": [100, 40, 30, 10, 5],
        "dealer_bust": [1, 2, 9, 50, 100, 250],
    },
}


def add_vegas(apps: Any, schema_editor: Any) -> None:
    """After the site's own presets. One that the operator gave this name stays as it is."""
    presets = apps.get_model("tables", "Preset").objects
    if presets.filter(models.Q(name=NAME) | models.Q(key="vegas")).exists():
        return
    last = presets.aggregate(last=models.Max("position", default=0))["last"]
    presets.create(
        key="vegas",
        name=NAME,
        blurb="Blackjack pays only 6 to 5, and the dealer hits soft 17. Side bets at open tables.",
        rules=RULES,
        position=min(last + 10, LAST_POSITION),
        # On a site that offers no preset, it would take the standard game's place as the default.
        retired=not presets.filter(retired=False).exists(),
    )


class Migration(migrations.Migration):
    dependencies = [("tables", "0027_side_bets")]
    operations = [
        migrations.AddField(
            model_name="sitelimits",
            name="side_bets",
            field=models.JSONField(default=tables.models.site.usual_side_bets, editable=False),
        ),
        migrations.RunPython(add_vegas, migrations.RunPython.noop),
    ]
