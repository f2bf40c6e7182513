"""A challenge's own life. Its entrants play through the ordinary table services.
Its row is locked before any player's or table's, and no table's service locks it."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.common.refusals import Refusal
from tables.common.transactions import lock_tables, writing
from tables.contests.format import contest_of
from tables.contests.results import end_if_over
from tables.contests.services import check_host, fields_for
from tables.models import Contest, Entrant, Membership, Player, Setup
from tables.models.contests import GRACE
from tables.models.rounds import new_seed
from tables.play.game import Game
from tables.play.services.changes import table_service
from tables.play.services.opening import Party
from tables.play.steps import closing

from .selectors import STALLED, challenges


def challenge_fields(terms: Setup) -> dict[str, object]:
    return fields_for(terms) | {
        "own_link": True,
        "seed": new_seed(),
        "started_at": None if terms.held else timezone.now(),
    }


def open_challenge(party: Party, terms: Setup) -> Contest:
    """It seats no one: each enters in their own time."""
    assert party.host
    Membership.objects.filter(club=party.club).exclude(asks_as="").update(asks_as="")
    return Contest.objects.create(
        host=party.host.player,
        host_name=party.host.name,
        club=party.club,
        friendly=party.founding,
        closes_at=timezone.now() + timedelta(hours=terms.hours),
        **challenge_fields(terms),
    )


def locked(token: str) -> Contest:
    return challenges().select_for_update(no_key=True).get(token=token)


def run_by(token: str, player: Player | None) -> Contest:
    challenge = locked(token)
    check_host(challenge, player)
    return challenge


def start(token: str, *, player: Player | None) -> None:
    """Start a challenge that was held. It closes when it would have."""
    with writing():
        challenge = run_by(token, player)
        if not (challenge.started_at or challenge.ended_at):
            challenge.started_at = timezone.now()
            challenge.save(update_fields=["started_at"])
            lock_tables(challenge.tables.all())


def close(token: str, *, player: Player | None) -> None:
    with writing():
        challenge = run_by(token, player)
    close_now(challenge)


def close_now(challenge: Contest, grace: timedelta = GRACE) -> None:
    """Stop entries, and give anyone unfinished at most this much longer."""
    if not _stop_entries(challenge.token, grace):
        for entry in list(challenge.tables.filter(closed_at=None)):
            _end_entry(entry.token)
    end_if_over(challenge.pk)


def _stop_entries(token: str, grace: timedelta) -> bool:
    """Whether anyone unfinished has time left."""
    with writing():
        challenge, now = locked(token), timezone.now()
        if not challenge.started_at:  # so there is nothing to finish
            grace = timedelta()
        if not challenge.ended_at and now + grace < challenge.ends_by:
            challenge.closes_at, challenge.cut_short = min(challenge.closes_at or now, now), True
            challenge.grace = now + grace - challenge.closes_at
            challenge.save(update_fields=["closes_at", "cut_short", "grace"])
            shorten_entries(challenge)
    return bool(grace)


def shorten_entries(challenge: Contest) -> None:
    """Its end has come nearer. Each is made due now, to work out its next due time afresh."""
    ids = lock_tables(challenge.tables.filter(closed_at=None, ends_at__gt=challenge.ends_by))
    challenge.tables.filter(pk__in=ids).update(ends_at=challenge.ends_by, due_at=timezone.now())


def end_at_once(challenge: Contest) -> None:
    """After a restore its cards may be public, so no one gets time to finish."""
    with writing():
        Contest.objects.filter(pk=challenge.pk).update(replaced=True, cut_short=True)
        _stop_entries(challenge.token, timedelta())
    close_now(challenge, grace=timedelta())


@table_service
def _end_entry(game: Game) -> None:
    closing.shut(game)


def lock(token: str, *, player: Player | None, locked: bool, racing: bool = False) -> None:
    """Once the race has been shown, no one else may enter."""
    with writing():
        challenge = run_by(token, player)
        challenge.racing |= racing
        challenge.locked = locked or challenge.racing
        challenge.save(update_fields=["locked", "racing"])
    end_if_over(challenge.pk)


def drop(token: str, *, player: Player | None, bankroll_id: int) -> None:
    """End the entry of someone who is holding up the race."""
    with writing():
        challenge = run_by(token, player)
    entry = challenge.tables.filter(bankrolls=bankroll_id).first()
    if not challenge.racing or not entry:  # before the race, an answer would tell of their play
        raise Refusal(_("A player can be dropped only while the race is shown."), code="no_race")
    _drop(entry.token)


@table_service
def _drop(game: Game) -> None:
    table, theirs = game.table, Entrant.objects.filter(bankroll__table=game.table)
    if theirs.filter(fate=Entrant.Fate.DROPPED).exists():  # a second tap
        return
    # Someone who has just gone out or finished gets the same answer as someone still playing.
    started = contest_of(game).started_at or game.now
    acted = [started, table.closed_at, *(seat.acted_at for seat in game.seats)]
    if any(when and game.now - when < STALLED for when in acted):
        raise Refusal(_("They have played in the last two minutes."), code="still_here")
    if not table.closed_at:
        closing.shut(game)
        if table.rounds_dealt < contest_of(game).length:  # or else their last hand stands
            theirs.update(fate=Entrant.Fate.DROPPED)
