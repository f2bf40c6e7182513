"""What only a match needs. The rest of its life is in `format.py`."""

import secrets
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.contests.services import fields_for
from tables.models import Contest, Player, Setup, Table
from tables.models.notices import Notice
from tables.play.game import Game
from tables.play.services import bots, operator
from tables.play.services.changes import table_service
from tables.play.services.opening import Party, open_table
from tables.play.steps import acting, feed


def check_seats(terms: Setup) -> None:
    if terms.seats < 2:
        raise Refusal(
            _("This site allows one seat at a table, and a match needs two."), code="most_seats"
        )


def too_few() -> Refusal:
    return Refusal(_("A match needs two players. Invite a friend, or add a bot."), code="too_few")


def open_match(party: Party, terms: Setup) -> Table:
    assert party.host
    check_seats(terms)
    level = terms.against
    if len(party.guests) > 1:  # with friends, it is a match like any other
        terms = replace(terms, against="")
    match = Contest.objects.create(club=party.club, **fields_for(terms))
    table = open_table(party, terms, contest=match)
    if level:
        bots.seat_some(table.token, levels=[level] * terms.seats)
    if terms.against:
        start(table.token, player=party.host.player)
    return table


@table_service
def start(game: Game, *, player: Player | None) -> None:
    acting.host(game, player)
    if not (match := game.table.contest):
        raise Refusal(_("An open table needs no start: place a bet."), code="not_a_match")
    if match.started_at:
        return
    if len(game.seats) < 2:
        raise too_few()
    match.started_at = game.now
    match.save(update_fields=["started_at"])
    game.table.first_seat = secrets.choice(game.seats).position
    for seat in game.seats:
        game.format.note_seated(game, seat)
    feed.tell(game, Notice.STARTED)


@table_service
def give_hints(game: Game, *, player: Player | None, seat_id: str, on: bool) -> None:
    """To one person, so that the rest of a shared device has none."""
    acting.host(game, player)
    if not game.format.may_give_hints(game):
        only = _("Hints can be given only before an easy match starts, if it has none for all.")
        raise Refusal(only, code="hints_settled")
    seat = next((seat for seat in game.people if str(seat.pk) == seat_id), None)
    if not seat:
        raise Stale(_("That player is no longer in that seat."), code="seat_changed")
    seat.bankroll.hinted = on


@table_service
def play_on(game: Game, *, player: Player | None, number: int | None = None) -> None:
    """Someone with no part in the next round asks for it. `number` is that round's."""
    mine, contenders = acting.present(game, player), game.format.dealing_order(game)
    passed = number not in (None, game.table.rounds_dealt + 1)
    if game.in_play or passed or not game.format.keeps_seats(game):
        raise Stale
    if all(seat in contenders for seat in mine):
        raise Refusal(_("You are still in: place your bet."), code="still_in")
    game.table.playing_on = True


def close_now(match: Contest) -> None:
    for table in match.tables.filter(closed_at=None):
        with suppress(Refusal):  # it has just closed
            operator.close_table(table.token)
