import zlib

from django.db import models
from django.utils import timezone

from .base import random_id
from .seats import LABEL_BYTES


class Claim(models.Model):
    """A new browser says that it is someone who has played in a club, and asks for their place."""

    class State(models.TextChoices):
        ASKED = "asked"
        DECLINED = "declined"
        CONFIRMED = "confirmed"  # the old browser can undo it
        ACCEPTED = "accepted"  # by the old browser
        UNDONE = "undone"

    public_id = models.CharField(max_length=20, unique=True, default=random_id)
    club = models.ForeignKey("Club", models.CASCADE, related_name="claims")
    claimant = models.ForeignKey("Player", models.CASCADE, related_name="claims")
    holder = models.ForeignKey("Player", models.CASCADE, related_name="lost_places")
    name = models.CharField(max_length=LABEL_BYTES)
    moved = models.JSONField(default=dict)  # each bankroll's id, with its name at the time
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    changed_at = models.DateTimeField(default=timezone.now)  # asked, and then confirmed

    def __str__(self) -> str:
        return f"Claim {self.pk}"

    @property
    def number(self) -> int:
        """On the claimant's screen and the founder's, to tell two who give one name apart."""
        return 100 + zlib.crc32(self.public_id.encode()) % 900
