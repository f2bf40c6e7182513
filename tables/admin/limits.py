"""The site's limits and the presets."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from tables.engine.rules import KEYS, Rules
from tables.engine.side_bets import SIDE_BETS, pay_tables
from tables.house_rules.fields import LABELS, as_field_value, chosen_rules, rule_fields
from tables.models import Preset, SiteLimits
from tables.models.site import LONGEST_PASSPHRASE, valid_passphrase

from .base import ModelAdmin, OneRow
from .side_bets import PayTablesForm, tell_edges

HIDDEN = "•" * 8  # stands for a passphrase that is set


class SiteLimitsForm(PayTablesForm):
    passphrase = forms.CharField(
        required=False,
        max_length=LONGEST_PASSPHRASE,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="Empty lets anyone in. Only its letters and digits count, in either case. "
        "It is stored hashed, so it cannot be read here once it is saved.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "most_rounds" in self.fields:  # a post that leaves it out keeps it
            self.fields["most_rounds"].required = "most_rounds" in self.data or not self.is_bound
        self.initial["passphrase"] = HIDDEN if self.instance.passphrase else ""

    def stored_pays(self) -> dict[str, list[int]]:
        return dict(self.instance.side_bets)

    def clean(self) -> None:
        super().clean()
        if pays := self.chosen_pays():
            self.instance.side_bets = pays
        elif not self.errors:
            self.add_error("pairs", "Keep at least one side bet for hosts to offer.")

    def clean_passphrase(self) -> str:
        typed: str = self.cleaned_data["passphrase"]
        if typed not in ("", HIDDEN):
            valid_passphrase(typed)
        if typed != HIDDEN and not self.instance.is_passphrase(typed):
            self.instance.set_passphrase(typed)
        return str(self.instance.passphrase)


@admin.register(SiteLimits)
class SiteLimitsAdmin(OneRow):
    form = SiteLimitsForm
    fieldsets = [
        (
            "For new tables",
            {
                "description": "These bind every table made from now on, whatever its preset says. "
                "A table that is already open keeps its own; change those under Tables.",
                "fields": [
                    *("max_seats", "lowest_bet", "highest_bet", "starting_chips"),
                    *("shortest_clock", "default_clock", "longest_clock"),
                    *("most_rounds", "open_tables", "new_tables"),
                ],
            },
        ),
        (
            "Side bets that a host can add",
            {
                "description": "For new open tables whose preset has no side bets of its own. "
                "One that is left empty is not offered. Saving shows each house edge.",
                "fields": list(SIDE_BETS),
            },
        ),
        (
            "For every table",
            {
                "description": "These apply at once, at tables that are already open too.",
                "fields": ["rebuys", "chat", "no_daily"],
            },
        ),
        (
            "For newcomers",
            {
                "description": "A newcomer gives the passphrase once. Players whom the site "
                "already knows are never asked, so change it after a ban.",
                "fields": ["passphrase"],
            },
        ),
    ]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if SIDE_BETS.keys() & form.changed_data:
            preset = Preset.offered()[0]
            rules = replace(Rules.from_json(preset.rules), side_bets=pay_tables(obj.side_bets))
            tell_edges(request, rules, preset.name)


class PresetForm(PayTablesForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["variant"].required = "variant" in self.data or not self.is_bound
        rules = Rules.from_json(self.instance.rules)
        self.initial.update({key: as_field_value(key, getattr(rules, key)) for key in KEYS})

    def stored_pays(self) -> dict[str, list[int]]:
        return dict(self.instance.rules.get("side_bets", {}))

    def clean(self) -> None:
        super().clean()
        kept = {"variant": self.initial["variant"]}
        if rules := chosen_rules(self, kept | {"side_bets": self.chosen_pays()}):
            self.instance.rules = rules.to_json()


PresetForm.declared_fields.update(rule_fields(required=True))


@admin.register(Preset)
class PresetAdmin(ModelAdmin):
    form = PresetForm
    list_display = ["name", "blurb", "starting_chips", "min_bet", "max_bet", "position", "retired"]
    list_editable = ["position", "retired"]
    fieldsets = [
        (
            None,
            {
                "description": "A change reaches new tables only. The site's limits bind them all.",
                "fields": ["name", "blurb", "position", "retired"],
            },
        ),
        ("Stakes", {"fields": ["seats", "starting_chips", "min_bet", "max_bet", "rebuys"]}),
        ("Rules", {"fields": tuple(LABELS)}),
        (
            "Side bets",
            {
                "description": "One that is left empty is not offered. Only open tables have "
                "them. Saving shows each house edge.",
                "fields": list(SIDE_BETS),
            },
        ),
    ]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if isinstance(form, PresetForm):  # and not a line of the list
            tell_edges(request, Rules.from_json(obj.rules), obj.name)
