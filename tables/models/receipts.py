from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that was posted, and how it was answered, so that a repeat gets the same answer."""

    digest = models.CharField(max_length=64, primary_key=True)
    reply = models.JSONField(null=True)  # none while the first post is under way
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Receipt of {self.created_at}"
