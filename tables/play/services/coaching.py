"""Practice at the table. Each switch is for all the seats on a device."""

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.models import Coaching, Player
from tables.play.game import Game
from tables.play.steps import acting

from .changes import table_service


def _asked_by(game: Game, player: Player | None) -> Coaching:
    player_id = acting.present(game, player)[0].player_id
    if not game.table.hints:
        raise Refusal(_("Practice is for tables with hints."), code="no_hints")
    if player_id not in game.coaching:
        game.coaching[player_id] = game.table.coaching.create(player_id=player_id)
    return game.coaching[player_id]


def _set_count(game: Game, asked: Coaching, *, shown: bool, quizzed: bool) -> None:
    if asked.keeps_count:  # a hint that was given on the count holds for the rest of the round
        asked.counted_round = game.table.rounds_dealt
    if quizzed and not asked.quizzed:  # they are told where the count stands, to carry on from
        asked.told_round, asked.count_answer = game.table.rounds_dealt, None
    asked.counting, asked.quizzed = shown, quizzed


@table_service
def practise_counting(game: Game, *, player: Player | None, on: bool) -> None:
    asked = _asked_by(game, player)
    _set_count(game, asked, shown=on, quizzed=asked.quizzed and not on)


@table_service
def ask_for_the_count(game: Game, *, player: Player | None, on: bool) -> None:
    asked = _asked_by(game, player)
    _set_count(game, asked, shown=asked.counting and not on, quizzed=on)


@table_service
def point_out_mistakes(game: Game, *, player: Player | None, on: bool) -> None:
    _asked_by(game, player).corrected = on


@table_service
def give_the_count(game: Game, *, player: Player | None, after_round: int, count: int) -> None:
    """Of two answers to one question, the first stands."""
    asked = _asked_by(game, player)
    if game.in_play or after_round != game.table.rounds_dealt:
        raise Stale(_("More cards have been dealt since that question."), code="count_too_late")
    if asked.quizzed and asked.told_round != after_round:
        asked.told_round, asked.count_answer = after_round, count
