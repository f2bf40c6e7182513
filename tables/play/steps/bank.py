"""The only code that changes a balance or a stake."""

from collections.abc import Mapping

from tables.models import Account, Bankroll, Round, Seat, Transfer
from tables.play.game import Game

Kind = Transfer.Kind


def transfer(
    game: Game,
    bankroll: Bankroll,
    kind: Kind,
    amount: int,
    *,
    round_: Round | None = None,
    reason: str = "",
) -> None:
    if not amount:
        return
    source, target = Transfer.ROUTES[kind]
    bankroll.balance += amount * ((target is Account.BALANCE) - (source is Account.BALANCE))
    bankroll.stake += amount * ((target is Account.STAKE) - (source is Account.STAKE))
    game.new_rows.append(
        Transfer(
            bankroll=bankroll,
            round=round_,
            kind=kind,
            source=source,
            target=target,
            amount=amount,
            reason=reason,
            created_at=game.now,
        )
    )


def place_bet(game: Game, seat: Seat, amount: int, side_bets: Mapping[str, int]) -> None:
    seat.bet = seat.last_bet = amount
    seat.side_bets = seat.last_side_bets = dict(side_bets)
    transfer(game, seat.bankroll, Kind.BET, seat.placed)
    seat.decisions += 1


def return_bet(game: Game, seat: Seat) -> None:
    transfer(game, seat.bankroll, Kind.REFUND, seat.placed)
    seat.decisions += bool(seat.bet)
    seat.bet, seat.side_bets = 0, {}
