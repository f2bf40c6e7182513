from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from .base import NAME_BYTES, Totals, random_id


class Player(Totals):
    public_id = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    name = models.CharField(max_length=NAME_BYTES)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player"
    )
    bot = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    own_table = models.ForeignKey("Table", models.SET_NULL, null=True, related_name="+")  # Play now
    # Deleted or merged, with rows still to be rewritten. That is done a batch at a time.
    untidy = models.BooleanField(default=False)
    # The rarer moves that need no more explaining, with spaces between. See play/experience.py.
    moves_met = models.CharField(max_length=200, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta(Totals.Meta):
        indexes = [models.Index(fields=["id"], name="player_to_tidy", condition=Q(untidy=True))]

    def __str__(self) -> str:
        return self.name

    def meet(self, moves: Iterable[str]) -> None:
        self.moves_met = " ".join(sorted({*self.moves_met.split(), *moves}))


class Username(models.Model):
    """A user's name in no case, which the databases do not fold alike outside ASCII."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="folded")
    key = models.TextField(db_index=True)

    def __str__(self) -> str:
        return self.key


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

    # A guest who could not be merged at log-in. Logging out goes back to them.
    set_aside = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # It opened the link that `serve` printed. The newest such browser's player is the owner's.
    owners = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["created_at"], name="owners", condition=Q(owners=True))]


class OwnersLink(models.Model):
    """The one-time link that `serve` prints at a terminal. Only its hash is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Owner's link of {self.created_at}"


class Handover(Key):
    """A one-time link that carries a player to another browser."""

    browser = models.CharField(max_length=64, blank=True)  # the device that made it, or used it
    salt = models.CharField(max_length=32, blank=True)  # with the maker's cookie, gives the link
    used = models.BooleanField(default=False)
