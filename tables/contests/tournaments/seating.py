"""Opening a tournament's tables. Call with its row locked."""

import secrets
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from tables.common.transactions import lock_players, lock_tables
from tables.contests.matches.format import MatchFormat
from tables.contests.places import Fate
from tables.engine.rules import MAX_SEATS
from tables.models import Attendee, Contest, Entrant, Player, Table, Watcher
from tables.models.names import name_key
from tables.models.seats import BADGES
from tables.models.tables import FINAL
from tables.play import pace
from tables.play.feed import MOST_WATCHERS
from tables.play.game import Game, load
from tables.play.score import Note
from tables.play.services import bots
from tables.play.services.changes import table_service
from tables.play.services.opening import Guest, Party, open_table, seat_guest

from .draw import Plan, drawn
from .format import TournamentFormat
from .selectors import finishers, tables_of, welcome

LEAD_IN = timedelta(seconds=10)  # to read the draw and find the table, before its clock starts


def lock_tables_and_people(tournament: Contest, *also: int) -> None:
    """So that a ban or log-in comes wholly before or after."""
    lock_tables(tournament.tables.all())
    people = tournament.attendees.values_list("player", flat=True)
    lock_players([*also, *filter(None, people)])


def open_heats(tournament: Contest, players: list[Attendee], plan: Plan) -> None:
    for number, heat in enumerate(drawn(players, plan.heats), 1):
        badges = _badges_of(number)
        guests = [g._replace(colour=n) for g, n in zip(_as_guests(heat), badges, strict=False)]
        _open(tournament, guests, heat=number, places=plan.through)


def _badges_of(heat: int) -> range:
    """Those of one heat differ in both colour and shape."""
    return range((heat - 1) * MAX_SEATS + 1, heat * MAX_SEATS + 1)


def _as_guests(attendees: list[Attendee]) -> list[Guest]:
    owner = bots.new_owner() if any(one.bot_level for one in attendees) else Player()
    return [
        Guest(one.player or owner, one.name, number=one.number, level=one.bot_level)
        for one in attendees
    ]


def _open(tournament: Contest, guests: list[Guest], **fields: object) -> Table:
    party = Party(None, guests, tournament.club, locked=tournament.locked)
    ready = timezone.now() + LEAD_IN * pace.speed(quick=False)
    return open_table(party, tournament.terms, contest=tournament, reveal_until=ready, **fields)


def open_as_a_match(tournament: Contest, players: list[Attendee]) -> None:
    """They fit at one table. From now on its link only leads there."""
    assert tournament.host
    match, host = tournament, Guest(tournament.host, tournament.host_name)
    party = Party(host, _as_guests(players), match.club, locked=match.locked)
    terms = replace(match.terms, format=MatchFormat.name)
    match.attendees.all().delete()
    match.kind, match.stored_terms = terms.format, terms.to_json()
    match.own_link, match.host, match.host_name = False, None, ""
    match.save()
    open_table(party, terms, contest=match, first_seat=secrets.randbelow(len(players)) + 1)


def open_the_final(tournament: Contest) -> None:
    heats = finishers(tournament, tables_of(tournament))
    everyone = [one for heat in heats.values() for one in heat]
    entrants = tournament.entrants.select_related("bankroll__player").in_bulk()
    for one in everyone:
        entrant = entrants[one.entrant_id]
        entrant.by_lot, entrant.counted = one.by_lot, entrant.counted and not one.through
        entrant.fate = Fate.FORFEITED if one.line.note is Note.FORFEITED else ""
    Entrant.objects.bulk_update(entrants.values(), ["by_lot", "counted", "fate"])
    (through,) = drawn([entrants[one.entrant_id] for one in everyone if one.through], 1)
    final = _open(tournament, _as_finalists(through), heat=FINAL)
    for entrant in through:
        same_badge = final.bankrolls.filter(colour=entrant.bankroll.colour)
        Entrant.objects.filter(bankroll__in=same_badge).update(came_from=entrant)
    _bring_to_watch(tournament, final)


def _as_finalists(through: list[Entrant]) -> list[Guest]:
    bankrolls = [entrant.bankroll for entrant in through]
    owner = bots.new_owner() if any(one.bot for one in bankrolls) else Player()
    return [
        Guest(
            owner if one.bot else one.player,
            one.given_name,
            one.colour,
            number=one.namesake,
            level=one.bot_level,
        )
        for one in bankrolls
    ]


def _bring_to_watch(tournament: Contest, final: Table) -> None:
    others = welcome(tournament).exclude(player=None)
    others = others.exclude(player__in=final.bankrolls.values("player"))
    Watcher.objects.bulk_create(
        Watcher(table=final, player_id=one.player_id, name=str(one), name_key=name_key(str(one)))
        for one in others.order_by("-plays", "pk")[:MOST_WATCHERS]
    )
    lock_tables(tournament.tables.all())


def heat_with_room(tournament: Contest) -> Game | None:
    """The smallest that a latecomer can still join."""
    heats = (load(table.token) for table in tournament.tables.filter(closed_at=None))
    with_room = filter(TournamentFormat().takes_a_latecomer, heats)
    return min(with_room, key=lambda game: (len(game.seats), game.table.heat), default=None)


@table_service
def seat_latecomer(game: Game, *, attendee: Attendee) -> None:
    (guest,) = _as_guests([attendee])
    everyone = Entrant.objects.filter(contest=attendee.contest_id)
    taken = set(everyone.values_list("bankroll__colour", flat=True))
    # A forfeit frees a seat, but not its badge.
    badges = (*_badges_of(game.table.heat or 0), *range(BADGES, 0, -1))
    colour = next(badge for badge in badges if badge not in taken)
    seat_guest(game, guest._replace(colour=colour), game.free_positions[0])
    game.table.acted_at = game.now
