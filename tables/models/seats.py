"""Amounts here are in hundredths of a chip."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from tables.engine.rules import MAX_SEATS
from tables.engine.side_bets import SIDE_BETS
from tables.engine.state import SideStake
from tables.words import Words

from .base import NAME_BYTES, Totals, Tracked, check, random_id
from .names import name_key, numbered
from .stored_words import shown_name

LABEL_BYTES = NAME_BYTES + 8  # with room for " (2)"
BADGES = MAX_SEATS * MAX_SEATS  # each colour with each shape


class BotLevel(models.TextChoices):
    """From the weakest."""

    ROOKIE = "rookie", gettext_lazy("Rookie")
    REGULAR = "regular", gettext_lazy("Regular")
    MASTER = "master", gettext_lazy("Master")


class Bankroll(Totals):
    """One person's chips at one table. It outlasts leaving. A shared device has one for each."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="bankrolls", db_index=False)
    player = models.ForeignKey("Player", models.PROTECT, related_name="bankrolls")
    slot = models.PositiveSmallIntegerField()  # which of the device's people, from 1
    name = models.CharField(max_length=LABEL_BYTES)
    name_key = models.TextField(default="", editable=False)  # see `rename`
    namesake = models.PositiveSmallIntegerField(default=0)  # the number that `name` ends in
    bot = models.BooleanField(default=False)
    bot_level = models.CharField(max_length=10, choices=BotLevel, blank=True)
    hinted = models.BooleanField(default=False)  # given hints, in a match that has none for all
    balance = models.BigIntegerField(default=0)
    stake = models.BigIntegerField(default=0)  # in play
    rebuys = models.PositiveIntegerField(default=0)  # new games too
    new_games = models.PositiveIntegerField(default=0)
    colour = models.PositiveSmallIntegerField(default=0)  # and badge: from 1 to BADGES
    last_round = models.PositiveIntegerField(default=0)  # the number of the last dealt to it
    tied_on = models.JSONField(default=list)  # the chips with which it began each play-off round

    class Meta(Totals.Meta):
        indexes = [
            models.Index(fields=["table", "name_key"], name="bankroll_names"),
            models.Index(fields=["table", "-net", "id"], name="bankroll_standings"),
        ]
        constraints = [
            *Totals.Meta.constraints,
            models.UniqueConstraint(fields=["table", "player", "slot"], name="one_bankroll_a_slot"),
            check("no_debt", Q(balance__gte=0, stake__gte=0)),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> Words:
        return shown_name(self.name, self.bot)

    @property
    def true_rebuys(self) -> int:
        return self.rebuys - self.new_games

    @property
    def given_name(self) -> str:
        return self.name.removesuffix(f" ({self.namesake})") if self.namesake else self.name

    def rename(self, name: str, number: int = 1) -> None:
        """A second Sam is number 2."""
        self.name, self.namesake = numbered(name, number), number if number > 1 else 0
        self.name_key = name_key(self.name) + " (bot)" * self.bot


class Sitting(Totals):
    """One stay in a seat. Pages call it a session."""

    class Ending(models.TextChoices):
        LEFT = "left", gettext_lazy("You left the table")
        GAME_OVER = "game_over", gettext_lazy("Game over")
        IDLE = "idle", gettext_lazy("Your seat was freed after 30 idle minutes")
        REMOVED = "removed", gettext_lazy("You were removed from the table")
        FREED = "freed", gettext_lazy("The host freed your seat")
        CLOSED = "closed", gettext_lazy("The table closed")
        FINISHED = "finished", gettext_lazy("It was played to the end")

    public_id = models.CharField(max_length=20, unique=True, default=random_id)
    bankroll = models.ForeignKey(Bankroll, models.PROTECT, related_name="sittings")
    player = models.ForeignKey("Player", models.PROTECT, related_name="sittings", db_index=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    starting_chips = models.BigIntegerField()
    added_chips = models.BigIntegerField(default=0)  # rebuys and the operator's adjustments
    rebuys = models.PositiveIntegerField(default=0)

    class Meta(Totals.Meta):
        indexes = [models.Index(fields=["player", "id"], name="sitting_history")]
        constraints = [
            *Totals.Meta.constraints,
            models.UniqueConstraint(
                fields=["bankroll"], condition=Q(ended_at=None), name="one_open_sitting"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.public_id])

    @property
    def final_chips(self) -> int:
        return self.starting_chips + self.added_chips + self.net


class Seat(Tracked):
    """An occupied place at a table. The row goes when the place is freed."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    bankroll = models.OneToOneField(Bankroll, models.PROTECT, related_name="seat")
    sitting = models.OneToOneField(Sitting, models.PROTECT, related_name="seat")
    decisions = models.PositiveIntegerField(default=0)  # how many it has made; see `token`
    picked_for = models.PositiveIntegerField(null=True)  # see `is_picked`
    bet = models.BigIntegerField(default=0)  # placed, and not yet dealt
    last_bet = models.BigIntegerField(default=0)
    side_bets = models.JSONField(default=dict)  # the stakes that go with `bet`, by key
    last_side_bets = models.JSONField(default=dict)
    place = models.PositiveSmallIntegerField(null=True)  # among the latest round's seats
    leaving = models.CharField(max_length=10, choices=Sitting.Ending, blank=True)
    absent = models.BooleanField(default=False)  # has left a contest, which keeps the seat
    sitting_out = models.BooleanField(default=False)  # in a contest, the clock plays for them
    plan = models.CharField(max_length=10, blank=True)  # a move chosen before its turn: a secret
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    plan_seen = models.JSONField(default=list)  # what a counter had seen when making the plan
    away = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)
    acted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_player_a_seat"),
            # Past MAX_SEATS is someone who waits for a bot to finish its round.
            check("seat_in_range", Q(position__range=(1, 2 * MAX_SEATS))),
            check("bet_not_negative", Q(bet__gte=0)),
        ]

    def __str__(self) -> str:
        return f"Seat {self.position}"

    @property
    def token(self) -> str:
        """Names this seat's pending decision, so that a form posted twice acts once."""
        return f"{self.pk}-{self.decisions}"

    @property
    def is_picked(self) -> bool:
        """On a shared device, it has asked for the controls. That lasts for one decision."""
        return self.picked_for == self.decisions

    @property
    def placed(self) -> int:
        """All that waits for the deal: the bet and its side bets."""
        return self.bet + sum(side.stake for side in self.side_stakes)

    @property
    def side_stakes(self) -> tuple[SideStake, ...]:
        placed = self.side_bets  # whose keys PostgreSQL keeps in an order of its own
        return tuple(SideStake(key, placed[key]) for key in SIDE_BETS if key in placed)

    @property
    def player_id(self) -> int:
        return self.bankroll.player_id

    @property
    def is_bot(self) -> bool:
        return self.bankroll.bot


class Coaching(Tracked):
    """What one device has asked of the coach at one table. All its people look at one screen."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="coaching", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="coaching")
    counting = models.BooleanField(default=False)  # the count is shown
    quizzed = models.BooleanField(default=False)  # it is hidden, and asked for now and then
    corrected = models.BooleanField(default=False)  # mistakes are pointed out
    counted_round = models.PositiveIntegerField(null=True)  # the last in which it stopped counting
    told_round = models.PositiveIntegerField(null=True)  # the last in which the quiz told the count
    count_answer = models.SmallIntegerField(null=True)  # given in that round

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_coaching")]

    def __str__(self) -> str:
        return f"Coaching of player {self.player_id}"

    @property
    def keeps_count(self) -> bool:
        return self.counting or self.quizzed
