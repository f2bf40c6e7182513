"""Whose fate in a match's last round no card and no move can change."""

from tables.chances.match import Match
from tables.engine.state import Hand, Outcome
from tables.play.view import SeatState, View

from .prospects import SeatProspects, contenders, highest_winnings, winnings


def decided(table: View, match: Match) -> set[int]:
    """The ids of the seats that are sure to win, or sure to lose."""
    playing = contenders(table) if table.in_play else []
    positions = {seat.id: SeatProspects(table, seat) for seat in playing}
    fates: dict[int, set[bool | None]] = {seat.id: set() for seat in playing}
    for dealer in positions[playing[0].id].dealers if playing else ():
        ranges = {key: _range(match, each, dealer) for key, each in positions.items()}
        for seat in playing:
            fates[seat.id].add(_fate(match, seat, ranges))
    return {key for key, found in fates.items() if found in ({True}, {False})}


def _range(match: Match, position: SeatProspects, dealer: Hand) -> tuple[int, int]:
    """The least and the most that it can end with. Those who go out are level, on nothing."""
    seat, least = position.seat, position.fewest_chips(dealer)
    if position.stakes_are_final:
        most = position.most_chips(dealer)
    else:  # more than any hand or insurance could pay
        staked = seat.staked + sum(hand.free for hand in seat.hands) + position.may_raise
        most = seat.bet.chips + highest_winnings(position.rules, staked)
        most += seat.insurance + winnings(position.rules, seat.bet.amount, Outcome.NATURAL)
    return 0 if match.is_out(least) else least, 0 if match.is_out(most) else most


def _fate(match: Match, seat: SeatState, ranges: dict[int, tuple[int, int]]) -> bool | None:
    least, most = ranges[seat.id]
    rivals = [reach for key, reach in ranges.items() if key != seat.id]
    if sum(their_least > most for their_least, _ in rivals) >= match.places:
        return False
    if sum(their_most >= least for _, their_most in rivals) < match.places:
        return True
    return None
