"""What the coach made of each player's decisions."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone


class Report(models.Model):
    """Totals for a session's first `rounds` rounds. Amounts are in hundredths of a chip."""

    sitting = models.OneToOneField("Sitting", models.CASCADE, primary_key=True)
    rounds = models.PositiveIntegerField(default=0)
    wagered = models.BigIntegerField(default=0)  # first bets only
    net = models.BigIntegerField(default=0)
    side_wagered = models.BigIntegerField(default=0)  # on side bets
    side_net = models.BigIntegerField(default=0)  # their part of `net`
    decisions = models.PositiveIntegerField(default=0)  # these two count moves, and no bets
    mistakes = models.PositiveIntegerField(default=0)
    cost = models.BigIntegerField(default=0)
    # In a match: how many bets were judged, and the win chance that all mistakes gave up.
    bets = models.PositiveIntegerField(default=0)
    given_up = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"Report on session {self.pk}"

    @property
    def was_judged_as_a_match(self) -> bool:
        return self.given_up is not None and bool(self.decisions or self.bets)


class Mistake(models.Model):
    """A move, or a match's bet. Most moves are judged by the chart. Bets, and the moves of a
    match's last round, are judged by the win chance: they have a `verdict`, and no `cost`."""

    play = models.ForeignKey("Play", models.CASCADE, db_index=False)
    move = models.PositiveSmallIntegerField(null=True)  # its position in the record. None: the bet
    cost = models.BigIntegerField()
    given_up = models.FloatField(default=0)  # of the win chance, from 0 to 1
    verdict = models.JSONField(null=True)  # see chances/verdicts.py
    sitting = models.ForeignKey("Sitting", models.CASCADE, related_name="mistakes", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="mistakes")
    learned = models.BooleanField(default=False)  # answered rightly in Retry since
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["sitting", "cost"], name="mistake_by_cost"),
            models.Index(
                fields=["player", "tried_at"], name="mistake_to_retry", condition=Q(learned=False)
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["play", "move"], name="graded_once"),
            models.UniqueConstraint(fields=["play"], condition=Q(move=None), name="one_bet_a_play"),
        ]

    def __str__(self) -> str:
        return f"Mistake {self.pk}"

    @property
    def retry_url(self) -> str:
        if self.verdict:
            return f"{reverse('puzzles')}?retry={self.pk}"
        return f"{reverse('retry')}?mistake={self.pk}"


class Review(models.Model):
    """Everyone's win chance through a finished match."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True)
    chances = models.JSONField()  # for each round: before its bets, in its dealing order

    def __str__(self) -> str:
        return f"Review of table {self.pk}"
