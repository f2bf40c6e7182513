from typing import Any

from django.db import migrations, models

LAST_POSITION = 32767
PRESETS: list[dict[str, Any]] = [
    {
        "key": "spanish",
        "name": "Spanish",
        "blurb": "No tens in the decks, but your 21 always wins, and some earn a bonus.",
        "rules": {"variant": "spanish", "resplit_aces": True},
    },
    {
        "key": "free_bet",
        "name": "Free Bet",
        "blurb": "Most doubles and splits are free, but a dealer's 22 is a push.",
        "rules": {
            "variant": "free_bet",
            "dealer_hits_soft_17": True,
            "resplit_aces": True,
            "surrender": False,
        },
    },
]


def add_variants(apps: Any, schema_editor: Any) -> None:
    """After the site's own presets. One that the operator gave such a name stays as it is."""
    presets = apps.get_model("tables", "Preset").objects
    # On a site that offers no preset, one would take the standard game's place as the default.
    retired = not presets.filter(retired=False).exists()
    for preset in PRESETS:
        if not presets.filter(models.Q(name=preset["name"]) | models.Q(key=preset["key"])).exists():
            last = presets.aggregate(last=models.Max("position", default=0))["last"]
            presets.create(**preset, position=min(last + 10, LAST_POSITION), retired=retired)


class Migration(migrations.Migration):
    dependencies = [("tables", "0028_vegas")]
    operations = [migrations.RunPython(add_variants, migrations.RunPython.noop)]
