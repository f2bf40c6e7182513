from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tables.chances import match
from tables.common.fields import LineField, NameField, SwitchField, WholeField
from tables.contests.kinds import KINDS
from tables.contests.tournaments import draw
from tables.engine.rules import Rules
from tables.engine.side_bets import PayTables, pay_tables
from tables.house_rules.fields import (
    AS_USUAL,
    choice_field,
    worded,
)
from tables.house_rules.forms import RulesForm
from tables.models import Club, Level, Preset, Setup, SiteLimits
from tables.models.notices import bets
from tables.models.site import FEWEST_ROUNDS, check_stakes
from tables.words import Words
from tables.words.numbers import figure, seconds

HOURS = {"hour": 1, "day": 24, "week": 7 * 24}
LENGTHS = (10, 20, 30)
STAKES = ("starting_chips", "min_bet", "max_bet", "rebuys")
CLOCKS = (10, 15, 20, 30, 45, 60, 90, 120, 300)


class NewTableForm(RulesForm):
    name = NameField(label=gettext_lazy("Your name"))
    seats = forms.TypedChoiceField(label=gettext_lazy("Seats"), coerce=int, required=False)
    clock = forms.ChoiceField(label=gettext_lazy("Time for each turn"), required=False)
    format = forms.ChoiceField(
        choices=[(name, name) for name in KINDS],
        required=False,
        error_messages={"invalid_choice": gettext_lazy("That is not a way to play here.")},
    )
    title = LineField(
        label=gettext_lazy("Name your club"), max_length=Club.TITLE_LENGTH, required=False
    )
    hints = SwitchField(label=gettext_lazy("Hints"), usual=AS_USUAL)
    quick = SwitchField(label=gettext_lazy("Quick deal"), usual=gettext_lazy("Off"))
    chances = SwitchField(label=gettext_lazy("Show win chances"), usual=gettext_lazy("On"))
    side_bets = SwitchField(label=gettext_lazy("Side bets"), usual=AS_USUAL)
    lasts = forms.ChoiceField(
        label=gettext_lazy("Open for"),
        choices=[
            ("hour", gettext_lazy("An hour")),
            ("day", gettext_lazy("A day")),
            ("week", gettext_lazy("A week")),
        ],
        initial="day",
        required=False,
    )
    start = forms.ChoiceField(
        label=gettext_lazy("Start"),
        choices=[
            ("", gettext_lazy("Each when ready")),
            ("held", gettext_lazy("Together, on my go")),
        ],
        required=False,
    )
    setup: Setup

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.limits = site = SiteLimits.current()
        self.set_choices("seats", [(n, str(n)) for n in range(1, site.max_seats + 1)])
        self.fields["seats"].initial = min(self.presets[0].seats, site.max_seats)
        self.fields["seats"].error_messages["invalid_choice"] = ngettext(
            "A table has %(count)s seat.", "A table has 1 to %(count)s seats.", site.max_seats
        ) % {"count": figure(site.max_seats)}
        ends = {site.shortest_clock, site.default_clock, site.longest_clock}
        self.clocks = lengths = sorted(ends | {n for n in CLOCKS if min(ends) < n < max(ends)})
        self.set_choices("clock", [*((n, seconds(n)) for n in lengths), ("none", _("No clock"))])
        self.fields["clock"].initial = site.default_clock
        bets = site.lowest_bet, site.highest_bet
        stakes = {
            "starting_chips": WholeField(
                site.lowest_bet, site.starting_chips, label=_("Starting chips"), required=False
            ),
            "rebuys": choice_field("rebuys", _("More chips when broke")),
            "min_bet": WholeField(*bets, label=_("Lowest bet"), required=False),
            "max_bet": WholeField(*bets, label=_("Highest bet"), required=False),
        }
        self.fields.update(stakes)
        for name in ("starting_chips", "min_bet", "max_bet"):
            self.fields[name].widget.attrs["placeholder"] = AS_USUAL
        usual = min(match.USUAL_ROUNDS, site.most_rounds)
        self.fields["rounds"] = WholeField(
            FEWEST_ROUNDS, site.most_rounds, label=_("Rounds"), required=False, initial=usual
        )

    @property
    def stake_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in STAKES]

    @property
    def stakes_in_use(self) -> bool:
        return any(field.value() or field.errors for field in self.stake_fields)

    @property
    def stakes_shown(self) -> str:
        """A page without JavaScript posts this back, to say what it was drawn with."""
        filled = {field.name: field.value() for field in self.stake_fields if field.value()}
        return urlencode({"preset": self.chosen_preset.pk, **filled})

    def full_clean(self) -> None:
        in_doubt = self._reset_stakes() if self.is_bound else []
        super().full_clean()
        question = _(
            "%(game)s usually has: %(value)s. Clear yours to play with that, or send the form "
            "again to keep yours."
        )
        for name in in_doubt:
            if name not in self.errors:
                preset = self.chosen_preset
                usual = {"game": preset.shown_name, "value": self.defaults(preset)[name]}
                self.add_error(name, question % usual)

    def _reset_stakes(self) -> list[str]:
        """Choosing a preset resets the stakes, as static/js/presets.js does where it runs.
        Gives any that were typed, perhaps for the old preset, and that the new one would change."""
        shown = dict(parse_qsl(self.data.get("stakes_shown", "")))
        new = self.chosen_preset
        if shown.get("preset", str(new.pk)) == str(new.pk):
            return []
        carried = [name for name in STAKES if self.data.get(name) == shown.get(name)]
        self.data = {name: text for name, text in self.data.items() if name not in carried}
        old = next((one for one in self.presets if str(one.pk) == shown["preset"]), new)
        if self.data.get("format", "") not in ("", "table"):  # a contest shows no stakes
            self.data = {name: text for name, text in self.data.items() if name not in STAKES}
        before, after = self.defaults(old), self.defaults(new)
        return [name for name in STAKES if self.data.get(name) and before[name] != after[name]]

    @property
    def has_folded_errors(self) -> bool:
        return bool(set(self.errors) - {"name", "format", NON_FIELD_ERRORS})

    @property
    def choices_made(self) -> dict[str, str]:
        """What to start from next time. A title names one club only."""
        return {
            name: text
            for name in self.fields.keys() - {"name", "title"}
            if (text := self.data.get(name))
        }

    @property
    def lengths(self) -> list[str]:
        """Those on offer. One that was posted or is being repeated stays among them."""
        offered = {str(min(length, self.limits.most_rounds)) for length in LENGTHS}
        chosen = str(self["rounds"].value() or "")
        return sorted(
            offered | ({chosen} if chosen.isdecimal() and len(chosen) < 3 else set()), key=int
        )

    @property
    def most_in_a_tournament(self) -> int:
        return draw.most_players(self.limits.max_seats)

    @property
    def tournament_minutes(self) -> list[int]:
        """For each of `lengths`."""
        return [draw.minutes_for(int(length)) for length in self.lengths]

    @property
    def contest_stakes(self) -> str:
        chips, lowest, most = self.limits.contest_stakes.values()
        first, second, third = (figure(match.highest_bet(n, lowest, most)) for n in range(3))
        figures = _(
            "Everyone starts with %(chips)s chips, and gets no more. Bets go from %(lowest)s to "
            "%(first)s, and later up to %(second)s, then %(third)s."
        ) % {
            "chips": figure(chips),
            "lowest": figure(lowest),
            "first": first,
            "second": second,
            "third": third,
        }
        usual = match.STARTING_CHIPS, match.LOWEST_BET, match.HIGHEST_BETS[-1]
        if (chips, lowest, most) == usual:
            return figures
        return _("On this site: %(stakes)s") % {"stakes": figures}

    def stakes(self, preset: Preset) -> dict[str, int]:
        return self.limits.bind(preset.starting_chips, preset.min_bet, preset.max_bet)

    def caveat(self, preset: Preset) -> str:
        chips, lowest, highest = self.stakes(preset).values()
        if (chips, lowest, highest) == (
            preset.starting_chips,
            preset.min_bet,
            preset.max_bet or highest,
        ):
            return ""
        return ngettext(
            "On this site: %(count)s chip, and %(bets)s.",
            "On this site: %(count)s chips, and %(bets)s.",
            chips,
        ) % {"count": figure(chips), "bets": bets(lowest, highest)}

    def defaults(self, preset: Preset) -> dict[str, Words]:
        stakes = {key: figure(value) for key, value in self.stakes(preset).items()}
        seats = str(min(preset.seats, self.limits.max_seats))
        others = {"rebuys": worded("rebuys", preset.rebuys), "seats": seats}
        others["side_bets"] = _("On") if preset.rules.get("side_bets") else _("Off")
        return super().defaults(preset) | stakes | others

    def _side_bets(self, preset: Preset) -> PayTables:
        own, wanted = Rules.from_json(preset.rules).side_bets, self.cleaned_data["side_bets"]
        if wanted is None:
            return own
        return (own or pay_tables(self.limits.side_bets)) if wanted else ()

    def clean(self) -> None:
        super().clean()
        data, preset = self.cleaned_data, self.chosen_preset
        stakes: dict[str, Any] = {
            key: data.get(key) or value for key, value in self.stakes(preset).items()
        }
        if self.errors or not self.rules:
            return
        try:
            if data["format"] in ("", "table"):  # a contest has stakes of its own
                check_stakes(**stakes)
        except ValidationError as error:
            self.add_error("min_bet", error)
            return
        clock = data["clock"] or self.limits.default_clock
        changed = self.rules != replace(Rules.from_json(preset.rules), side_bets=())
        self.setup = Setup(
            name=preset.name,
            preset=preset.key,
            house_rules=changed,
            rules=replace(self.rules, side_bets=self._side_bets(preset)),
            level=data["level"] or Level.EASY,
            seats=data["seats"] or min(preset.seats, self.limits.max_seats),
            rebuys=preset.rebuys if data["rebuys"] == "" else data["rebuys"],
            clock_seconds=None if clock == "none" else int(clock),
            format=data["format"] or "table",
            rounds=data["rounds"],
            held=bool(data["start"]),
            hints=data["hints"],
            hours=HOURS[data["lasts"] or "day"],
            quick=bool(data["quick"]),
            chances=data["chances"] is not False,
            **stakes,
        )
