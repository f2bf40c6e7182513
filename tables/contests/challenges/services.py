"""A challenge's own life. Its entrants play through the ordinary table services.
Its row is locked before any player's or table's, and no table's service locks it."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.clubs.selectors import latest_table
from tables.common import rates
from tables.common.refusals import Refusal
from tables.common.transactions import lock_players, writing
from tables.contests.daily.selectors import finished_on
from tables.contests.results import done_challenges, end_if_done, tell_the_club
from tables.engine.rules import MAX_SEATS
from tables.formats import FORMATS
from tables.models import Bankroll, Challenge, Club, Player, SiteLimits, Table, names
from tables.models.base import random_id
from tables.models.challenges import GRACE
from tables.play.access import Access, Bar, Known, known_at
from tables.play.game import Game
from tables.play.services import seating
from tables.play.services.changes import table_service
from tables.play.services.opening import Setup, found_club, may_open
from tables.play.steps import checks, closing, seats, shoes

MOST_ENTRANTS = 200  # the daily challenge takes any number
STALLED = timedelta(minutes=2)
WAY = FORMATS["challenge"]


def terms_of(setup: Setup, site: SiteLimits) -> dict[str, object]:
    terms = WAY.terms(setup, site)
    del terms["rebuys"]
    rules = replace(setup.rules_in_force, penetration=0)  # each round has a shoe of its own
    return terms | {"name": setup.name, "level": setup.level, "stored_rules": rules.to_json()}


def create(*, host: Player, name: str, setup: Setup, club: Club | None = None) -> Challenge:
    with writing():
        site = may_open(host)
        if club:
            transaction.on_commit(lambda: tell_the_club(club.pk), robust=True)
        else:
            Player.objects.filter(pk=host.pk).update(name=name)
        return Challenge.objects.create(
            host=host,
            host_name=name,
            club=club or found_club(host, name, setup.title),
            after=latest_table(club.pk) if club else None,
            quick=setup.quick,
            hours=setup.hours,
            closes_at=timezone.now() + timedelta(hours=setup.hours),
            **terms_of(setup, site),
        )


def _locked(token: str) -> Challenge:
    return Challenge.objects.select_for_update(no_key=True).get(token=token)


def enter(token: str, *, player: Player, name: str) -> Table:
    """The player's table. Someone who has entered gets the one that they have."""
    with writing():
        challenge = _locked(token)
        now = lock_players([player.pk])[player.pk]
        if challenge.day and (done := finished_on(challenge.day, player.pk)):
            return done.table  # perhaps with the cards that a restore replaced
        if not (table := challenge.entries.filter(host=player, counted=True).first()):
            checks.not_banned(now)
            rates.spend(rates.TABLES, player.pk)
            Player.objects.filter(pk=player.pk).update(name=name)
            return _new_entry(challenge, now, name)
    if away := table.seats.filter(absent=True).first():
        seating.sit(table.token, player=player, name=away.bankroll.name)
    return table


def _new_entry(challenge: Challenge, player: Player, name: str) -> Table:
    if challenge.is_closed or (challenge.day and SiteLimits.current().no_daily):
        raise Refusal(_("This challenge has closed."), code="closed")
    if challenge.locked:
        raise Refusal(_("The host has locked this challenge to newcomers."), code="locked")
    checks.allow(_bar_from_the_club(challenge, player, name))
    # The daily challenge shows no one to strangers, so its names need not differ.
    rivals = Bankroll.objects.filter(table__challenge=challenge, table__counted=True)
    taken = [] if challenge.day else list(rivals.values_list("name_key", flat=True))
    if len(taken) >= MOST_ENTRANTS:
        raise Refusal(_("This challenge is full. The limit is 200 entrants."), code="full")
    table = Table.objects.create(
        token=Table.ENTRY_MARK + random_id()[1:],
        format=WAY.name,
        challenge=challenge,
        host=player,
        seat_count=1,
        rebuys=False,
        started_at=timezone.now(),
        ends_at=challenge.ends_by,
        **{field: getattr(challenge, field) for field in _SHARED},
    )
    colour = (player.pk if challenge.day else len(taken)) % MAX_SEATS + 1
    _lay(table.token, player=player, name=names.first_free(name, set(taken)), colour=colour)
    return table


_SHARED = (
    "name",
    "level",
    "stored_rules",
    "length",
    "starting_chips",
    "min_bet",
    "max_bet",
    "quick",
)


def _bar_from_the_club(challenge: Challenge, player: Player, name: str) -> Bar | None:
    """The lock, mutes and removals of the club's last table hold here too."""
    if not (table := challenge.after):
        return None
    known: Known = known_at(table.public_id, [player.pk])[player.pk]
    access = Access(known, locked=table.locked and not known.names)
    return access.to_return() if names.answering_to(name, known.names) else access.to_join(name)


@table_service
def _lay(game: Game, *, player: Player, name: str, colour: int) -> None:
    shoes.retire(game)
    seats.take(game, player, name, 1, colour)


def _run_by(token: str, player: Player | None) -> Challenge:
    challenge = _locked(token)
    if not player or player.pk != challenge.host_id:
        raise Refusal(_("Only the host can do that."), code="not_host")
    checks.not_banned(player)
    return challenge


def close(token: str, *, player: Player | None) -> None:
    with writing():
        challenge = _run_by(token, player)
    close_now(challenge)


def close_now(challenge: Challenge, grace: timedelta = GRACE) -> None:
    """Stop entries, and give anyone unfinished at most this much longer."""
    with writing():
        challenge, now = _locked(challenge.token), timezone.now()
        if not challenge.ended_at and now + grace < challenge.ends_by:
            challenge.closes_at, challenge.cut_short = min(challenge.closes_at, now), True
            challenge.grace = now + grace - challenge.closes_at
            challenge.save(update_fields=["closes_at", "cut_short", "grace"])
            unfinished = challenge.entries.filter(closed_at=None, counted=True)
            # Due now, so that each works out its next due time afresh.
            unfinished.update(ends_at=challenge.ends_by, due_at=now)
    end_if_done(challenge.pk)


def end_at_once(challenge: Challenge) -> None:
    """After a restore its cards may be public, so no one gets time to finish."""
    with writing():
        Challenge.objects.filter(pk=challenge.pk).update(replaced=True, cut_short=True)
        close_now(challenge, grace=timedelta())
    for entry in list(challenge.entries.filter(closed_at=None)):
        _end_entry(entry.token)
    end_if_done(challenge.pk)


@table_service
def _end_entry(game: Game) -> None:
    closing.shut(game)


def lock(token: str, *, player: Player | None, locked: bool, racing: bool = False) -> None:
    """Once the race has been shown, no one else may enter."""
    with writing():
        challenge = _run_by(token, player)
        challenge.racing |= racing
        challenge.locked = locked or challenge.racing
        challenge.save(update_fields=["locked", "racing"])
    end_if_done(challenge.pk)


def drop(token: str, *, player: Player | None, bankroll_id: int) -> None:
    """End the entry of someone who is holding up the race."""
    with writing():
        challenge = _run_by(token, player)
    entry = challenge.entries.filter(bankrolls=bankroll_id).first()
    if not challenge.racing or not entry:  # before the race, an answer would tell of their play
        raise Refusal(_("An entrant can be dropped only while the race is shown."), code="no_race")
    _drop(entry.token)


@table_service
def _drop(game: Game) -> None:
    table = game.table
    # Someone who has just gone out or finished gets the same answer as someone still playing.
    acted = [table.closed_at] if table.played_out else [seat.acted_at for seat in game.seats]
    if any(when and game.now - when < STALLED for when in acted):
        raise Refusal(_("They have played in the last two minutes."), code="still_here")
    if not table.closed_at:
        closing.shut(game)


def end_those_done() -> None:
    for pk in done_challenges().values_list("pk", flat=True):
        end_if_done(pk)
