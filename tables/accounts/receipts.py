"""Receipts for posted forms, so that a repeat does nothing more."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Receipt

LIFE = timedelta(minutes=10)


def claim(*, digest: str) -> Receipt | None:
    """The receipt of an earlier post. If there is none, this post now has one."""
    with writing():
        Receipt.objects.filter(digest=digest, created_at__lt=timezone.now() - LIFE).delete()
        receipt, first = Receipt.objects.get_or_create(digest=digest)
    return None if first else receipt


def settle(*, digest: str, reply: dict[str, Any] | None) -> None:
    """With no reply, the post changed nothing, and may be tried again."""
    with writing():
        receipt = Receipt.objects.filter(digest=digest)
        if reply:
            receipt.update(reply=reply)
        else:
            receipt.delete()
