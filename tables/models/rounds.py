import secrets

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from tables.chances.match import Match, Standing
from tables.engine import record, shoe, state
from tables.engine.side_bets import MOST_ODDS

from .base import Tracked, check, random_id


def new_seed() -> str:
    return secrets.token_hex(32)


class Shoe(Tracked):
    table = models.ForeignKey("Table", models.CASCADE, related_name="shoes", db_index=False)
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField(default=shoe.VERSION)
    seed = models.CharField(max_length=64, default=new_seed, editable=False)  # secret until retired
    player_seeds = models.JSONField(default=dict)  # each with the bankroll that sent it
    dealt = models.PositiveSmallIntegerField(default=0)  # cards used by settled rounds
    shown = models.JSONField(default=dict)  # how many of each value those were
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="shoe_numbers"),
            models.UniqueConstraint(
                fields=["table"], condition=Q(retired_at=None), name="one_live_shoe"
            ),
        ]

    def __str__(self) -> str:
        return f"Shoe {self.number}"

    @property
    def seeds(self) -> shoe.Seeds:
        table, rules, players = self.table, self.table.rules, tuple(sorted(self.player_seeds))
        if shared := table.shared_seeds:
            return shared.for_round(self.number)
        return shoe.Seeds(
            table.public_id, self.number, rules.decks, self.seed, players, rules.hooks.ranks
        )


class Mover(models.TextChoices):
    PLAYER = "player"
    CLOCK = "clock"
    LEAVING = "leaving"
    HOST = "host"
    OTHER = "other"  # another player, for one who is disconnected
    BOT = "bot"


class Round(Tracked):
    public_id = models.CharField(max_length=20, unique=True, default=random_id)
    table = models.ForeignKey("Table", models.PROTECT, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="rounds")
    offset = models.PositiveSmallIntegerField()
    record = models.JSONField()  # holds the hole card: never show it before `settled_at`
    movers = models.JSONField(default=list)  # who made each of the record's moves
    # For each move by someone who was counting, by its position in the record: the cards that
    # they had seen since the shuffle, as how many aces, twos and so on.
    seen = models.JSONField(default=dict)
    # In a match: its rules, and the places whose bet was made for them. Release 1.1 kept neither.
    match = models.JSONField(null=True)
    automatic_bets = models.JSONField(default=list)
    dealt_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="round_numbers"),
            models.UniqueConstraint(
                fields=["table"], condition=Q(settled_at=None), name="one_round_in_play"
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.public_id])

    def standing_in(self, match: Match) -> Standing:
        bets = record.Record.from_json(self.record).bets
        return Standing(match, self.number, tuple(bet.chips for bet in bets))

    @property
    def standing(self) -> Standing | None:
        """Before the bets, if the round is graded as a match's."""
        return self.standing_in(Match(**self.match)) if self.match else None

    def replayed(self) -> state.Round:
        return record.replay(record.Record.from_json(self.record)).round


class Play(models.Model):
    """One seat's part in a settled round, with what it was really paid."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="plays", db_index=False)
    place = models.PositiveSmallIntegerField()
    staked = models.BigIntegerField()
    returned = models.BigIntegerField()
    outcomes = models.JSONField()  # one for each hand

    # Its number and the running net in each of three histories: a page or chart of any of them
    # is then a lookup by number, however long the history is.
    sitting = models.ForeignKey("Sitting", models.PROTECT, related_name="plays", db_index=False)
    sitting_number = models.PositiveIntegerField()
    balance = models.BigIntegerField()
    bankroll = models.ForeignKey("Bankroll", models.PROTECT, related_name="plays", db_index=False)
    bankroll_number = models.PositiveIntegerField()
    bankroll_net = models.BigIntegerField()
    player = models.ForeignKey("Player", models.PROTECT, related_name="plays", db_index=False)
    player_number = models.PositiveIntegerField()
    player_net = models.BigIntegerField()

    graded = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], name="play_to_grade", condition=Q(graded=False)),
            models.Index(fields=["bankroll", "bankroll_number"], name="play_of_bankroll"),
            models.Index(fields=["player", "player_number"], name="play_of_player"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["round", "place"], name="one_play_a_place"),
            models.UniqueConstraint(fields=["sitting", "sitting_number"], name="play_numbers"),
            check(
                "play_amounts", Q(staked__gt=0, returned__range=(0, (MOST_ODDS + 1) * F("staked")))
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.place + 1} of round {self.round_id}"

    @property
    def net(self) -> int:
        return self.returned - self.staked
