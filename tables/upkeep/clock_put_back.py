"""No stored wait may outlast its own length, as it would once the clock has been put back."""

from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Challenge, Handover, Receipt
from tables.play.steps.rewinding import SKEW

_STARTS = (
    (Receipt, "created_at"),
    (Handover, "created_at"),
    (AccessAttempt, "attempt_time"),
)


def restart_those_ahead() -> None:
    now = timezone.now()
    with writing():
        for model, start in _STARTS:
            model._base_manager.filter(**{f"{start}__gt": now + SKEW}).update(**{start: now})


def is_ahead(challenge: Challenge) -> bool:
    return not challenge.day and challenge.closes_at > _latest_close(challenge) + SKEW


def _latest_close(challenge: Challenge) -> datetime:
    now, length = timezone.now(), timedelta(hours=challenge.hours)
    closed_early = challenge.closes_at < challenge.created_at + length - SKEW
    return now if closed_early else now + length


def restart_challenge(token: str) -> None:
    now = timezone.now()
    with writing():
        challenge = Challenge.objects.select_for_update(no_key=True).get(token=token)
        if is_ahead(challenge):
            challenge.closes_at = _latest_close(challenge)
            challenge.created_at = min(challenge.created_at, now)
            challenge.save(update_fields=["closes_at", "created_at"])
            unfinished = challenge.entries.filter(closed_at=None, ends_at__gt=challenge.ends_by)
            unfinished.update(ends_at=challenge.ends_by, due_at=now)
