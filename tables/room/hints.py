from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import current_player
from tables.coach.advice import Advice, advice_from, edge_of, explain
from tables.coach.rulings import Ruling, counted_values, shoe_behind
from tables.coach.solutions import solution
from tables.common.routing import from_htmx
from tables.engine.cards import VALUES
from tables.house_rules.fields import query_for
from tables.house_rules.forms import RulesForm
from tables.models import Level
from tables.odds.decisions import Position
from tables.play.snapshot import SeatState, Snapshot, snapshot
from tables.play.viewer import Viewer

from .regions import region
from .views import page, partial


class Hint(NamedTuple):
    decision: str
    advice: Advice


def advice_for(table: Snapshot, seat: SeatState) -> Advice | None:
    """From the snapshot, so from face-up cards alone. None while the rules are being solved."""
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
    table = snapshot(token)
    mine = table.seats_of(Viewer.of(current_player(request)).player_id)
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
    return (partial if from_htmx(request) else page)(request, table, note)


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """Never waits: until the rules are solved, the partial asks again."""
    form = RulesForm(request.GET)
    context: dict[str, object] = {"problem": next(iter(form.errors.values()), [""])[0]}
    if form.is_valid():
        rules = form.rules_in_force
        context = {"edge": edge_of(solution(rules)), "rules_query": query_for(rules)}
    return render(request, "coach/edge.html", context)
