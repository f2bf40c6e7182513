import json
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy

from tables.common.forms import PlainForm
from tables.engine.rules import KEYS, Rules
from tables.house_rules.fields import (
    AS_USUAL,
    as_field_value,
    chosen_rules,
    rule_fields,
    worded,
)
from tables.models import Level, Preset
from tables.words import Words


class PresetOption(NamedTuple):
    """`defaults` and `rules` are JSON, for static/js/presets.js."""

    preset: Preset
    defaults: str  # what each blank field stands for, in words
    rules: str  # and as the field would post it
    caveat: str


class RulesForm(PlainForm):
    """A preset, a level and house rules. It leaves out side bets, which change no strategy."""

    preset = forms.ChoiceField(
        required=False,
        error_messages={"invalid_choice": gettext_lazy("That game is no longer offered.")},
    )
    level = forms.ChoiceField(choices=Level.choices, required=False)
    rules: Rules | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.presets = Preset.offered()
        self.set_choices("preset", [(preset.pk, preset.name) for preset in self.presets])
        self.house_fields = rule_fields()
        self.house_fields["penetration"].widget.attrs["placeholder"] = AS_USUAL
        self.fields.update(self.house_fields)

    def set_choices(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @property
    def chosen_preset(self) -> Preset:
        wanted = str(self["preset"].value())
        return next((p for p in self.presets if str(p.pk) == wanted), self.presets[0])

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.house_fields]

    @property
    def house_rules_in_use(self) -> bool:
        return any(field.value() or field.errors for field in self.house_rules)

    @property
    def preset_options(self) -> list[PresetOption]:
        return [self._option(preset) for preset in self.presets]

    def _option(self, preset: Preset) -> PresetOption:
        rules = Rules.from_json(preset.rules)
        in_words = {key: str(words) for key, words in self.defaults(preset).items()}
        as_posted = {key: as_field_value(key, getattr(rules, key)) for key in KEYS}
        return PresetOption(
            preset, json.dumps(in_words), json.dumps(as_posted), self.caveat(preset)
        )

    def caveat(self, preset: Preset) -> str:
        return ""

    def defaults(self, preset: Preset) -> dict[str, Words]:
        rules = Rules.from_json(preset.rules)
        return {key: worded(key, getattr(rules, key)) for key in KEYS if key in self.fields}

    def tidied(self) -> "RulesForm":
        """The same rules as the nearest preset and level, with only what differs filled in."""
        mine = self.rules_in_force

        def fields(preset: Preset, level: Level) -> dict[str, object]:
            base = Rules.from_json(preset.rules)
            base = base.hard() if level == Level.HARD else base
            changed = (key for key in KEYS if getattr(mine, key) != getattr(base, key))
            differences = {key: as_field_value(key, getattr(mine, key)) for key in changed}
            return {"preset": preset.pk, "level": level, **differences}

        level = Level.HARD if mine == mine.hard() else Level.EASY
        return RulesForm(min((fields(preset, level) for preset in self.presets), key=len))

    def clean(self) -> None:
        self.rules = chosen_rules(self, self.chosen_preset.rules | {"side_bets": {}})

    @property
    def rules_in_force(self) -> Rules:
        assert self.rules
        return self.rules.hard() if self.cleaned_data["level"] == Level.HARD else self.rules
