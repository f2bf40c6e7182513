"""A verdict on a match's bet or move, put so that a player could use it next time."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tables.chances.reasons import Reason, Why
from tables.chances.verdicts import POINT, Choice, Verdict
from tables.engine.state import Move
from tables.models.names import isolated
from tables.words import Words
from tables.words.hands import MOVE_NAMES
from tables.words.numbers import percent, show

MOST_BETS_SHOWN = 4

REASONS = {
    Why.ANY_BET: gettext_lazy("No bet changes your chance much here."),
    Why.OUT_OF_REACH: gettext_lazy(
        "Bet so little that you stay ahead even if you lose and %(name)s wins the highest bet."
    ),
    Why.AHEAD_EITHER_WAY: gettext_lazy(
        "Bet so that you stay ahead of %(name)s if you both win, and also if you both lose."
    ),
    Why.COVER_THEIR_WIN: gettext_lazy(
        "Bet enough to stay ahead even if %(name)s bets big and you both win."
    ),
    Why.KEEP_THE_LEAD: gettext_lazy("Keep enough to stay ahead of %(name)s if you both lose."),
    Why.PASS_IF_BOTH_WIN: gettext_lazy("Bet enough to pass %(name)s even if you both win."),
    Why.COVER_THE_GAP: gettext_lazy(
        "You are %(gap)s behind %(name)s, who may win too. Bet at least enough to cover that gap."
    ),
    Why.HOLD_BACK: gettext_lazy(
        "Keep enough to finish ahead if %(name)s bets big and you both lose."
    ),
    Why.ROOM_TO_DOUBLE: gettext_lazy(
        "You are %(gap)s behind %(name)s. Bet big, but keep enough to double."
    ),
    Why.PROTECT_THE_LEAD: gettext_lazy(
        "You lead %(name)s by %(gap)s. A smaller bet puts less of that at risk."
    ),
    Why.EXTEND_THE_LEAD: gettext_lazy(
        "A lead of %(gap)s over %(name)s is not safe. Bet enough to keep pace if you both win."
    ),
    Why.THERE_IS_TIME: gettext_lazy("There is still time. Keep your chips for the last round."),
    Why.CATCH_UP: gettext_lazy(
        "You are %(gap)s behind %(name)s. A bigger bet is your best way back."
    ),
    Why.RISK_LESS: gettext_lazy("A bigger bet risks more here than it can gain."),
    Why.RISK_MORE: gettext_lazy("You are tied with %(name)s. Bet enough to pull ahead."),
    Why.ANY_MOVE: gettext_lazy("No move changes your chance much here, so play as usual."),
    Why.USUAL_MOVE: gettext_lazy("The usual play for this hand is right in the match too."),
    Why.WINS_MORE_OFTEN: gettext_lazy(
        "It is not the usual play, but now only your place counts, and not your chips."
    ),
    Why.WIN_FALLS_SHORT: gettext_lazy(
        "Winning this bet is not enough to pass %(name)s. Put more chips on the table."
    ),
    Why.RAISE_IF_BOTH_WIN: gettext_lazy(
        "If you and %(name)s both win, you need the extra bet to finish ahead."
    ),
    Why.WIN_IS_ENOUGH: gettext_lazy(
        "As the bets stand, a plain win puts you ahead of %(name)s. Do not risk more."
    ),
    Why.RAISE_RISKS_THE_LEAD: gettext_lazy(
        "You could lose this bet and still finish ahead of %(name)s, but not twice as much."
    ),
    Why.HALF_IS_ENOUGH: gettext_lazy(
        "Saving half your bet can keep you ahead of %(name)s. Losing all of it would not."
    ),
    Why.HALF_IS_TOO_LITTLE: gettext_lazy(
        "Giving up half your bet leaves you behind %(name)s. Play on for the win."
    ),
    Why.DO_NOT_BUST: gettext_lazy(
        "You stay ahead of %(name)s if you both win or both lose, so do not risk busting alone."
    ),
    Why.OUTDRAW: gettext_lazy(
        "The same result as %(name)s will not put you ahead. Draw for a better hand."
    ),
    Why.INSURE_THE_LEAD: gettext_lazy(
        "If the dealer has blackjack, you need the insurance to finish ahead of %(name)s."
    ),
    Why.PREMIUM_COSTS_THE_LEAD: gettext_lazy(
        "Insurance costs chips that a win would need to put you ahead of %(name)s."
    ),
    Why.SURE_WIN_IS_ENOUGH: gettext_lazy(
        "As the bets stand, the sure win puts you ahead of %(name)s."
    ),
    Why.NEEDS_THE_FULL_PAYOUT: gettext_lazy(
        "Even money may be too little to pass %(name)s. Play for the full payout."
    ),
}


class ChanceBar(NamedTuple):
    name: Words
    value: str
    width: float  # in percent
    best: bool
    chosen: bool


class MatchAdvice(NamedTuple):
    """For `coach/match_advice.html`."""

    choice: Choice
    best: Words  # "Bet 425", or "Double"
    sentence: str
    bars: tuple[ChanceBar, ...]
    aside: str = ""  # on what was chosen, if that was not the best


def advise(verdict: Verdict, names: Sequence[Words], chosen: Choice | None = None) -> MatchAdvice:
    """`names` are the seats', in dealing order. `chosen` must be among the verdict's choices."""
    chances = verdict.chances
    bars = tuple(
        ChanceBar(
            choice_name(choice),
            estimate(chances[choice]),
            round(100 * chances[choice], 1),
            choice == verdict.best,
            choice == chosen,
        )
        for choice in _worth_showing(verdict, chosen)
    )
    sentence = reason_in_words(verdict.reason, names)
    best = verdict.best
    return MatchAdvice(best, choice_name(best), sentence, bars, _aside(verdict, chosen))


def reason_in_words(reason: Reason, names: Sequence[Words]) -> str:
    name = "" if reason.rival is None else isolated(names[reason.rival])
    return REASONS[reason.why] % {"name": name, "gap": show(reason.gap)}


def choice_name(choice: Choice) -> Words:
    if isinstance(choice, Move):
        return MOVE_NAMES[choice]
    return _("Bet %(bet)s") % {"bet": show(choice)}


def estimate(chance: float) -> str:
    """Rivals may do what no one expects, so this is never 0% or 100%."""
    if chance < POINT / 2:
        return "<" + percent(1)
    return ">" + percent(99) if chance >= 1 - POINT / 2 else percent(100 * chance)


def points(given_up: float) -> str:
    if not (count := round(given_up / POINT)) and given_up:
        return _("under 1 point")
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": count}


def _worth_showing(verdict: Verdict, chosen: Choice | None) -> list[Choice]:
    """Every move, the best first. Of bets, a few that show the range, the lowest first."""
    chances, best = verdict.chances, verdict.best
    if isinstance(best, Move):
        return sorted(chances, key=lambda move: (move is not best, -chances[move]))
    # Any bet that seems better than the best does so by noise.
    bets = sorted(bet for bet in chances if chances[bet] <= chances[best])
    wanted = [best, chosen or best, bets[0], bets[-1], bets[len(bets) // 2]]
    return sorted(list(dict.fromkeys(wanted))[:MOST_BETS_SHOWN])


def _aside(verdict: Verdict, chosen: Choice | None) -> str:
    if chosen is None or chosen == verdict.best:
        return ""
    name = {"choice": choice_name(chosen)}
    if chosen not in verdict.right:
        given_up = points(verdict.given_up(chosen))
        return _("%(choice)s: that takes %(points)s off your chance.") % {
            "points": given_up,
            **name,
        }
    if isinstance(chosen, Move) and verdict.chances[chosen] > verdict.chances[verdict.best]:
        return _("%(choice)s: not the usual play, but it raises your chance.") % name
    return _("%(choice)s: that is close enough to count as right.") % name
