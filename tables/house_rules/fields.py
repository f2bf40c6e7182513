"""Every rule as an optional field. One that is left blank keeps the preset's value."""

import json
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from tables.common.fields import PercentField
from tables.engine.errors import RulesError
from tables.engine.rules import CHOICES, KEYS, MAX_PENETRATION, RANGES, Rules
from tables.words import Words
from tables.words.numbers import figure

AS_USUAL = gettext_lazy("As usual")
LABELS = {
    "variant": gettext_lazy("Variant"),
    "decks": gettext_lazy("Decks"),
    "penetration": gettext_lazy("Cards dealt before a shuffle (%)"),
    "dealer_hits_soft_17": gettext_lazy("Dealer hits soft 17"),
    "hole_card": gettext_lazy("Dealer takes a hole card"),
    "natural_pays": gettext_lazy("Blackjack pays"),
    "win_pays": gettext_lazy("Other wins pay"),
    "natural_always_wins": gettext_lazy("Blackjack always wins"),
    "dealer_wins_ties": gettext_lazy("Dealer wins ties"),
    "double": gettext_lazy("Double on"),
    "double_after_split": gettext_lazy("Double after a split"),
    "max_hands": gettext_lazy("Split to at most"),
    "resplit_aces": gettext_lazy("Split aces again"),
    "surrender": gettext_lazy("Late surrender"),
    "insurance": gettext_lazy("Insurance"),
    "max_cards": gettext_lazy("Most cards in a hand"),
}
CONFLICTS = {
    "surrender": gettext_lazy(
        "Surrender needs a hole card. Turn surrender off, or the hole card on."
    ),
    "natural_pays": gettext_lazy("A blackjack cannot pay less than other wins."),
    "hole_card": gettext_lazy("Spanish and Free Bet need a hole card."),
    "win_pays": gettext_lazy("In Spanish and Free Bet, other wins must pay 1:1."),
    "max_cards": gettext_lazy("Spanish and Free Bet cannot limit the cards in a hand."),
}
_VARIANTS = {
    "standard": pgettext_lazy("a variant", "Standard"),
    "spanish": gettext_lazy("Spanish"),
    "free_bet": gettext_lazy("Free Bet"),
}
_DOUBLES = {
    "any": gettext_lazy("Any two cards"),
    "9-11": gettext_lazy("Hard 9 to 11"),
    "10-11": gettext_lazy("Hard 10 or 11"),
    "none": gettext_lazy("Never"),
}


def worded(key: str, value: Any) -> Words:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    match key:
        case "penetration":
            return str(round(value * 100))
        case "variant":
            return _VARIANTS[value]
        case "double":
            return _DOUBLES[value]
        case "max_hands":
            return (
                ngettext("%(count)s hand", "%(count)s hands", value) % {"count": figure(value)}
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
        return str(worded(key, value))
    return value if isinstance(value, str) else json.dumps(value)


def query_for(rules: Rules) -> str:
    """A query string that gives a RulesForm exactly these rules, whatever its preset."""
    return urlencode({key: as_field_value(key, getattr(rules, key)) for key in LABELS})


def choice_field(key: str, label: Words, *, required: bool = False) -> forms.Field:
    values = {as_field_value(key, value): value for value in _options(key)}
    choices = [(text, worded(key, value)) for text, value in values.items()]
    return forms.TypedChoiceField(
        label=label,
        choices=choices if required else [("", AS_USUAL), *choices],
        coerce=values.__getitem__,
        required=required,
    )


def rule_fields(*, required: bool = False) -> dict[str, forms.Field]:
    most = round(MAX_PENETRATION * 100)
    return {
        key: PercentField(0, most, label=LABELS[key], required=required)
        if key == "penetration"
        else choice_field(key, LABELS[key], required=required)
        for key in LABELS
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
