"""No stored wait may outlast its own length, as it would once the clock has been put back."""

from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.utils import timezone

from tables.common.transactions import writing
from tables.contests.challenges.services import shorten_entries
from tables.models import Contest, Handover, Receipt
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


def is_ahead(contest: Contest) -> bool:
    closes_at = None if contest.day else contest.closes_at
    return bool(closes_at and closes_at > _latest_close(contest) + SKEW)


def _latest_close(challenge: Contest) -> datetime:
    assert challenge.closes_at
    now, length = timezone.now(), timedelta(hours=challenge.terms.hours)
    closed_early = challenge.closes_at < challenge.created_at + length - SKEW
    return now if closed_early else now + length


def restart_challenge(token: str) -> None:
    now = timezone.now()
    with writing():
        challenge = Contest.objects.select_for_update(no_key=True).get(token=token)
        if is_ahead(challenge):
            challenge.closes_at = _latest_close(challenge)
            challenge.created_at = min(challenge.created_at, now)
            challenge.started_at = challenge.started_at and min(challenge.started_at, now)
            challenge.save()
            shorten_entries(challenge)
