from django.db import models
from django.db.models import Q
from django.utils import timezone

from .seats import LABEL_BYTES


class Watcher(models.Model):
    """Someone at a table with a name and no seat."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="watchers", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="watchers")
    name = models.CharField(max_length=LABEL_BYTES)
    name_key = models.TextField()
    queued_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(default=timezone.now)
    away = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["table", "name_key"], name="watcher_names"),
            models.Index(fields=["table"], name="watcher_here", condition=Q(away=False)),
        ]

    def __str__(self) -> str:
        return self.name
