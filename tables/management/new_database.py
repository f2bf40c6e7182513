"""A new site's database, made at once as the last migration would leave it.

Running each migration in turn gives the same tables and rows, as a test checks, but takes many
seconds. So a migration that adds or changes the first rows must be matched here.
"""

from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from tables.models import Preset, SiteLimits
from tables.models.site import usual_side_bets

EVERY_ROUND = {"decks": 1, "penetration": 0}
HIT_AND_STAND = {"double": "none", "max_hands": 1, "surrender": False, "insurance": False}
PRESETS: list[dict[str, Any]] = [
    {
        "key": "casino",
        "position": 10,
        "name": "Casino",
        "blurb": "The full game: six decks, doubles, splits and surrender.",
    },
    {
        "key": "european",
        "position": 20,
        "name": "European",
        "blurb": "No hole card, one split, and doubles only on 9 to 11.",
        "rules": {"hole_card": False, "surrender": False, "double": "9-11", "max_hands": 2},
    },
    {
        "key": "single_deck",
        "position": 30,
        "name": "Single deck",
        "blurb": "One deck, shuffled every round. A blackjack always wins.",
        "rules": EVERY_ROUND
        | {"hole_card": False, "natural_always_wins": True, "surrender": False, "insurance": False},
    },
    {
        "key": "classic",
        "position": 90,
        "name": "Classic",
        "blurb": "Just hit or stand. Every win pays 3 to 2; go broke and it's over.",
        "rules": EVERY_ROUND | HIT_AND_STAND | {"win_pays": "3:2", "max_cards": 10},
        "seats": 5,
        "max_bet": None,
        "rebuys": False,
    },
    {
        "key": "coins",
        "position": 100,
        "name": "Coins",
        "blurb": "50 chips, 10 a round, hit or stand. How long can you last?",
        "rules": EVERY_ROUND | HIT_AND_STAND | {"natural_always_wins": True, "natural_pays": "1:1"},
        "starting_chips": 50,
        "min_bet": 10,
        "max_bet": 10,
        "rebuys": False,
    },
    {
        "key": "vegas",
        "position": 60,
        "name": "Vegas 6:5",
        "blurb": "Blackjack pays only 6 to 5, and the dealer hits soft 17. "
        "Side bets at open tables.",
        "rules": {
            "dealer_hits_soft_17": True,
            "natural_pays": "6:5",
            "surrender": False,
            "side_bets": usual_side_bets(),
        },
    },
    {
        "key": "spanish",
        "position": 70,
        "name": "Spanish",
        "blurb": "No tens in the decks, but your 21 always wins, and some earn a bonus.",
        "rules": {"variant": "spanish", "resplit_aces": True},
    },
    {
        "key": "free_bet",
        "position": 80,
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


def create() -> None:
    """In one transaction, so that a start that is cut short leaves the database empty."""
    loader, recorder = MigrationLoader(connection), MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        for model in loader.project_state().apps.get_models():
            if model._meta.can_migrate(connection):  # a proxy has no table
                editor.create_model(model)
        for app, name in loader.disk_migrations:
            recorder.record_applied(app, name)
        add_first_rows()
        # As `migrate` ends. Django then adds the admin's permissions.
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def add_first_rows() -> None:
    SiteLimits.objects.create(pk=1)
    Preset.objects.bulk_create(Preset(**preset) for preset in PRESETS)
