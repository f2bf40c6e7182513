from functools import cached_property

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.engine import challenge
from tables.engine.rules import MAX_SEATS, Rules
from tables.words import Words, filled

from .base import CHARACTER_BYTES, Tracked, check, random_id
from .notices import worded
from .setup import Level
from .site import MOST_CHIPS, between
from .stored_words import preset_words

FINAL = 0


class Table(Tracked):
    """Its limits and starting chips are in whole chips."""

    format = models.CharField(max_length=10, default="table", editable=False)  # see play/game.py
    token = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    public_id = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    name = models.CharField(max_length=50)  # of its preset
    preset = models.CharField(max_length=20, blank=True, editable=False)  # that one's key
    house_rules = models.BooleanField(default=False)
    host = models.ForeignKey("Player", models.PROTECT, null=True, related_name="hosted")
    level = models.CharField(max_length=4, choices=Level, default=Level.EASY)
    stored_rules = models.JSONField(default=dict, editable=False)  # with the level applied
    starting_chips = models.PositiveIntegerField()
    rebuys = models.BooleanField()
    min_bet = models.PositiveIntegerField("lowest bet", validators=between(1, MOST_CHIPS))
    max_bet = models.PositiveIntegerField("highest bet", validators=between(1, MOST_CHIPS))
    seat_count = models.PositiveSmallIntegerField("seats", validators=between(1, MAX_SEATS))
    clock_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    hints = models.BooleanField(default=False)
    quick = models.BooleanField("quick deal", default=False)
    chances = models.BooleanField("win chances", default=True)  # shown, if it is a match
    locked = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True)  # when it closes by itself
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="tables")
    contest = models.ForeignKey("Contest", models.PROTECT, null=True, related_name="tables")
    heat = models.PositiveSmallIntegerField(null=True)  # of a tournament, from 1, or else FINAL
    places = models.PositiveSmallIntegerField(default=1)  # how many go through from it

    first_seat = models.PositiveSmallIntegerField(default=1)  # the next deal starts here, or after
    playing_on = models.BooleanField(default=False)  # someone who is out has asked for a round
    paused = models.BooleanField(default=False)  # between rounds, with no clock
    acted_at = models.DateTimeField(default=timezone.now)  # when a person last did anything
    changed_at = models.DateTimeField(null=True)  # if it is ahead, the clock has been put back
    # Changes when a restart ends a shoe, so that browsers can tell a restore from a swap.
    restart = models.CharField(max_length=8, blank=True, default="", editable=False)
    queued = models.BooleanField(default=False)  # a watcher may be waiting for a seat
    version = models.PositiveBigIntegerField(default=0)  # rises with every change
    feed_version = models.PositiveBigIntegerField(default=0)  # with chat, names and who has left
    shoe = models.ForeignKey("Shoe", models.SET_NULL, null=True, related_name="+")
    round = models.ForeignKey("Round", models.PROTECT, null=True, related_name="+")  # the latest
    departed = models.JSONField(default=list)  # [place, position, bankroll] of those who left it
    reveal_until = models.DateTimeField(default=timezone.now)  # when the last card has been shown
    awaited = models.CharField(max_length=40, blank=True)  # names the pending decision
    awaited_since = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)  # the clock that players see
    due_at = models.DateTimeField(null=True)  # when the sweeper next has work here

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="table_due", condition=Q(due_at__isnull=False)),
            models.Index(
                fields=["contest"],
                name="contest_in_play",
                condition=Q(closed_at=None, contest__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["contest", "heat"], name="one_draw_and_one_final"),
            check("table_bets_in_order", Q(min_bet__gte=1, min_bet__lte=F("max_bet"))),
            check("table_chips_cover_a_bet", Q(starting_chips__gte=F("min_bet"))),
            check("table_seats_in_range", Q(seat_count__range=(1, MAX_SEATS))),
        ]

    def __str__(self) -> str:
        return f"{self.name}{', house rules' * self.house_rules} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.token])

    @property
    def review_url(self) -> str:
        return reverse("review", args=[self.public_id])

    @property
    def game_name(self) -> Words:
        name = preset_words(self.preset, self.name)
        return (
            filled(gettext_lazy("%(game)s, house rules"), game=name) if self.house_rules else name
        )

    @property
    def title(self) -> str:
        """The one that its host typed, if there is one."""
        club = self.club or (self.contest.club if self.contest else None)
        if club and club.title:
            return club.title
        return _("%(game)s %(code)s") % {"game": self.game_name, "code": self.code}

    @property
    def shared_seeds(self) -> challenge.Seeds | None:
        """Where other tables are dealt the same cards."""
        return self.contest.seeds if self.contest and self.contest.seed else None

    @property
    def rounds_dealt(self) -> int:
        return self.round.number if self.round else 0

    @property
    def code(self) -> str:
        """Tells tables of the same name apart."""
        return self.public_id[:4].upper()

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_json(self.stored_rules)


class Message(models.Model):
    """A line of chat, or a notice. One with no code has text, to follow its subject's name."""

    LENGTH = 200

    table = models.ForeignKey(Table, models.CASCADE, db_index=False)
    bankroll = models.ForeignKey("Bankroll", models.CASCADE, null=True)
    watcher = models.ForeignKey("Watcher", models.CASCADE, null=True)
    notice = models.BooleanField(default=False)
    text = models.CharField(max_length=LENGTH * CHARACTER_BYTES, blank=True)
    code = models.CharField(max_length=20, blank=True)  # a Notice
    values = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "chat line"
        indexes = [models.Index(fields=["table", "id"], name="message_feed")]

    def __str__(self) -> str:
        return self.text or worded(self.code, str(self.bankroll or ""), self.values)
