"""Practice at the table. Each switch is for all the seats on a device."""

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.models import Player, Seat
from tables.play.game import Game
from tables.play.steps import acting

from .changes import table_service


def _practising(game: Game, player: Player | None) -> list[Seat]:
    mine = acting.present(game, player)
    if not game.table.hints:
        raise Refusal(_("Practice is for tables with hints."), code="no_hints")
    return mine


def _set_count(game: Game, seat: Seat, *, shown: bool, asked: bool) -> None:
    if seat.keeps_count:  # a hint that was given on the count holds for the rest of the round
        seat.counted_round = game.table.rounds_dealt
    if asked and not seat.quizzed:  # they are told where the count stands, to carry on from
        seat.told_round, seat.count_answer = game.table.rounds_dealt, None
    seat.counting, seat.quizzed = shown, asked


@table_service
def practise_counting(game: Game, *, player: Player | None, on: bool) -> None:
    for seat in _practising(game, player):
        _set_count(game, seat, shown=on, asked=seat.quizzed and not on)


@table_service
def ask_for_the_count(game: Game, *, player: Player | None, on: bool) -> None:
    for seat in _practising(game, player):
        _set_count(game, seat, shown=seat.counting and not on, asked=on)


@table_service
def point_out_mistakes(game: Game, *, player: Player | None, on: bool) -> None:
    for seat in _practising(game, player):
        seat.corrected = on


@table_service
def give_the_count(game: Game, *, player: Player | None, after_round: int, count: int) -> None:
    """Of two answers to one question, the first stands."""
    mine = _practising(game, player)
    if game.in_play or after_round != game.table.rounds_dealt:
        raise Stale(_("More cards have been dealt since that question."), code="count_too_late")
    for seat in mine:
        if seat.quizzed and seat.told_round != after_round:
            seat.told_round, seat.count_answer = after_round, count
