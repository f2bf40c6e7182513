"""What the coach made of each player's decisions."""

from django.db import models
from django.db.models import Q
from django.utils import timezone


class Report(models.Model):
    """Totals for a session's first `rounds` rounds. Amounts are in hundredths of a chip."""

    sitting = models.OneToOneField("Sitting", models.CASCADE, primary_key=True)
    rounds = models.PositiveIntegerField(default=0)
    wagered = models.BigIntegerField(default=0)  # first bets only
    net = models.BigIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0)
    mistakes = models.PositiveIntegerField(default=0)
    cost = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Report on session {self.pk}"


class Mistake(models.Model):
    play = models.ForeignKey("Play", models.CASCADE, db_index=False)
    move = models.PositiveSmallIntegerField()  # its position in the round's record
    cost = models.BigIntegerField()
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
        constraints = [models.UniqueConstraint(fields=["play", "move"], name="graded_once")]

    def __str__(self) -> str:
        return f"Mistake {self.pk}"
