"""Why a bet or a move is the best, as data. Each reason is plain arithmetic on the stacks, and is
given only where it holds for the best choice and fails for the other."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from tables.engine.money import at_odds
from tables.engine.moves import is_free
from tables.engine.rules import Rules
from tables.engine.settlement import settled
from tables.engine.state import Move, Round, Seat
from tables.odds.payouts import DEALER_21, DEALER_BUSTS

from .match import Match, Standing


class Why(StrEnum):
    # A bet in the last round
    ANY_BET = auto()
    OUT_OF_REACH = auto()  # a loss stays above the rival's highest win
    AHEAD_EITHER_WAY = auto()  # ahead if both win, and if both lose
    COVER_THEIR_WIN = auto()
    KEEP_THE_LEAD = auto()  # ahead if both lose
    PASS_IF_BOTH_WIN = auto()
    COVER_THE_GAP = auto()
    HOLD_BACK = auto()  # behind, but ahead if the rival bets big and both lose
    ROOM_TO_DOUBLE = auto()
    # A bet in any round
    PROTECT_THE_LEAD = auto()
    EXTEND_THE_LEAD = auto()
    THERE_IS_TIME = auto()
    CATCH_UP = auto()
    RISK_LESS = auto()
    RISK_MORE = auto()
    # A move
    ANY_MOVE = auto()
    USUAL_MOVE = auto()
    WINS_MORE_OFTEN = auto()
    WIN_FALLS_SHORT = auto()  # even if the rival loses
    RAISE_IF_BOTH_WIN = auto()
    WIN_IS_ENOUGH = auto()
    RAISE_RISKS_THE_LEAD = auto()
    HALF_IS_ENOUGH = auto()
    HALF_IS_TOO_LITTLE = auto()
    DO_NOT_BUST = auto()
    OUTDRAW = auto()
    INSURE_THE_LEAD = auto()
    PREMIUM_COSTS_THE_LEAD = auto()
    SURE_WIN_IS_ENOUGH = auto()
    NEEDS_THE_FULL_PAYOUT = auto()


class Reason(NamedTuple):
    why: Why
    rival: int | None = None  # the seat that it is about
    gap: int = 0  # between the two stacks, before the bets


def for_bet(rules: Rules, standing: Standing, seat: int, best: int, wrong: int | None) -> Reason:
    held, match = standing.chips, standing.match
    rivals = [n for n in range(len(held)) if n != seat and not match.is_out(held[n])]
    if len(rivals) < match.places:
        return Reason(Why.RISK_LESS)
    rival = sorted(rivals, key=lambda n: -held[n])[match.places - 1]  # the one to finish above
    lead = held[seat] - held[rival]
    bigger = best > (wrong or max(standing.limit // 4, match.lowest))
    if standing.rounds_left == 1:
        shared = set(_last_bet_merits(rules, standing, seat, rival, wrong)) if wrong else set()
        for why in _last_bet_merits(rules, standing, seat, rival, best):
            if why not in shared:
                return Reason(why, rival, abs(lead))
    if lead > 0:
        why = Why.EXTEND_THE_LEAD if bigger else Why.PROTECT_THE_LEAD
    elif not bigger:
        why = Why.THERE_IS_TIME if standing.rounds_left > 1 else Why.RISK_LESS
    else:
        why = Why.CATCH_UP if lead else Why.RISK_MORE
    return Reason(why, rival, abs(lead))


def _last_bet_merits(
    rules: Rules, standing: Standing, seat: int, rival: int, bet: int
) -> Iterator[Why]:
    """What this bet achieves, the most telling first."""
    mine, theirs, their_top = standing.chips[seat], standing.chips[rival], standing.highest(rival)
    won, lost = mine + at_odds(bet, rules.win_pays), mine - bet
    their_win = theirs + at_odds(their_top, rules.win_pays)
    stays_in = not standing.match.is_out(lost)
    if mine > theirs:
        covers, keeps = won > their_win, stays_in and lost > theirs - standing.match.lowest
        merits = {
            Why.OUT_OF_REACH: lost > their_win,
            Why.AHEAD_EITHER_WAY: covers and keeps,
            Why.COVER_THEIR_WIN: covers,
            Why.KEEP_THE_LEAD: keeps,
        }
    else:
        may_double = rules.double != "none" and 2 * bet <= mine
        merits = {
            Why.PASS_IF_BOTH_WIN: won > their_win,
            Why.COVER_THE_GAP: won > theirs > mine,
            Why.HOLD_BACK: stays_in and lost > theirs - their_top,
            Why.ROOM_TO_DOUBLE: may_double and won <= theirs < 2 * won - mine,
        }
    return (why for why, holds in merits.items() if holds)


class _Ends(NamedTuple):
    """A seat's chips if its hands win and if they lose, with the stakes as they are."""

    won: int
    lost: int

    @classmethod
    def of(cls, rules: Rules, seat: Seat) -> "_Ends":
        return cls(*(settled(rules, seat, dealer).chips for dealer in (DEALER_BUSTS, DEALER_21)))


def for_move(match: Match, round_: Round, seat: int, best: Move, instead: Move) -> Reason | None:
    """In the last round. None if no simple sum tells the two moves apart."""
    rules, seats = round_.rules, round_.seats
    rivals = {n: _Ends.of(rules, each) for n, each in enumerate(seats) if n != seat}
    if best is instead or len(rivals) < match.places:
        return None
    # The one to finish above if the table wins, and the one if it loses.
    high = sorted(rivals, key=lambda n: -rivals[n].won)[match.places - 1]
    low = sorted(rivals, key=lambda n: -rivals[n].lost)[match.places - 1]
    merits = _move_merits if round_.turn else _insurance_merits
    for why, rival, holds in merits(round_, seat, best, instead, high, low):
        if holds:
            return Reason(why, rival, abs(seats[seat].bet.chips - seats[rival].bet.chips))
    return None


_Merits = Iterator[tuple[Why, int, bool]]  # a reason, its rival, and whether it holds


def _move_merits(
    round_: Round, seat: int, best: Move, instead: Move, high: int, low: int
) -> _Merits:
    rules, me = round_.rules, round_.seats[seat]
    mine, bet = _Ends.of(rules, me), me.bet.amount
    their_win = _Ends.of(rules, round_.seats[high]).won
    their_loss = _Ends.of(rules, round_.seats[low]).lost
    raised = mine.won + at_odds(bet, rules.win_pays)
    raises, would_raise = (move in (Move.DOUBLE, Move.SPLIT) for move in (best, instead))
    if raises and not would_raise:
        yield Why.WIN_FALLS_SHORT, low, mine.won <= their_loss < raised
        both_may_win = _is_open(round_.seats[high])
        yield Why.RAISE_IF_BOTH_WIN, high, both_may_win and mine.won <= their_win < raised
    assert round_.turn
    hand = me.hands[round_.turn[1]]
    halved = mine.lost + hand.stake // 2
    if best in (Move.SURRENDER, Move.RESCUE):
        yield Why.HALF_IS_ENOUGH, low, mine.lost <= their_loss < halved
    elif instead in (Move.SURRENDER, Move.RESCUE):
        yield Why.HALF_IS_TOO_LITTLE, low, halved < their_loss < mine.won
    elif would_raise and not (raises or is_free(rules, hand, instead)):
        yield Why.RAISE_RISKS_THE_LEAD, low, mine.lost - bet <= their_loss < mine.lost
        yield Why.WIN_IS_ENOUGH, high, mine.won > their_win
    if len(me.hands) > 1 or not _is_open(round_.seats[high]):
        return
    total, rival = me.hands[0].total, round_.seats[high]
    if best is Move.STAND and instead is Move.HIT:
        may_bust = total.points > 11 and not total.soft
        ahead_if_alike = mine.won > their_win and mine.lost > their_loss
        yield Why.DO_NOT_BUST, high, may_bust and ahead_if_alike and mine.lost <= their_win
    if best is Move.HIT and instead is Move.STAND:
        behind_if_alike = mine.won <= their_win and mine.lost <= _Ends.of(rules, rival).lost
        no_better = high < seat and max(rival.hands[0].total.points, 16) >= total.points
        yield Why.OUTDRAW, high, behind_if_alike and no_better


def _insurance_merits(
    round_: Round, seat: int, best: Move, instead: Move, high: int, low: int
) -> _Merits:
    rules, me = round_.rules, round_.seats[seat]
    mine, bet = _Ends.of(rules, me), me.bet.amount
    their_win = _Ends.of(rules, round_.seats[high]).won
    sure_win = me.bet.chips + bet
    if best is Move.EVEN_MONEY:
        yield Why.SURE_WIN_IS_ENOUGH, high, sure_win > their_win
    elif instead is Move.EVEN_MONEY:
        yield Why.NEEDS_THE_FULL_PAYOUT, high, sure_win <= their_win < mine.won
    elif not _is_open(rival := round_.seats[low]):
        return
    elif best is Move.INSURE:
        theirs = rival.chips + 3 * rival.insurance  # if the dealer has a natural
        yield Why.INSURE_THE_LEAD, low, mine.lost <= theirs < mine.lost + bet
    else:
        yield Why.PREMIUM_COSTS_THE_LEAD, high, mine.won - bet // 2 <= their_win < mine.won


def _is_open(seat: Seat) -> bool:
    """Whether it has one hand, whose result is still to come."""
    hand, *others = seat.hands
    return not (others or hand.outcome or hand.bust or hand.surrendered or hand.natural)
