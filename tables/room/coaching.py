"""What the coach says at the table, to one device alone."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.coach.choices import Choice
from tables.coach.count import HiLo, first_count, signed_count
from tables.coach.rulings import Ruling
from tables.coach.solutions import solution
from tables.engine.cards import ACE, VALUES, total
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.models.names import isolated
from tables.play.view import SeatState, View
from tables.words.hands import MOVE_NAMES, points
from tables.words.rules import count_note

from .match_verdicts import on_a_move_made, rounds_left

ASK_EVERY = 3  # rounds
LINES = 2  # that the felt has room for


class Remark(NamedTuple):
    words: str
    mood: str = ""


class Remarks(NamedTuple):
    remarks: tuple[Remark, ...]
    asks_after: int  # the round after which the count is wanted, if it is
    about_last_shoe: bool
    awaited: bool  # a move in a match has yet to be judged


class SwitchesShown(NamedTuple):
    counting: bool
    quizzed: bool
    corrected: bool
    rules: Rules

    @property
    def note(self) -> str:
        return count_note(self.rules)


def switches(table: View, mine: list[SeatState]) -> SwitchesShown | None:
    if not (mine and table.hints):
        return None
    asked = table.coaching
    return SwitchesShown(asked.counting, asked.quizzed, asked.corrected, table.rules)


def coaching(table: View, mine: list[SeatState]) -> Remarks | None:
    """While a switch is on, the felt keeps room for it, so that no card moves when it speaks."""
    asked = table.coaching
    if not (mine and (asked.corrected or asked.quizzed)):
        return None
    (remarks, awaited), asking = _mistakes(table, mine), False
    if asked.quizzed and table.shoe:
        if asked.told_round == table.round_number:
            remarks.append(_the_count(table, asked.count_answer))
        elif table.shoe.in_first_round and table.shoe.number > 1 and table.rules.penetration:
            # A shuffle can come with the deal, as after a restart, with no question before it.
            news = _("A new shoe: count from %(start)s, starting with these cards.")
            remarks.insert(0, Remark(news % {"start": _start(table)}))
        else:
            asking = _time_to_ask(table)
    room = LINES - asking
    about_last_shoe = bool(asking and table.shoe and table.shoe.last_shoe)
    asks_after = table.round_number if asking else 0
    return Remarks(tuple(remarks[-room:]), asks_after, about_last_shoe, awaited)


def _mistakes(table: View, mine: list[SeatState]) -> tuple[list[Remark], bool]:
    """And whether any move has yet to be judged."""
    made = [(choice, seat) for seat in mine for choice in seat.choices]
    if not made:
        return [], False
    if not (solved := solution(table.rules, for_play=True)):  # only looks: it never waits
        return [Remark(_("The coach is still working out these rules."))], True
    remarks, awaited = [], False
    for choice, seat in sorted(made, key=lambda pair: pair[0].number):
        best = _instead(table, seat, choice, Ruling(solved, choice.position, choice.seen))
        if best is None:
            awaited = True
        elif best != choice.move:
            words = _correction(choice, best)
            if len(mine) > 1:
                name = isolated(seat.view.name)
                words = _("%(name)s: %(result)s") % {"name": name, "result": words}
            remarks.append(Remark(words, "lost"))
    return remarks, awaited


def _instead(table: View, seat: SeatState, choice: Choice, ruling: Ruling) -> Move | None:
    """The better move, or the one made if that was right. None until the match's judge has said."""
    best = choice.move if ruling.allows(choice.move) else ruling.best
    left = rounds_left(table)
    if not left or (left > 1 and best == choice.move):
        return best
    if not (verdict := on_a_move_made(table, seat, choice)):
        return None
    if choice.move in verdict.right:
        return choice.move
    return Move(str(verdict.best)) if left == 1 else best


def _correction(choice: Choice, best: Move) -> str:
    moves = {"best": MOVE_NAMES[best], "chosen": MOVE_NAMES[choice.move]}
    if Move.DECLINE in choice.position.legal:
        return _("%(best)s was better than %(chosen)s.") % moves
    hand, up = points(total(choice.cards)), VALUES[choice.up]
    if up == ACE:
        return _("On %(hand)s against an ace, %(best)s beats %(chosen)s.") % {"hand": hand, **moves}
    return _("On %(hand)s against %(up)s, %(best)s beats %(chosen)s.") % {
        "hand": hand,
        "up": up,
        **moves,
    }


def _time_to_ask(table: View) -> bool:
    if table.in_play or not (table.shoe and table.round_number):
        return False
    shoe_ended = bool(table.shoe.last_shoe and table.rules.penetration)
    return shoe_ended or table.round_number % ASK_EVERY == 0


def _start(table: View) -> str:
    return signed_count(first_count(table.rules))


def _the_count(table: View, answer: int | None) -> Remark:
    assert table.shoe
    seen = table.shoe.shown if answer is None else table.shoe.last_shoe or table.shoe.shown
    running = HiLo.of(seen, table.rules).running
    count = signed_count(running)
    if answer is None:
        return Remark(_("The count is %(count)s. Keep it from here.") % {"count": count})
    said = {"count": count, "answer": signed_count(answer), "start": _start(table)}
    if answer == running:
        if table.shoe.last_shoe:
            return Remark(
                _("Right, it was %(count)s. A new shoe starts at %(start)s.") % said, "won"
            )
        return Remark(_("Right: the count is %(count)s.") % {"count": count}, "won")
    if table.shoe.last_shoe:
        wrong = _("It was %(count)s, not %(answer)s. A new shoe starts at %(start)s.")
        return Remark(wrong % said, "lost")
    return Remark(_("The count is %(count)s, not %(answer)s.") % said, "lost")
