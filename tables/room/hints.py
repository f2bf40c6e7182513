from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.coach.advice import Advice, advice_from, explain
from tables.coach.rulings import Ruling, counted_values, shoe_behind
from tables.coach.solutions import solution
from tables.common.routing import from_htmx
from tables.engine.cards import VALUES
from tables.models import Level
from tables.odds.decisions import Position
from tables.play.view import SeatState, View
from tables.play.viewer import viewer

from .regions import region
from .scene import scene
from .views import page, partial


class Hint(NamedTuple):
    decision: str
    advice: Advice


def advice_for(table: View, seat: SeatState) -> Advice | None:
    """From a view, so from face-up cards alone. None while the rules are being solved."""
    assert table.dealer
    assert table.shoe
    hands = seat.view.hands
    hand = next((hand for hand in hands if hand.active), hands[0])
    cards, up = tuple(VALUES[card.face] for card in hand.cards), VALUES[table.dealer.cards[0].face]
    position = Position(cards, up, seat.moves, len(hands))
    if solved := solution(table.rules, for_play=True):
        return explain(Ruling(solved, position, seat.seen))
    if values := counted_values(table.rules, position, seat.seen):  # these need no chart
        return advice_from(
            table.rules, position, values, shoe_behind(table.rules, position, seat.seen)
        )
    return None


@require_safe
def hint(request: HttpRequest, token: str) -> HttpResponse:
    current, me = scene(token), viewer(request).player_id
    table = current.snapshot.view_for(me)
    mine = table.seats_of(me)
    asking = [s for s in mine if s.moves and request.GET.get("decision", s.decision) == s.decision]
    if table.level != Level.EASY:
        note = region("toast", _("There are no hints at the hard level."))
    elif not table.hints:
        note = region("toast", _("Hints are off at this table."))
    elif not asking:
        note = region("toast", _("Hints are for the hand that you are playing."))
    elif given := advice_for(table, asking[0]):
        note = region("hint", Hint(asking[0].decision, given))
    else:
        note = region(
            "toast", _("The coach is still working out these rules. Ask again in a moment.")
        )
    return (partial if from_htmx(request) else page)(request, current, note)
