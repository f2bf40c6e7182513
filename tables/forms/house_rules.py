"""Every rule as an optional field. One that is left blank keeps the preset's value."""

import json
from typing import Any
from urllib.parse import urlencode

from django import forms

from tables.engine.errors import RulesError
from tables.engine.rules import CHOICES, KEYS, MAX_PENETRATION, RANGES, Rules
from tables.phrases import _, ngettext

from .typed import PercentField

LABELS = {
    "decks": _("Decks"),
    "penetration": _("Dealt before a shuffle (%)"),
    "dealer_hits_soft_17": _("Dealer hits soft 17"),
    "hole_card": _("Dealer takes a hole card"),
    "natural_pays": _("Blackjack pays"),
    "win_pays": _("Other wins pay"),
    "natural_always_wins": _("Blackjack always wins"),
    "dealer_wins_ties": _("Dealer wins ties"),
    "double": _("Double on"),
    "double_after_split": _("Double after a split"),
    "max_hands": _("Split to at most"),
    "resplit_aces": _("Split aces again"),
    "surrender": _("Late surrender"),
    "insurance": _("Insurance"),
    "max_cards": _("Most cards in a hand"),
}
CONFLICTS = {
    "surrender": _("Surrender needs a hole card. Turn surrender off, or the hole card on."),
    "natural_pays": _("A blackjack cannot pay less than other wins."),
}
_DOUBLES = {
    "any": _("Any two cards"),
    "9-11": _("Hard 9 to 11"),
    "10-11": _("Hard 10 or 11"),
    "none": _("Never"),
}


def worded(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    match key:
        case "penetration":
            return str(round(value * 100))
        case "double":
            return _DOUBLES[value]
        case "max_hands":
            return (
                ngettext("%(count)s hand", "%(count)s hands", value)
                if value > 1
                else _("No splitting")
            )
    return _("No limit") if value is None else str(value)


def _options(key: str) -> list[Any]:
    if key in RANGES:
        return [*([None] if key == "max_cards" else []), *RANGES[key]]
    return list(CHOICES.get(key, (True, False)))


def as_field_value(key: str, value: Any) -> str:
    if key == "penetration":
        return worded(key, value)
    return value if isinstance(value, str) else json.dumps(value)


def query_for(rules: Rules) -> str:
    """A query string that gives a RulesForm exactly these rules, whatever its preset."""
    return urlencode({key: as_field_value(key, getattr(rules, key)) for key in KEYS})


def choice_field(key: str, label: str, *, required: bool = False) -> forms.Field:
    values = {as_field_value(key, value): value for value in _options(key)}
    choices = [(text, worded(key, value)) for text, value in values.items()]
    return forms.TypedChoiceField(
        label=label,
        choices=choices if required else [("", _("As the preset")), *choices],
        coerce=values.__getitem__,
        required=required,
    )


def rule_fields(*, required: bool = False) -> dict[str, forms.Field]:
    most = round(MAX_PENETRATION * 100)
    return {
        key: PercentField(0, most, label=str(LABELS[key]), required=required)
        if key == "penetration"
        else choice_field(key, str(LABELS[key]), required=required)
        for key in KEYS
    }


def chosen_rules(form: forms.BaseForm, base: dict[str, Any]) -> Rules | None:
    """`base` with the form's choices on top. A conflict is added to the form's errors."""
    chosen = {key: form.cleaned_data.get(key, "") for key in KEYS}
    share = chosen["penetration"]
    chosen["penetration"] = share / 100 if isinstance(share, int) else ""
    try:
        return Rules(**base | {key: value for key, value in chosen.items() if value != ""})
    except RulesError as error:
        form.add_error(error.key, CONFLICTS.get(error.key, str(error)))
        return None
