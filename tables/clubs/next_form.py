from typing import Any

from django.http import QueryDict

from tables.engine.rules import KEYS, Rules
from tables.house_rules.fields import as_field_value
from tables.models import Preset, Setup

from .forms import HOURS, NewTableForm


class NextTableForm(NewTableForm):
    """Starts as what the last host chose, so far as the site's limits now allow."""

    def __init__(self, data: QueryDict | None, last: Setup) -> None:
        super().__init__(data)
        del self.fields["name"], self.fields["title"]
        self.last, site, seconds = last, self.limits, last.clock_seconds
        preset = min(self.presets, key=self._distance)
        game = {"preset": preset.pk, **self._differences(preset)}
        manner = {
            "format": last.format,
            "rounds": min(last.rounds or self["rounds"].initial, site.most_rounds),
            "hints": {None: "", True: "on", False: "off"}[last.hints],
            "quick": "on" if last.quick else "",
            "chances": "" if last.chances else "off",
            "level": last.level,
            "seats": min(last.seats, site.max_seats),
            "clock": min(self.clocks, key=lambda n: abs(n - seconds)) if seconds else "none",
            "lasts": min(HOURS, key=lambda name: abs(HOURS[name] - last.hours)),
            "start": "held" if last.held else "",
        }
        self.initial = game | manner
        if data is not None:  # what a post leaves out stays as it was
            self.data = (manner if "preset" in data else self.initial) | data.dict()

    def _distance(self, preset: Preset) -> tuple[bool, int]:
        return preset.key != self.last.preset, len(self._differences(preset))

    def _differences(self, preset: Preset) -> dict[str, str]:
        last, rules = self.last, Rules.from_json(preset.rules)
        theirs: dict[str, Any] = {key: getattr(rules, key) for key in KEYS}
        theirs |= {"rebuys": preset.rebuys, **self.stakes(preset)}
        ours: dict[str, Any] = {key: getattr(last.rules, key) for key in KEYS}
        ours["rebuys"] = last.rebuys
        ours |= self.limits.bind(last.starting_chips, last.min_bet, last.max_bet)
        found = {key: as_field_value(key, ours[key]) for key in ours if ours[key] != theirs[key]}
        if bool(last.rules.side_bets) != bool(rules.side_bets):
            found["side_bets"] = "on" if last.rules.side_bets else "off"
        return found
