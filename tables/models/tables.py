from functools import cached_property

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.engine.rules import MAX_SEATS, Rules

from .base import CHARACTER_BYTES, Tracked, check, random_id
from .notices import worded
from .site import MOST_CHIPS, between
from .stored_words import game_words
from .watched import Watched


class Level(models.TextChoices):
    EASY = "easy", gettext_lazy("Easy")
    HARD = "hard", gettext_lazy("Hard")


class Table(Watched, Tracked):
    """Its limits and starting chips are in whole chips."""

    TABLE_ID = "id"
    ENTRY_MARK = "0"  # starts entrants' tokens and no others, which saves every move a query

    format = models.CharField(max_length=10, default="table", editable=False)  # see tables/formats
    token = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    public_id = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    name = models.CharField(max_length=50)
    host = models.ForeignKey("Player", models.PROTECT, related_name="hosted")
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
    locked = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    successor = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="tables")
    generation = models.PositiveIntegerField(default=0)  # of the club's link

    # For a contest
    length = models.PositiveSmallIntegerField("rounds", null=True)
    started_at = models.DateTimeField(null=True)
    first_seat = models.PositiveSmallIntegerField(default=1)  # the next deal starts here, or after
    playing_on = models.BooleanField(default=False)  # someone who is out has asked for a round
    played_out = models.BooleanField(default=False)  # it came to its own end, and was not closed
    result = models.OneToOneField("Result", models.PROTECT, null=True, related_name="table")

    # For an entrant's table
    challenge = models.ForeignKey("Challenge", models.PROTECT, null=True, related_name="entries")
    counted = models.BooleanField(default=True)  # false for a second entry that a log-in brought
    ends_at = models.DateTimeField(null=True)

    play_now = models.BooleanField(default=False)  # its founder's own, from the front page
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
                fields=["challenge"],
                name="entry_in_play",
                condition=Q(closed_at=None, challenge__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "host"],
                condition=Q(counted=True, challenge__isnull=False),
                name="one_entry_each",
            ),
            check("table_bets_in_order", Q(min_bet__gte=1, min_bet__lte=F("max_bet"))),
            check("table_chips_cover_a_bet", Q(starting_chips__gte=F("min_bet"))),
            check("table_seats_in_range", Q(seat_count__range=(1, MAX_SEATS))),
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.token])

    @property
    def title(self) -> str:
        return _("%(game)s %(code)s") % {"game": game_words(self.name), "code": self.code}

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


class Message(Watched):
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


class Match(Table):
    """For the admin, which lists matches apart."""

    class Meta:
        proxy = True
        verbose_name_plural = "matches"
