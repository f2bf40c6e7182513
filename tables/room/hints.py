from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.coach.advice import Advice, advice_from, explain
from tables.coach.match_advice import MatchAdvice, advise
from tables.coach.rulings import Ruling, counted_values, shoe_behind
from tables.coach.solutions import solution
from tables.common.fields import number_in
from tables.common.routing import from_htmx
from tables.engine.money import CHIP
from tables.engine.state import Move
from tables.models import Level
from tables.odds.positions import position_at
from tables.play.view import SeatState, View
from tables.play.viewer import viewer

from .controls import Typed
from .match_verdicts import has_a_bet_to_make, on_the_decision, rounds_left
from .rendering import region
from .scene import scene
from .views import page, partial

MOST_TRIES = 10
PAUSE = 150  # milliseconds, and that much more with each try


class Hint(NamedTuple):
    decision: str
    advice: Advice | MatchAdvice | None = None
    places: int = 0  # that go through, if it goes by the win chance
    bet: int = 0  # in whole chips, if it is about a bet
    again: str = ""  # where to ask, after the pause, while there is no advice yet
    pause: int = 0


def advice_for(table: View, seat: SeatState) -> Advice | None:
    """From a view, so from face-up cards alone. None while the rules are being solved."""
    assert seat.place is not None
    now, number = table.events[-1], table.turn[1] if table.turn else 0
    position = position_at(
        table.rules, now.seats[seat.place], number, now.dealer.cards[0], seat.moves
    )
    if solved := solution(table.rules, for_play=True):
        return explain(Ruling(solved, position, seat.seen))
    if values := counted_values(table.rules, position, seat.seen):  # these need no chart
        return advice_from(
            table.rules, position, values, shoe_behind(table.rules, position, seat.seen)
        )
    return None


def _from_the_judge(table: View, seat: SeatState) -> Hint | None:
    assert table.score
    assert table.score.match
    if found := on_the_decision(table, seat):
        verdict, names = found
        bet = 0 if isinstance(verdict.best, Move) else verdict.best // CHIP
        return Hint(seat.decision, advise(verdict, names), table.score.through, bet)
    return None


def _ask_again(table: View, seat: SeatState, tries: int) -> Hint | None:
    """The page asks again until the solver's process has answered. None if that takes too long."""
    if tries >= MOST_TRIES:
        return None
    again = reverse("hint", args=[table.token], query={"decision": seat.decision, "try": tries + 1})
    return Hint(seat.decision, again=again, pause=PAUSE * (tries + 1))


def _answer(table: View, seat: SeatState | None, mine: list[SeatState], tries: int) -> Hint | str:
    """Or why there is none."""
    if table.level != Level.EASY:
        return _("There are no hints at the hard level.")
    if not (table.hints or any(own.view.hinted for own in ([seat] if seat else mine))):
        return _("Hints are off at this table.")
    if not seat:
        # Someone who has moved on while the coach was thinking needs no telling.
        return "" if tries else _("Hints are for the hand that you are playing.")
    if not seat.moves or rounds_left(table) == 1:
        busy = _("The coach is busy. Ask again in a moment.")
        return _from_the_judge(table, seat) or _ask_again(table, seat, tries) or busy
    if given := advice_for(table, seat):
        return Hint(seat.decision, given)
    unsolved = _("The coach is still working out these rules. Ask again in a moment.")
    return _ask_again(table, seat, tries) or unsolved


@require_safe
def hint(request: HttpRequest, token: str) -> HttpResponse:
    current, me = scene(token), viewer(request).player_id
    table = current.snapshot.view_for(me)
    mine = table.seats_of(me)
    deciding = [s for s in mine if s.moves or has_a_bet_to_make(table, s)]
    meant = [s for s in deciding if request.GET.get("decision", s.decision) == s.decision]
    seat = meant[0] if meant else None
    answer = _answer(table, seat, mine, number_in(request.GET, "try"))
    if isinstance(answer, str):
        notes = region("hint", None), region("toast", answer or None)
        return (partial if from_htmx(request) else page)(request, current, *notes)
    if from_htmx(request):
        return partial(request, current, region("hint", answer))
    typed = Typed(str(answer.bet)) if answer.bet else None
    response = page(request, current, region("hint", answer), typed=typed)
    if answer.again:
        response["Refresh"] = f"1; url={answer.again}"
    return response
