"""The line above the controls, and the count."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.coach.count import Count, count_of
from tables.engine.state import Move
from tables.models.names import isolated
from tables.play.view import SeatState, View
from tables.words.hands import MOVE_NAMES
from tables.words.numbers import figure, show
from tables.words.results import brief_results, shared_result

from .scene import Around


class Status(NamedTuple):
    prompt: str
    results: tuple[str, ...] = ()
    mood: str = ""
    my_turn: bool = False
    loud: bool = False  # the prompt matters more than the results above it


def status(
    table: View, around: Around, mine: list[SeatState], seat: SeatState | None, *, controls: str
) -> Status:
    """`controls` is the kind that are shown beneath it."""
    welcome, planning = controls == "sit", controls == "plan"
    if table.closed and table.elsewhere:
        return Status(_("That was your last round"))
    if around.onward and around.onward.latest_is_newer:  # the felt shows that game
        return Status(_("The last game is over"))
    if table.closed and around.tournament:
        running = around.tournament.is_running
        return Status(_("This heat is over") if running else _("The tournament is over"))
    if table.closed:
        return Status(_("The match is over") if table.is_running else _("This table has closed"))
    if welcome and table.is_running and not table.elsewhere:
        return Status(_("The match is under way, and there is a seat for you"))
    if welcome:
        return Status(_("There is a seat for you"))
    if table.is_gathering and table.elsewhere:
        return Status(_("Waiting for the host to say go"))
    if table.is_gathering:
        present = sum(not other.view.away for other in table.seats)
        here = ngettext("%(count)s player is here", "%(count)s players are here", present)
        return Status(here % {"count": figure(present)})
    shared = len(mine) > 1
    results = _results(table, mine)
    net = sum(own.net for own in mine)
    mood = "" if not results else "won" if net > 0 else "lost" if net < 0 else "even"
    name = isolated(seat.view.name) if seat and shared else ""
    if table.paused:
        return Status(_("Paused"), results, mood, loud=True)
    if seat and seat.view.out:
        return Status(
            _("%(name)s is out") % {"name": name} if name else _("You are out"), results, mood
        )
    if seat and seat.plan and seat.moves and Move.DECLINE not in seat.moves:
        return Status(_("Playing your plan: %(move)s") % {"move": MOVE_NAMES[Move(seat.plan)]})
    if seat and seat.game_over:
        news = _("Game over for %(name)s") % {"name": name} if name else _("Game over")
        return Status(news, results, mood, loud=True)
    if seat and seat.broke:
        news = _("Out of chips for %(name)s") % {"name": name} if name else _("Out of chips")
        return Status(news, results, mood, loud=True)
    if seat and name and planning:
        values = {"name": name, "total": seat.view.hands[0].total}
        ahead = _("%(name)s, plan ahead: %(total)s") % values
        return Status(ahead, (_waiting(table, seat),), loud=True)
    if not seat or not seat.awaited:
        return Status(_waiting(table, seat), results, mood)
    if not seat.moves:
        prompt = _("%(name)s, place your bet") % {"name": name} if name else _("Place your bet")
        return Status(prompt, results, mood, loud=shared)
    return Status((_offer if Move.DECLINE in seat.moves else _turn)(seat, name), my_turn=True)


def _results(table: View, mine: list[SeatState]) -> tuple[str, ...]:
    settled = [(isolated(own.view.name), own.settled) for own in mine if own.settled]
    if not settled:
        return ()
    dealer = table.events[-1].dealer
    if len(mine) > 1:
        return (shared_result(settled, dealer),)
    return tuple(brief_results(settled[0][1], dealer))


def _offer(seat: SeatState, name: str) -> str:
    values = {"name": name, "cost": show(seat.view.bet // 2)}
    if Move.EVEN_MONEY in seat.moves and name:
        return _("%(name)s: take even money?") % values
    if Move.EVEN_MONEY in seat.moves:
        return _("The dealer shows an ace: take even money?")
    if name:
        return _("%(name)s: insure for %(cost)s?") % values
    return _("The dealer shows an ace: insure for %(cost)s?") % values


def _turn(seat: SeatState, name: str) -> str:
    hands = seat.view.hands
    number, hand = next((n, hand) for n, hand in enumerate(hands, 1) if hand.active)
    values = {"name": name, "number": number, "hands": len(hands), "total": hand.total}
    if len(hands) > 1 and name:
        return _("%(name)s's turn, hand %(number)s of %(hands)s: %(total)s") % values
    if len(hands) > 1:
        return _("Your turn, hand %(number)s of %(hands)s: %(total)s") % values
    return _("%(name)s's turn: %(total)s") % values if name else _("Your turn: %(total)s") % values


def _waiting(table: View, seat: SeatState | None) -> str:
    if seat and seat.sitting_out:
        return _("The clock is playing for you") if table.score else _("You are sitting out")
    awaited = [other for other in table.seats if other.awaited]
    if not awaited:
        dealing = table.deals_unasked or any(other.has_bet for other in table.seats)
        return _("Here come the cards") if dealing else _("No one is playing just now")
    values = {"who": who(awaited)}
    if not table.in_play:
        return _("Waiting for %(who)s to bet") % values
    if seat and not seat.playing and not table.too_late:
        return _("Waiting for %(who)s. You play next round") % values
    return _("Waiting for %(who)s") % values


def who(seats: list[SeatState]) -> str:
    """One name, two names, or a number of players."""
    match [isolated(seat.view.name) for seat in seats]:
        case [one]:
            return one
        case [one, other]:
            return _("%(one)s and %(other)s") % {"one": one, "other": other}
    many = ngettext("%(count)s player", "%(count)s players", len(seats))
    return many % {"count": figure(len(seats))}


def count(table: View, mine: list[SeatState]) -> Count | None:
    """The Hi-Lo count, for one who has asked."""
    if not table.shoe or not (mine and table.coaching.counting):
        return None
    counted = count_of(table.shoe.last_shoe or table.shoe.shown, table.rules)
    return counted._replace(last_shoe=bool(table.shoe.last_shoe))
