"""Keeps every released import path working. The product itself uses none of this."""

import json
import re
import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# A released module, and where its names are now: the first of these that has one.
MOVED = {
    "engine.jsontext": ["management.jsontext", "moved"],
    "live.regions": ["present.regions"],
    "selectors.charts": ["present.charts"],
    "selectors.coach": ["coach.advice"],
    "selectors.feed": ["game.feed", "moved"],
    "selectors.felt": ["game.felt"],
    "selectors.game": ["game.state"],
    "selectors.grades": ["coach.grades"],
    "selectors.invites": ["present.invites"],
    "selectors.live_shoe": ["game.live_shoe"],
    "selectors.pace": ["game.pace"],
    "selectors.personal": ["present.controls", "present.status", "present.panels"],
    "selectors.practice": ["coach.practice"],
    "selectors.recent": ["game.recent"],
    "selectors.snapshot": ["game.snapshot"],
    "selectors.solutions": ["coach.solutions"],
    "selectors.wording": ["present.wording", "models.names", "models.notices"],
    # These are still there, and have lost only some names.
    "live.router": ["moved"],
    "services.bots": ["services.steps.bots"],
    "services.hosting": ["services.steps.closing"],
    "services.steps.checks": ["services.steps.acting"],
    "services.steps.flow": ["moved"],
    "views.coach": ["views.strategy", "present.strategy"],
    "views.home": ["views.rules"],
    "views.table": ["game.feed"],
}

# Adapters, for released names whose shape has changed.

PLAY = re.compile(r"/t/\w+/((?!history|shoes|hint|next)[\w-]+/)?")
DOWNLOADS = (".csv", ".jsonl")
Feed = tuple[tuple[Any, ...], tuple[Any, ...]]


def decoded(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data), errors="replace"))


def read_feed(public_id: str) -> Feed:
    feed = import_module("tables.game.feed")
    everyone = feed.Bankroll.objects.filter(table__public_id=public_id)
    return feed.read_lines(public_id), tuple(map(feed.Standing.of, everyone))


def feed_of(table: Any) -> Feed:
    return read_feed(table.public_id)


def may_rebuy(game: Any, sitting: Any) -> bool:
    return bool(game.format.restock(game, sitting) == import_module("tables.formats").Restock.REBUY)


def _homes(name: str) -> list[str]:
    listed = MOVED.get(name.removeprefix("tables."), []) if name.startswith("tables.") else []
    return [f"tables.{home}" for home in listed]


def _forward(module: ModuleType) -> None:
    def find(name: str) -> Any:
        if not name.startswith("_"):
            for home in map(import_module, _homes(module.__name__)):
                if hasattr(home, name):
                    return getattr(home, name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find


class _StillThere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward(module)


class _Gone(Loader):
    def exec_module(self, module: ModuleType) -> None:
        homes = list(map(import_module, _homes(module.__name__)))
        if len(homes) == 1:
            sys.modules[module.__name__] = homes[0]  # the same object, so that patching it works
            return
        for home in reversed(homes):
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("_")})


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if not _homes(name):
            return None
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _StillThere(name, spec.origin)
            return spec
        return ModuleSpec(name, _Gone())


def install() -> None:
    sys.meta_path.insert(0, _Finder())
