"""One seat's HTML. A card changes little of a seat, so its parts are rendered and kept apart."""

from collections.abc import Hashable
from typing import NamedTuple

from django.utils.html import escape

from tables.common.html_cache import kept
from tables.engine.state import SideStake
from tables.play.felt import HandView, SideWin
from tables.play.view import SeatView

from .art import badge, dealt_card
from .prospects import Prospect
from .rendering import rendered

_SEAT = (
    '<div class="place colour-{colour}{out}" role="group" aria-label="{name}"> '
    '<div class="hands"> {hands} </div> '
    '<div class="base" id="base-{position}" data-hold> {bets} {plate} </div> </div>'
)
_HAND = '<div class="hand{active}"> <span class="cards"> {cards} </span> {facts} </div>'
_AVATAR = '<span class="avatar">{}</span>'


class Bets(NamedTuple):
    bet: int
    sealed: bool
    first: bool
    insurance: int
    side_bets: tuple[SideStake, ...]
    side_wins: tuple[SideWin, ...]


_NO_BETS = Bets(0, sealed=False, first=False, insurance=0, side_bets=(), side_wins=())._asdict()


@kept(1024)
def seat_html(language: str | None, seat: SeatView, ends: tuple[Prospect, ...] = ()) -> str:
    hands = " ".join(_hand(language, seat, hand) for hand in seat.hands)
    bets = Bets(*(getattr(seat, name) for name in Bets._fields))
    plate = seat._replace(hands=(), **_NO_BETS)  # so that no card or bet renders it again
    return _SEAT.format(
        colour=seat.colour,
        out=" place--out" * seat.out,
        name=escape(seat.name),
        position=seat.position,
        hands=hands or _AVATAR.format(badge(seat.colour)),
        bets=_part(language, "bets", it=bets),
        plate=_part(language, "plate", it=plate, prospects=ends),
    )


def _hand(language: str | None, seat: SeatView, hand: HandView) -> str:
    playing = hand.active and len(seat.hands) > 1
    facts = hand._replace(cards=(), active=False)
    return _HAND.format(
        active=" hand--active" * hand.active,
        cards=" ".join(map(dealt_card, hand.cards)),
        facts=_part(language, "facts", it=facts, playing=playing, old=seat.old_cards),
    )


@kept(4096)
def _part(language: str | None, template: str, **values: Hashable) -> str:
    return rendered(f"seat/{template}", **values)
