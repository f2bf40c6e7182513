from django.db import models
from django.db.models import Q
from django.utils import timezone

from .seats import LABEL_BYTES
from .watched import Watched


class Watcher(Watched):
    """Someone at a table with a name and no seat. When a table closes its players become
    watchers, which is how a rematch knows who is still here."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="watchers", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="watchers")
    bankroll = models.ForeignKey("Bankroll", models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=LABEL_BYTES)
    name_key = models.TextField()
    queued_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(default=timezone.now)
    away = models.BooleanField(default=False)
    muted = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["table", "name_key"], name="watcher_names"),
            models.Index(fields=["table"], name="watcher_here", condition=Q(away=False)),
            models.Index(fields=["table"], name="watcher_removed", condition=Q(removed=True)),
        ]

    def __str__(self) -> str:
        return self.name
