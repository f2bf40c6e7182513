import unicodedata
from typing import Any

from django.contrib.auth.hashers import check_password, make_password
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext as _

from tables.chances.match import HIGHEST_BETS, LOWEST_BET, MOST_ROUNDS, STARTING_CHIPS
from tables.engine.errors import EngineError
from tables.engine.rules import MAX_SEATS, Rules
from tables.engine.side_bets import USUAL_PAYS
from tables.words import Words
from tables.words.numbers import figure

from .base import check, random_id
from .stored_words import preset_words, rules_blurb

MOST_CHIPS = 10**9
FEWEST_ROUNDS = 3
SHORTEST_PASSPHRASE, LONGEST_PASSPHRASE = 6, 100


def between(lowest: int, highest: int) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


def valid_rules(data: object) -> None:
    try:
        Rules.from_json(data)
    except EngineError as error:
        raise ValidationError(str(error)) from None


def usual_side_bets() -> dict[str, list[int]]:
    return {key: list(pays) for key, pays in USUAL_PAYS}


def bare(phrase: str) -> str:
    """A passphrase without what people type differently: case, spaces, punctuation and accents."""
    plain = unicodedata.normalize("NFKD", phrase).upper().casefold()  # by way of I, for a dotless i
    return "".join(c for c in plain if unicodedata.category(c)[0] in "LN")


def valid_passphrase(phrase: str) -> None:
    if len(bare(phrase)) < SHORTEST_PASSPHRASE:
        raise ValidationError(f"Use at least {SHORTEST_PASSPHRASE} letters or digits.")


def check_stakes(min_bet: int | None, max_bet: int | None, starting_chips: int | None) -> None:
    """None stands for a value that is unlimited, or has already been refused."""
    if min_bet and max_bet and min_bet > max_bet:
        stakes = {"lowest": figure(min_bet), "highest": figure(max_bet)}
        raise ValidationError(
            _("The lowest bet (%(lowest)s) is above the highest (%(highest)s).") % stakes
        )
    if min_bet and starting_chips and min_bet > starting_chips:
        raise ValidationError(
            _(
                "The lowest bet (%(lowest)s) is above the starting chips (%(chips)s), "
                "so no one could bet."
            )
            % {"lowest": figure(min_bet), "chips": figure(starting_chips)}
        )


class SiteLimits(models.Model):
    """One row. Limits are in whole chips."""

    max_seats = models.PositiveSmallIntegerField(
        "seats at a table",
        default=MAX_SEATS,
        validators=between(1, MAX_SEATS),
        help_text=f"The most that a host may choose, from 1 to {MAX_SEATS}.",
    )
    lowest_bet = models.PositiveIntegerField(
        default=1,
        validators=between(1, MOST_CHIPS),
        help_text="No table's minimum bet may be below this. A preset's is raised to it.",
    )
    highest_bet = models.PositiveIntegerField(
        default=100_000,
        validators=between(1, MOST_CHIPS),
        help_text="No table's maximum bet may be above this, “all you hold” included.",
    )
    starting_chips = models.PositiveIntegerField(
        "most starting chips",
        default=5_000_000,
        validators=between(1, MOST_CHIPS),
        help_text="The most that a table may give each player. A preset's are lowered to it.",
    )
    shortest_clock = models.PositiveSmallIntegerField(
        default=10,
        validators=between(5, 600),
        help_text="The shortest turn clock that a host may choose, in seconds.",
    )
    default_clock = models.PositiveSmallIntegerField(
        default=30,
        validators=between(5, 600),
        help_text="The turn clock unless the host chooses another, in seconds.",
    )
    longest_clock = models.PositiveSmallIntegerField(
        default=120,
        validators=between(5, 600),
        help_text="The longest that a host may choose, in seconds. A host may also choose none.",
    )
    rebuys = models.PositiveSmallIntegerField(
        "rebuys in a session",
        null=True,
        blank=True,
        help_text="After this many, going broke is game over. Empty means no limit.",
    )
    open_tables = models.PositiveSmallIntegerField(
        "open tables for each player",
        default=20,
        validators=between(1, 1000),
        help_text="How many tables one player may host at once. A table left empty does not count.",
    )
    most_rounds = models.PositiveSmallIntegerField(
        "rounds in a match or challenge",
        default=MOST_ROUNDS,
        validators=between(FEWEST_ROUNDS, MOST_ROUNDS),
        help_text=f"The most that a host may choose, from {FEWEST_ROUNDS} to {MOST_ROUNDS}.",
    )
    new_tables = models.BooleanField(
        "allow new tables", default=True, help_text="Turn this off to let the site wind down."
    )
    no_daily = models.BooleanField(
        "turn off the daily challenge",
        default=False,
        help_text="Entries under way can be finished.",
    )
    chat = models.BooleanField(
        "allow chat", default=True, help_text="Covers reactions too. Old lines stay."
    )
    # What a host can add to a preset that has none, as in the rule `side_bets`.
    side_bets = models.JSONField(default=usual_side_bets, editable=False)
    passphrase = models.CharField(max_length=128, blank=True, default="")  # hashed
    # A digest of the cookie that this passphrase earned before it was hashed, if it is that old.
    earlier_pass = models.CharField(max_length=64, blank=True, default="", editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "site limits"
        constraints = [
            check("one_row_of_limits", Q(id=1)),
            check("site_bets_in_order", Q(lowest_bet__lte=F("highest_bet"))),
        ]

    def __str__(self) -> str:
        return "Site limits"

    @classmethod
    def current(cls) -> "SiteLimits":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    def set_passphrase(self, phrase: str) -> None:
        self.passphrase, self.earlier_pass = make_password(bare(phrase)) if phrase else "", ""

    def is_passphrase(self, typed: str) -> bool:
        return check_password(bare(typed), self.passphrase)

    def bind(self, starting_chips: int, min_bet: int, max_bet: int | None) -> dict[str, Any]:
        """The nearest stakes that these limits allow."""
        min_bet = min(max(min_bet, self.lowest_bet), self.highest_bet, self.starting_chips)
        return {
            "starting_chips": max(min(starting_chips, self.starting_chips), min_bet),
            "min_bet": min_bet,
            "max_bet": max(min(max_bet or self.highest_bet, self.highest_bet), min_bet),
        }

    @property
    def contest_stakes(self) -> dict[str, Any]:
        return self.bind(STARTING_CHIPS, LOWEST_BET, HIGHEST_BETS[-1])

    def clean(self) -> None:
        try:
            check_stakes(self.lowest_bet, self.highest_bet, self.starting_chips)
        except ValidationError as error:  # on a field, so that its constraint does not repeat it
            raise ValidationError({"lowest_bet": error}) from None
        clocks = [self.shortest_clock, self.default_clock, self.longest_clock]
        if all(clocks) and clocks != sorted(clocks):
            raise ValidationError(
                "The default clock must lie between the shortest and the longest."
            )


class Preset(models.Model):
    key = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    name = models.CharField(max_length=30, unique=True)
    blurb = models.CharField("one line about it", max_length=120)
    rules = models.JSONField(default=dict, blank=True, validators=[valid_rules])
    seats = models.PositiveSmallIntegerField(default=MAX_SEATS, validators=between(1, MAX_SEATS))
    starting_chips = models.PositiveIntegerField(default=1000, validators=between(1, MOST_CHIPS))
    min_bet = models.PositiveIntegerField(
        "lowest bet", default=5, validators=between(1, MOST_CHIPS)
    )
    max_bet = models.PositiveIntegerField(
        "highest bet",
        default=500,
        null=True,
        blank=True,
        validators=between(1, MOST_CHIPS),
        help_text="Empty means all you hold, up to the site's highest bet.",
    )
    rebuys = models.BooleanField(default=True, help_text="Without them, going broke is game over.")
    position = models.PositiveSmallIntegerField(
        default=10, help_text="Presets are offered in this order. The first is the default."
    )
    retired = models.BooleanField(
        default=False, help_text="A retired preset is no longer offered. Its tables play on."
    )

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def offered(cls) -> list["Preset"]:
        """The first is the default."""
        standard = cls(pk=0, key="casino", name="Casino", blurb="The standard game.")
        return list(cls.objects.filter(retired=False)) or [standard]

    @property
    def shown_name(self) -> Words:
        return preset_words(self.key, self.name)

    @property
    def shown_blurb(self) -> Words:
        return preset_words(self.key, self.blurb)

    @property
    def rules_blurb(self) -> Words:
        """For a contest, which has its own stakes, or a chart, which has none."""
        return rules_blurb(self.key, self.blurb)

    def clean(self) -> None:
        check_stakes(self.min_bet, self.max_bet, self.starting_chips)


class Usage(models.Model):
    """How much of a rate limit one client has used. In the database, so all processes share it."""

    key = models.CharField(max_length=80, primary_key=True)
    ends = models.BigIntegerField(help_text="When the window ends, in Unix time.")
    used = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.key
