"""The daily challenge: a new one at each of the operator's midnights."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.common.refusals import Refusal
from tables.common.transactions import writing
from tables.contests.challenges.format import ChallengeFormat
from tables.contests.challenges.services import challenge_fields
from tables.engine.rules import Rules
from tables.models import Contest, Preset, Setup, SiteLimits

ROUNDS = 10
DAY = timedelta(days=1)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    """In UTC, so that a day on which the clocks change has its true length."""
    return datetime.combine(day + DAY, time.min, timezone.get_default_timezone()).astimezone(UTC)


def todays() -> Contest:
    """Whoever asks first makes it: a day has only one, so two processes make the same."""
    site, day = SiteLimits.current(), today()
    if site.no_daily:
        raise Refusal(_("The site's operator has turned the daily challenge off."), code="no_daily")
    if made := Contest.objects.filter(day=day, replaced=False).first():
        return made
    preset = Preset.offered()[0]
    way, rules = ChallengeFormat(), Rules.from_json(preset.rules)
    setup = Setup(way.name, preset.name, preset.key, rules=rules, rounds=ROUNDS)
    times = {"closes_at": end_of(day), "grace": end_of(day + DAY) - end_of(day)}
    with writing():
        return Contest.objects.get_or_create(
            day=day, replaced=False, defaults=challenge_fields(way.terms(setup, site)) | times
        )[0]


def length_today(site: SiteLimits) -> int:
    made = Contest.objects.filter(day=today(), replaced=False).first()
    return made.length if made else min(ROUNDS, site.most_rounds)


def note_whether_offered() -> None:
    """Only a day on which it was offered can break a streak, even if no one came to look."""
    try:
        todays()
    except Refusal:
        with writing():
            Contest.objects.filter(day=today()).update(cut_short=True)
