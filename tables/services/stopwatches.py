"""No stored wait may outlast its own length, as it would once the clock has been put back."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.utils import timezone

from tables.models import Challenge, Handover, Receipt, Table, Watcher

from .steps.rewinding import SKEW
from .transactions import writing

_STARTS = (
    (Watcher, "seen_at"),
    (Receipt, "created_at"),
    (Handover, "created_at"),
    (AccessAttempt, "attempt_time"),
)


def tables_ahead() -> list[str]:
    """Any change to one of these puts its times right."""
    ahead = Table.objects.filter(closed_at=None, changed_at__gt=timezone.now() + SKEW)
    return list(ahead.values_list("token", flat=True))


def restart_those_ahead() -> None:
    now = timezone.now()
    with writing():
        for model, start in _STARTS:
            model._base_manager.filter(**{f"{start}__gt": now + SKEW}).update(**{start: now})
    for pk in Challenge.objects.filter(ended_at=None, day=None).values_list("pk", flat=True):
        with writing():
            challenge = Challenge.objects.select_for_update(no_key=True).get(pk=pk)
            length = timedelta(hours=challenge.hours)
            closed_early = challenge.closes_at < challenge.created_at + length - SKEW
            latest = now if closed_early else now + length
            if challenge.closes_at > latest + SKEW:
                challenge.closes_at = latest
                challenge.created_at = min(challenge.created_at, now)
                challenge.save(update_fields=["closes_at", "created_at"])
                unfinished = challenge.entries.filter(closed_at=None, ends_at__gt=challenge.ends_by)
                unfinished.update(ends_at=challenge.ends_by, due_at=now)
