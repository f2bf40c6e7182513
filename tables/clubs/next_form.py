from typing import Any

from django.http import QueryDict

from tables.engine.rules import KEYS, Rules
from tables.house_rules.fields import as_field_value
from tables.models import Level, Preset
from tables.play.snapshot import Snapshot

from .forms import NewTableForm


class NextTableForm(NewTableForm):
    """Starts as the table that it will follow, so far as the site's limits now allow."""

    def __init__(self, data: QueryDict | None, table: Snapshot) -> None:
        super().__init__(data)
        del self.fields["name"], self.fields["title"]
        self.table, site, seconds = table, self.limits, table.limits.clock_seconds
        preset = min(self.presets, key=self._distance)
        game = {"preset": preset.pk, **self._differences(preset)}
        usual_hints = table.level == Level.EASY and not table.score
        manner = {
            "format": table.format,
            "rounds": min(table.score.length, site.most_rounds)
            if table.score
            else self["rounds"].initial,
            "hints": "" if table.hints == usual_hints else "on" if table.hints else "off",
            "quick": "on" if table.quick else "",
            "level": table.level,
            "seats": min(table.limits.seat_count, site.max_seats),
            "clock": min(self.clocks, key=lambda n: abs(n - seconds)) if seconds else "none",
        }
        self.initial = game | manner
        if data is not None:  # what a post leaves out stays as it was
            self.data = (manner if "preset" in data else self.initial) | data.dict()

    def _distance(self, preset: Preset) -> tuple[bool, int]:
        same_name = self.table.name.removesuffix(", house rules") == preset.name
        return not same_name, len(self._differences(preset))

    def _differences(self, preset: Preset) -> dict[str, str]:
        rules, limits = Rules.from_json(preset.rules), self.table.limits
        rules = rules.hard() if self.table.level == Level.HARD else rules
        theirs: dict[str, Any] = {key: getattr(rules, key) for key in KEYS}
        theirs |= {"rebuys": preset.rebuys, **self.stakes(preset)}
        ours: dict[str, Any] = {key: getattr(self.table.rules, key) for key in KEYS}
        if not self.table.score:  # a contest's stakes are not its game's
            ours["rebuys"] = limits.rebuys
            ours |= self.limits.bind(limits.starting_chips, limits.min_bet, limits.max_bet)
        return {key: as_field_value(key, ours[key]) for key in ours if ours[key] != theirs[key]}
