"""Pay tables, as the operator edits them in a preset and in the site's limits."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import translation

from tables.engine.rules import Rules
from tables.engine.side_bets import MOST_ODDS, SIDE_BETS
from tables.odds.side_bets import house_edges
from tables.words.side_bets import LINES, NAMES


class PayTableField(forms.CharField):
    """Reads "25, 12, 6", "25 12 6", "25/12/6", "25:1, 12:1, 6:1" or "[25, 12, 6]"."""

    def __init__(self, key: str) -> None:
        self.usual = SIDE_BETS[key].usual_pays
        with translation.override("en"):
            lines = "; ".join(str(line).lower() for line in LINES[key])
        super().__init__(
            label=NAMES[key],
            required=False,
            help_text=f"What each pays, to 1: {lines}. Usually {as_text(self.usual)}.",
        )

    def clean(self, value: Any) -> list[int]:
        text = re.sub(r"\s*(:|to)\s*1\b", "", super().clean(value))
        typed = re.findall(r"[^\s,;/\[\]]+", re.sub(r"\b1,000\b", "1000", text))
        pays = [int(word) for word in typed if word.isdecimal() and len(word) < 10]
        fit = len(typed) == len(pays) == len(self.usual) and all(0 < n <= MOST_ODDS for n in pays)
        if typed and not fit:
            raise ValidationError(
                f"Give {len(self.usual)} whole numbers from 1 to {MOST_ODDS:,}, "
                f"such as {as_text(self.usual)}. Leave it empty not to offer this bet."
            )
        return pays


def as_text(pays: Sequence[int]) -> str:
    return ", ".join(map(str, pays))


class PayTablesForm(forms.ModelForm):  # type: ignore[type-arg]
    """Has a field for each side bet. A subclass says where its row keeps them."""

    pairs = PayTableField("pairs")
    three_card = PayTableField("three_card")
    dealer_bust = PayTableField("dealer_bust")

    def stored_pays(self) -> dict[str, list[int]]:
        raise NotImplementedError

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update({key: as_text(self.stored_pays().get(key, ())) for key in SIDE_BETS})

    def chosen_pays(self) -> dict[str, list[int]]:
        """A post that leaves one out keeps it."""
        posted = {key: self.cleaned_data.get(key) or [] for key in SIDE_BETS if key in self.data}
        return {key: pays for key, pays in (self.stored_pays() | posted).items() if pays}


def tell_edges(request: HttpRequest, rules: Rules, game: str) -> None:
    hard = house_edges(rules.hard())
    for key, edge in house_edges(rules).items():
        line = f"{NAMES[key]} in {game}: the house edge is {edge:.2f}%"
        if hard[key] != edge:
            line += f", or {hard[key]:.2f}% at the hard level"
        if min(edge, hard[key]) < 0:
            messages.warning(request, f"{line}. Below zero, players win in the long run.")
        else:
            messages.info(request, f"{line}.")
