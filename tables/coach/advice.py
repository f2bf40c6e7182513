"""The solver's figures, put so that a beginner can use them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.engine.cards import ACE
from tables.engine.moves import is_free
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds import decisions
from tables.odds.decisions import Position, Values
from tables.odds.payouts import hand_of
from tables.odds.play import natural_chance
from tables.odds.solver import Solution
from tables.words import Words
from tables.words.hands import MOVE_NAMES
from tables.words.numbers import figure, percent

from .rulings import Ruling, shoe_behind

SLIGHT = 0.05  # of a bet


class MoveBar(NamedTuple):
    name: Words
    value: str
    start: float  # in percent of the width
    width: float
    best: bool


class Advice(NamedTuple):
    choice: Move
    best: Words
    sentence: str
    bars: tuple[MoveBar, ...]
    bust: str
    counted: bool = False
    aside: str = ""  # why a move other than the best is right too


class Edge(NamedTuple):
    percent: str
    sentence: str


def edge_of(solved: Solution | None) -> Edge | None:
    if not solved:
        return None
    edge = solved.basic_edge
    chips = figure(10 * abs(edge), ".1f")
    lose = _(
        "With good play you lose about %(chips)s chips of every 1,000 that you bet, "
        "in the long run."
    ) % {"chips": chips}
    win = _(
        "With good play you win about %(chips)s chips of every 1,000 that you bet, in the long run."
    ) % {"chips": chips}
    return Edge(percent(edge, ".2f"), lose if edge > 0 else win)


def explain(ruling: Ruling, chosen: Move | None = None) -> Advice:
    rules, position = ruling.solved.rules, ruling.position
    shoe = shoe_behind(rules, position, ruling.seen) if ruling.counted else None
    return advice_from(rules, position, ruling.values, shoe)._replace(aside=_aside(ruling, chosen))


def _aside(ruling: Ruling, chosen: Move | None) -> str:
    best, chart = ruling.best, chosen if chosen in ruling.charted else ruling.charted[0]
    assert chart
    if chosen and chosen not in (best, chart) and ruling.allows(chosen):
        return _("%(chosen)s counts as right, though %(best)s is worth more here.") % {
            "chosen": MOVE_NAMES[chosen],
            "best": MOVE_NAMES[best],
        }
    if chart is best:
        return ""
    names = {"chart": MOVE_NAMES[chart], "best": MOVE_NAMES[best]}
    if chosen and not ruling.allows(chosen):
        return _(
            "The chart says %(chart)s, and these cards favour %(best)s. Either beats %(chosen)s."
        ) % {"chosen": MOVE_NAMES[chosen], **names}
    if ruling.counted:
        return (
            _("The chart says %(chart)s, but the cards seen favour %(best)s. Both are right.")
            % names
        )
    if ruling.values[best] - ruling.values[chart] > SLIGHT:
        return (
            _("The chart says %(chart)s, but these exact cards favour %(best)s. Both are right.")
            % names
        )
    return (
        _(
            "The chart says %(chart)s, but these exact cards slightly favour %(best)s. "
            "Both are right."
        )
        % names
    )


def advice_from(
    rules: Rules, position: Position, values: Values, shoe: Sequence[int] | None
) -> Advice:
    left = decisions.behind(rules, position, shoe)
    ranked = sorted(values, key=lambda move: -values[move])
    reach = max(1, *map(abs, values.values()))
    bars = tuple(
        MoveBar(
            MOVE_NAMES[move],
            percent(100 * values[move], "+.1f"),
            round(50 + 50 * min(values[move], 0) / reach, 1),
            round(50 * abs(values[move]) / reach, 1),
            move is ranked[0],
        )
        for move in ranked
    )
    if Move.DECLINE in values:
        chance = percent(100 * float(natural_chance(ACE, left)))
        why = _("The dealer has blackjack %(chance)s of the time: %(verdict)s.") % {
            "chance": chance,
            "verdict": _ON_INSURANCE[ranked[0]],
        }
        return Advice(ranked[0], bars[0].name, why, bars, "", counted=bool(shoe))
    if Move.RESCUE in values:
        why = str(_ON_RESCUE[ranked[0]])
        return Advice(ranked[0], bars[0].name, why, bars, "", counted=bool(shoe))
    bust = decisions.bust_chance(rules, position, left)
    theirs = decisions.dealer_outcomes(rules, position.up, left, peeked=rules.hole_card)["bust"]
    reason = _why_in_a_variant(rules, position, ranked[0]) or _why(
        ranked[0], values[ranked[0]] - position.free / 2, bust, theirs
    )
    return Advice(ranked[0], bars[0].name, reason, bars, percent(100 * bust), counted=bool(shoe))


_ON_INSURANCE = {
    Move.INSURE: gettext_lazy("often enough for insurance to pay"),
    Move.EVEN_MONEY: gettext_lazy("often enough to take the sure win"),
    Move.DECLINE: gettext_lazy("too seldom for the offer to pay"),
}


_ON_RESCUE = {
    Move.RESCUE: gettext_lazy("Standing would cost more than half your stake, on average."),
    Move.STAND: gettext_lazy("On average, standing keeps more than the half that a rescue saves."),
}


def _why_in_a_variant(rules: Rules, position: Position, best: Move) -> str:
    if is_free(rules, hand_of(position.cards), best):
        return _("The house puts up the extra bet, so you can win more and risk no more.")
    if position.free and best in (Move.HIT, Move.DOUBLE):
        return _("On a free bet, a push is no better than a loss, so play for the win.")
    if rules.hooks.pays_21_at_once and best is Move.HIT and len(position.cards) > 3:
        return _("With this many cards, a 21 would earn a bonus.")
    return ""


def _why(best: Move, value: float, bust: float, dealer_bust: float) -> str:
    chance = percent(100 * dealer_bust)
    match best:
        case Move.SURRENDER:
            return _("Playing on would cost more than half your bet, on average.")
        case Move.DOUBLE:
            return _("One more card leaves you the favourite, so it pays to bet more.")
        case Move.SPLIT if value > 0:
            return _("Two hands win more here than this one does.")
        case Move.SPLIT:
            return _("Two hands lose less here than this one does.")
        case Move.HIT if not bust:
            return _("One more card cannot bust you, and may well help.")
        case Move.HIT:
            return _(
                "The dealer busts only %(chance)s of the time, so a card is worth the risk."
            ) % {"chance": chance}
    if value > 0:
        return _("You are ahead, and another card would more likely hurt than help.")
    return _("The dealer busts %(chance)s of the time: a better hope than another card.") % {
        "chance": chance
    }
