"""What a seated player does. `decision` is the token that the seat's form carried."""

from tables.engine.money import chips, show
from tables.engine.moves import legal_moves
from tables.engine.state import Move
from tables.game.state import Game
from tables.models import Mover, Player, Seat, Transfer

from .changes import table_service
from .refusals import Refusal, Stale
from .steps import acting, bank, dealing, feed, flow, seats, shoes


class BadBet(Refusal):
    pass


@table_service
def place_bet(
    game: Game,
    *,
    player: Player | None,
    decision: str,
    amount: int | str,
    seed: str = "",
    commitment: str = "",
) -> None:
    """`amount` is whole chips, or what was wrong with the text that was typed."""
    seat = acting.deciding(game, player, decision)
    if game.in_play:
        raise Stale("The cards were dealt before your bet arrived. You were not charged.")
    if not game.may_bet(seat):
        raise Stale
    bank.place_bet(game, seat, _within_limits(game, seat, amount))
    seat.sitting_out = False
    shoes.add_seed(game, seat, seed, commitment)


def _within_limits(game: Game, seat: Seat, amount: int | str) -> int:
    table, held = game.table, seat.bankroll.balance
    if isinstance(amount, str):
        problem = amount
    elif amount < table.min_bet:
        problem = "That is below the minimum."
    elif chips(amount) > held:
        problem = f"You have only {show(held)}."
    elif amount > table.max_bet:
        problem = "That is above the maximum."
    else:
        return chips(amount)
    most = min(table.max_bet, held // chips(1))
    allowed = f"a whole number from {table.min_bet:,} to" if most > table.min_bet else "exactly"
    raise BadBet(f"{problem} Bet {allowed} {most:,}.")


@table_service
def take_back(game: Game, *, player: Player | None, decision: str) -> None:
    seat = acting.deciding(game, player, decision)
    if not seat.bet:
        raise Stale("The cards are already dealt, so your bet stands.")
    bank.return_bet(game, seat)


@table_service
def move(game: Game, *, player: Player | None, decision: str, move: str) -> None:
    seat = acting.deciding(game, player, decision)
    if not game.in_play or seat.place is None or seat not in game.awaited:
        raise Stale("It is not your turn.")
    if move not in legal_moves(game.in_play, seat.place):
        raise Refusal("That move is not allowed with this hand.")
    dealing.move(game, seat, Move(move), Mover.PLAYER)


@table_service
def rebuy(game: Game, *, player: Player | None, decision: str) -> None:
    seat = acting.deciding(game, player, decision)
    if not game.is_broke(seat) or seat.sitting.ended_at:
        raise Stale
    if flow.may_rebuy(game, seat.sitting):
        dealing.rebuy(game, seat)
        feed.post(game, f"rebought for {game.table.starting_chips:,}", seat.bankroll)
    else:  # the operator has lowered the limit since the button was drawn
        seats.end_sitting(game, seat, seats.Ending.GAME_OVER)


@table_service
def new_game(game: Game, *, player: Player | None, decision: str) -> None:
    seat = acting.deciding(game, player, decision)
    if not seat.sitting.ended_at:
        raise Stale
    missing = max(chips(game.table.starting_chips) - seat.bankroll.balance, 0)
    bank.transfer(game, seat.bankroll, Transfer.Kind.BUY_IN, missing)
    seat.bankroll.rebuys += 1
    seat.bankroll.new_games += 1
    seat.sitting = seats.start_sitting(game, seat.bankroll)
    seat.decisions += 1
    seat.place, seat.last_bet = None, 0
    feed.post(game, "started a new game", seat.bankroll)
