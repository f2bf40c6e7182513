from django.conf import settings
from django.db import models
from django.utils import timezone

from .base import NAME_LENGTH, Totals


class Player(Totals):
    name = models.CharField(max_length=NAME_LENGTH)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player"
    )
    bot = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Key(models.Model):
    """A secret that stands for a player. Only its hash is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} of player {self.player_id}"


class Device(Key):
    """A browser, known by its cookie."""


class Handover(Key):
    """A one-time link that carries a player to another browser."""
