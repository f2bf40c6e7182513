"""The table's questions to the judge of a match's bets and moves. No page waits for an answer."""

from tables.chances.verdicts import ROUNDS_JUDGED, Verdict, judge_bet, judge_move
from tables.coach.choices import Choice
from tables.play.match_position import before_move, match_position
from tables.play.view import SeatState, View
from tables.words import Words

from .late_answers import ask


def has_a_bet_to_make(table: View, seat: SeatState) -> bool:
    return bool(seat.awaited and seat.contending and not table.in_play and match_position(table))


def rounds_left(table: View) -> int | None:
    """Counting the round last dealt, if that is one in which a move may go against the chart."""
    if not (table.score and table.score.match):
        return None
    left = max(table.score.length - table.round_number, 0) + 1
    return left if left <= ROUNDS_JUDGED else None


def on_the_decision(table: View, seat: SeatState) -> tuple[Verdict, list[Words]] | None:
    """The verdict on what this seat is being asked, and the names of the seats that it counts."""
    position = match_position(table)
    assert position
    standing, index = position.standing, position.seats.index(seat)
    if position.round:
        names = list(table.players)
        verdict = ask(table, seat.id, judge_move, standing, position.round, index)
    else:
        names = [each.view.name for each in position.seats if each]
        verdict = ask(table, seat.id, judge_bet, standing, index)
    return (verdict, names) if verdict else None


def on_a_move_made(table: View, seat: SeatState, choice: Choice) -> Verdict | None:
    """In the round last dealt."""
    standing, round_ = before_move(table, choice.number)
    return ask(table, (seat.id, choice.number), judge_move, standing, round_, seat.place)
