from typing import Any

from django.db import migrations

EVERY_ROUND = {"decks": 1, "penetration": 0}
HIT_AND_STAND = {"double": "none", "max_hands": 1, "surrender": False, "insurance": False}
PRESETS: list[dict[str, Any]] = [
    {"name": "Casino", "blurb": "The full game: six decks, doubles, splits and surrender."},
    {
        "name": "European",
        "blurb": "No hole card, one split, and doubles only on 9 to 11.",
        "rules": {"hole_card": False, "surrender": False, "double": "9-11", "max_hands": 2},
    },
    {
        "name": "Single deck",
        "blurb": "One deck, shuffled every round. A blackjack always wins.",
        "rules": EVERY_ROUND
        | {"hole_card": False, "natural_always_wins": True, "surrender": False, "insurance": False},
    },
    {
        "name": "Classic",
        "blurb": "Just hit or stand. Every win pays 3 to 2; go broke and it's over.",
        "rules": EVERY_ROUND | HIT_AND_STAND | {"win_pays": "3:2", "max_cards": 10},
        "max_bet": None,
        "rebuys": False,
    },
    {
        "name": "Coins",
        "blurb": "50 chips, 10 a round, hit or stand. How long can you last?",
        "rules": EVERY_ROUND | HIT_AND_STAND | {"natural_always_wins": True, "natural_pays": "1:1"},
        "starting_chips": 50,
        "min_bet": 10,
        "max_bet": 10,
        "rebuys": False,
    },
]


def add_presets(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tables", "SiteLimits").objects.create(pk=1)
    for number, preset in enumerate(PRESETS, 1):
        apps.get_model("tables", "Preset").objects.create(position=10 * number, **preset)


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]
    operations = [migrations.RunPython(add_presets, migrations.RunPython.noop)]
