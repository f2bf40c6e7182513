"""One settled round, step by step."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine.state import Step
from tables.models import Round
from tables.models.names import isolated
from tables.play.density import seat_classes
from tables.play.felt import Felt, HandView
from tables.play.view import SeatView
from tables.words import story
from tables.words.rules import lettering


class ReplayStep(NamedTuple):
    number: int
    last: int
    sentences: list[str]
    dealer: HandView
    seats: list[tuple[SeatView, str, bool]]  # with its CSS classes, and whether it is in focus
    lettering: tuple[str, str]


def scene(row: Round, number: int) -> ReplayStep:
    played = row.replayed()
    events = played.events
    people = [play.bankroll for play in row.plays.order_by("place").select_related("bankroll")]
    names = [person.shown_name for person in people]
    told = [list(story.tell(event, list(map(isolated, names)))) for event in events]
    dealt = max(n for n, event in enumerate(events) if event.step in (Step.DEAL, Step.HOLE))
    stops = [dealt, *(n for n in range(dealt + 1, len(events)) if told[n])]
    number = min(max(number, 1), len(stops))
    stop = stops[number - 1]

    event = events[stop]
    acting = (event.seat, event.hand) if event.seat is not None and stop > dealt else None
    felt = Felt(row.number, events[: stop + 1], acting)
    focus = next((e.seat for e in events[stop:dealt:-1] if e.seat is not None), 0)
    views = []
    for place, (name, seat) in enumerate(zip(names, event.seats, strict=True)):
        view = SeatView(
            position=place + 1,
            name=name,
            chips=seat.chips,
            bet=sum(hand.stake for hand in seat.hands if not hand.outcome),
            hands=felt.hands(place),
            insurance=seat.insurance * (event.step is not Step.SETTLE),
            side_bets=seat.side_bets,
            colour=people[place].colour,
            turn=acting is not None and acting[0] == place,
        )
        views.append(view)
    seats = [(view, seat_classes(views, n), n == focus) for n, view in enumerate(views)]
    sentences = told[stop] if stop > dealt else [_("The cards are dealt"), *told[len(names)]]
    return ReplayStep(number, len(stops), sentences, felt.dealer(), seats, lettering(played.rules))
