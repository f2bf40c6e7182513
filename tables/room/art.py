"""The HTML of a card and of a player's badge. Templates have them as tags."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tables.common.html_cache import kept_by_language
from tables.engine.rules import MAX_SEATS
from tables.play.felt import CardView
from tables.words.hands import card_name


@kept_by_language(1024)
def card_side(card: str, css: str) -> SafeString:
    label = card_name(card) if card else _("a card face down")
    return format_html(
        '<svg class="{}" viewBox="0 0 100 140" role="img" aria-label="{}"><use href="#{}"/></svg>',
        css,
        label,
        f"card-{card or 'back'}",
    )


@kept_by_language(4096)
def dealt_card(card: CardView) -> SafeString:
    turning = card.turned_at is not None
    return format_html(
        '<span class="card" id="{}" data-face="{}" data-at="{}" data-total="{}"{}>{}{}</span>',
        card.id,
        card.face,
        card.at,
        card.total,
        format_html(' data-turned-at="{}"', card.turned_at) if turning else "",
        card_side(card.face, "face"),
        card_side("", "back") if turning else "",
    )


@cache
def badge(colour: int) -> SafeString:
    """A player's mark. Each colour has a shape of its own, for those who cannot tell them apart."""
    mark = '<svg class="badge colour-{}" aria-hidden="true"><use href="#badge-{}"/></svg>'
    return format_html(mark, colour, shape(colour)) if colour else SafeString()


def shape(colour: int) -> int:
    """Past the seventh badge the colours come round again, each time with the next shape."""
    turn, hue = divmod(colour - 1, MAX_SEATS)
    return (hue + turn) % MAX_SEATS + 1 if colour else 0
