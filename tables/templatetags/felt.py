"""Cards, chips and icons. These tags are built in to every template."""

from functools import cache, lru_cache

import segno
from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from tables.common.html_cache import kept, kept_by_language
from tables.common.slots import CSRF_SLOT
from tables.engine import money
from tables.engine.cards import PACK
from tables.models import BotLevel
from tables.play.view import SeatView
from tables.room.art import badge, card_side, dealt_card, shape
from tables.room.controls import DENOMINATIONS
from tables.room.seat_html import seat_html
from tables.words.hands import hand_total
from tables.words.numbers import figure, percent, show, signed
from tables.words.side_bets import NAMES

register = template.Library()
register.simple_tag(badge)
register.simple_tag(dealt_card)
register.filter(shape)
register.filter("chips", show)
register.filter("signed", signed)
register.filter("percent", percent)
register.filter("side_bet_name", lambda key: NAMES[key])

TALLEST_STACK = 7

_SIDES = (37, 63)
_CORNERS = [(x, y) for x in _SIDES for y in (28, 112)]
_SIX = [*_CORNERS, *((x, 70) for x in _SIDES)]
_EIGHT = [*_CORNERS, *((x, y) for x in _SIDES for y in (56, 84))]
PIPS = {
    "2": [(50, 28), (50, 112)],
    "3": [(50, 28), (50, 70), (50, 112)],
    "4": _CORNERS,
    "5": [*_CORNERS, (50, 70)],
    "6": _SIX,
    "7": [*_SIX, (50, 49)],
    "8": [*_SIX, (50, 49), (50, 91)],
    "9": [*_EIGHT, (50, 70)],
    "T": [*_EIGHT, (50, 42), (50, 98)],
}


@register.filter
def whole(chips: int) -> str:
    return figure(chips)


@register.filter
def in_chips(amount: int) -> str:
    count = -(-amount // money.CHIP)
    return ngettext("%(chips)s chip", "%(chips)s chips", count) % {"chips": show(amount)}


@register.filter
def names(people: list[str]) -> SafeString:
    comma = pgettext("between names", ", ")
    return format_html_join(comma, "<bdi>{}</bdi>", ((name,) for name in people))


@register.filter
def brief(chips: int) -> str:
    """As on the face of a chip: 500, 5K, 1M."""
    if chips >= 10**6:
        return _("%(millions)sM") % {"millions": chips // 10**6}
    return _("%(thousands)sK") % {"thousands": chips // 1000} if chips >= 1000 else str(chips)


@register.filter
def as_text(points: list[tuple[int, int]]) -> str:
    return "; ".join(f"{figure(number)}: {show(amount)}" for number, amount in points)


@register.filter
def last_point(points: str) -> list[str]:
    """Where a chart's line ends, as x and y."""
    return points.rpartition(" ")[2].split(",")


@register.filter
def mood(net: int) -> str:
    return "won" if net > 0 else "lost" if net < 0 else "even"


@register.simple_tag
@kept(1)
def card_sprite() -> SafeString:
    cards = [(card, card[0], card[1], PIPS.get(card[0], [])) for card in PACK]
    return mark_safe(" ".join(render_to_string("art/cards.html", {"cards": cards}).split()))


@register.simple_tag
def cards(faces: str | tuple[str, ...]) -> SafeString:
    """Cards at rest, such as "As Kh". A "?" is face down."""
    listed = faces.split() if isinstance(faces, str) else faces
    sides = ((card_side(face.strip("?"), "face"),) for face in listed)
    inner = format_html_join("", '<span class="card">{}</span>', sides)
    return format_html('<span class="cards">{}</span>', inner)


@register.simple_tag
def seat(view: SeatView) -> SafeString:
    return mark_safe(seat_html(get_language(), view))


@register.filter
def total(faces: str) -> str:
    return str(hand_total([face for face in faces.split() if face != "?"]))


@register.simple_tag
@lru_cache(maxsize=512)
def stack(amount: int) -> SafeString:
    """An amount as a stack of chips, the largest at the bottom."""
    left = amount // money.CHIP
    pile: list[int] = []
    for value in reversed(DENOMINATIONS):
        number, left = divmod(left, value)
        pile += [value] * min(number, TALLEST_STACK)
    chips = format_html_join(
        "",
        '<use href="#chip-side" class="chip-{}" y="{}"/>',
        ((value, -3 * height) for height, value in enumerate(pile[:TALLEST_STACK])),
    )
    return format_html('<svg class="stack" viewBox="0 0 44 30" aria-hidden="true">{}</svg>', chips)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.filter
def ordinal(place: int) -> str:
    """As "1st", by the rules of English. Each ending is a message that a language can replace."""
    if place == 1:  # French has "1er", and yet "21e"
        return _("1st")
    ending = 0 if place % 100 in (11, 12, 13) else place % 10
    endings = {
        1: _("%(n)sst") % {"n": place},
        2: _("%(n)snd") % {"n": place},
        3: _("%(n)srd") % {"n": place},
    }
    return endings.get(ending) or _("%(n)sth") % {"n": place}


@register.simple_tag
@kept_by_language(256)  # drawing one takes longer than the rest of a table's page
def qr_code(url: str) -> SafeString:
    svg = segno.make(url, micro=False).svg_inline(
        omitsize=True, light="#fff", border=3, svgclass="qr"
    )
    opening = format_html('<svg role="img" aria-label="{}" ', _("QR code of the link"))
    return mark_safe(svg.replace("<svg ", opening, 1))


@register.simple_tag
@lru_cache(maxsize=4096)
def posts_to(route: str, token: str) -> SafeString:
    """The attributes of a form that works through htmx and as a plain post."""
    return format_html('method="post" action="{0}" hx-post="{0}"', reverse(route, args=[token]))


@register.simple_tag
def bot_levels() -> list[BotLevel]:
    return list(BotLevel)


@register.simple_tag
def csrf_slot() -> SafeString:
    """Django masks the token afresh each time, so a region holds only the place for it."""
    return mark_safe(CSRF_SLOT)


@register.simple_tag
@cache
def key(letter: object) -> SafeString:
    """Gives a button its key: keys.js presses it, and the style sheet shows it."""
    return format_html('aria-keyshortcuts="{}"', str(letter).upper())


@register.simple_tag(takes_context=True)
def described(context: template.Context, move: str) -> SafeString:
    """Ties a move's button to its explanation, while the controls have one."""
    if move not in context["it"].explained.moves:
        return SafeString()
    return format_html('aria-describedby="about-{}"', move)
