"""What a seated player does. `decision` is the token that the seat's form carried."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.engine.money import CHIP, chips
from tables.engine.moves import first_moves, legal_moves
from tables.engine.state import Move
from tables.models import Mover, Player, Seat, Transfer
from tables.models.notices import Notice
from tables.play.game import Act, Game
from tables.play.live_shoe import seen_by
from tables.play.steps import acting, bank, checks, dealing, feed, seats, sharing, shoes
from tables.words.numbers import show
from tables.words.side_bets import NAMES

from .changes import table_service


class BadBet(Refusal):
    code = "bad_bet"


@table_service
def place_bet(
    game: Game,
    *,
    player: Player | None,
    decision: str,
    amount: int | str,
    side_bets: Mapping[str, int | str] | None = None,
    seed: str = "",
    commitment: str = "",
) -> None:
    """Each amount is whole chips, or what was wrong with the text that was typed."""
    seat = acting.deciding(game, player, decision)
    if game.in_play:
        raise Stale(
            _("The cards were dealt before your bet arrived. You were not charged."),
            code="bet_too_late",
        )
    if not game.may_bet(seat):
        raise Stale
    bet = _within_limits(game, seat, amount)
    bank.place_bet(game, seat, bet, _side_stakes(game, seat, bet, side_bets or {}))
    seat.sitting_out = False
    shoes.add_seed(game, seat, seed, commitment)
    sharing.pass_on(game, seat)


def _within_limits(game: Game, seat: Seat, amount: int | str) -> int:
    (lowest, highest), held = game.format.bet_range(game), seat.bankroll.balance
    if isinstance(amount, str):
        problem = amount
    elif chips(amount) < lowest:
        problem = _("That is below the minimum.")
    elif chips(amount) > held:
        problem = _("You have only %(chips)s.") % {"chips": show(held)}
    elif chips(amount) > highest:
        problem = _("That is above the maximum.")
    else:
        return chips(amount)
    most = min(highest, held - held % CHIP)
    values = {"problem": problem, "least": show(lowest), "most": show(most)}
    if most > lowest:
        raise BadBet(_("%(problem)s Bet a whole number from %(least)s to %(most)s.") % values)
    raise BadBet(_("%(problem)s Bet exactly %(most)s.") % values)


def _side_stakes(
    game: Game, seat: Seat, bet: int, amounts: Mapping[str, int | str]
) -> dict[str, int]:
    stakes = {}
    for key, amount in amounts.items():
        if amount == 0:
            continue
        values = {"bet": NAMES[key], "problem": amount, "most": show(bet)}
        if key not in dict(game.table.rules.side_bets):
            raise BadBet(_("%(bet)s: this table does not offer that side bet.") % values)
        if isinstance(amount, str):
            raise BadBet(_("%(bet)s: %(problem)s") % values)
        if not 0 < chips(amount) <= bet:
            raise BadBet(_("%(bet)s: a side bet is from 1 up to your bet of %(most)s.") % values)
        stakes[key] = chips(amount)
    if (total := bet + sum(stakes.values())) > seat.bankroll.balance:
        raise BadBet(
            _("Your bet and side bets come to %(total)s, and you have only %(chips)s.")
            % {"total": show(total), "chips": show(seat.bankroll.balance)}
        )
    return stakes


@table_service
def take_back(game: Game, *, player: Player | None, decision: str) -> None:
    seat = acting.deciding(game, player, decision)
    if not seat.bet:
        raise Stale(_("The cards are already dealt, so your bet stands."), code="bet_stands")
    bank.return_bet(game, seat)


@table_service
def move(game: Game, *, player: Player | None, decision: str, move: str) -> None:
    seat = acting.deciding(game, player, decision)
    if not game.in_play or seat.place is None or seat not in game.awaited:
        raise Stale(_("It is not your turn."), code="not_your_turn")
    if move not in legal_moves(game.in_play, seat.place):
        raise Refusal(_("That move is not allowed with this hand."), code="illegal_move")
    dealing.move(game, seat, Move(move), Mover.PLAYER)
    if game.in_play and not game.in_play.turn:
        sharing.pass_on(game, seat)


@table_service
def pick(game: Game, *, player: Player | None, decision: str) -> None:
    """Give a shared device's controls to this seat."""
    seat = acting.deciding(game, player, decision)
    for mate in game.seats_of(seat.player_id):
        mate.picked_for = mate.decisions if mate is seat else None


@table_service
def plan(game: Game, *, player: Player | None, decision: str, move: str) -> None:
    """Choose the seat's first move before its turn, or with no move, withdraw the choice.
    The decision stays the same, so of a plan and a tap that races it, one acts."""
    seat = acting.deciding(game, player, decision)
    possible = (
        first_moves(game.in_play, seat.place) if game.in_play and seat.place is not None else ()
    )
    if not possible:
        raise Stale
    if move and move not in possible:
        raise Refusal(_("That move is not allowed with this hand."), code="illegal_move")
    seat.plan, seat.plan_seen = move, list(seen_by(game, seat))


@table_service
def rebuy(game: Game, *, player: Player | None, decision: str) -> None:
    seat = acting.deciding(game, player, decision)
    checks.allowed(game, Act.ADD_CHIPS)
    if not game.is_broke(seat) or seat.sitting.ended_at:
        raise Stale
    if game.format.may_rebuy(game, seat.sitting):
        dealing.rebuy(game, seat)
        feed.tell(game, Notice.REBOUGHT, seat.bankroll, chips=game.table.starting_chips)
    else:  # the operator has lowered the limit since the button was drawn
        seats.end_sitting(game, seat, seats.Ending.GAME_OVER)


@table_service
def new_game(game: Game, *, player: Player | None, decision: str) -> None:
    seat = acting.deciding(game, player, decision)
    if not seat.sitting.ended_at or not game.allows(Act.ADD_CHIPS):
        raise Stale
    missing = max(chips(game.table.starting_chips) - seat.bankroll.balance, 0)
    bank.transfer(game, seat.bankroll, Transfer.Kind.BUY_IN, missing)
    seat.bankroll.rebuys += 1
    seat.bankroll.new_games += 1
    seat.sitting = seats.start_sitting(game, seat.bankroll)
    seat.decisions += 1
    seat.place, seat.last_bet = None, 0
    feed.tell(game, Notice.NEW_GAME, seat.bankroll)
