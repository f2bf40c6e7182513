"""Each preset's rules at both levels, shuffled every round."""

from importlib import import_module

from tables.engine.rules import Rules

PRESETS = {}
for preset in import_module("tables.migrations.0002_presets").PRESETS:
    rules = Rules(**preset.get("rules", {}) | {"penetration": 0})
    PRESETS |= {f"{preset['name']}, easy": rules, f"{preset['name']}, hard": rules.hard()}
