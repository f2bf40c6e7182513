"""Taking and freeing seats."""

from itertools import count

from tables.game.access import known_at
from tables.game.state import Game
from tables.models import Bankroll, Player, Seat, Sitting, Transfer, names
from tables.models.notices import Notice

from . import bank, feed

Ending = Sitting.Ending
_TRIED_AT_ONCE = 50
_FAREWELLS: dict[str, Notice] = {
    Ending.LEFT: Notice.LEFT,
    Ending.IDLE: Notice.IDLE,
    Ending.REMOVED: Notice.REMOVED,
}


def take(game: Game, player: Player, name: str, position: int) -> Seat:
    bankroll = _bankroll_for(game, player, name)
    sitting = bankroll.sittings.order_by("pk").last()
    # Leaving and coming back does not undo a game over.
    broke = bankroll.balance < game.format.bet_range(game)[0]
    if sitting and sitting.ending == Ending.GAME_OVER and broke:
        sitting.added_chips += bankroll.balance - sitting.final_chips  # adjusted meanwhile
    else:
        sitting = start_sitting(game, bankroll)
    seat = Seat.objects.create(
        table=game.table,
        position=position,
        bankroll=bankroll,
        sitting=sitting,
        seen_at=game.now,
        acted_at=game.now,
    )
    game.seats = sorted([*game.seats, seat], key=lambda seat: seat.position)
    game.table.feed_version += 1
    feed.tell_passing(game, Notice.SAT, bankroll)
    return seat


def distinct_name(game: Game, name: str, bankroll: Bankroll) -> str:
    others = game.table.bankrolls.exclude(pk=bankroll.pk)
    for first in count(1, _TRIED_AT_ONCE):
        numbered = (names.numbered(name, n) for n in range(first, first + _TRIED_AT_ONCE))
        labels = {names.name_key(label): label for label in numbered}
        taken = set(others.filter(name_key__in=labels).values_list("name_key", flat=True))
        if free := [label for key, label in labels.items() if key not in taken]:
            break
    return free[0]


without_number = names.without_number


def start_sitting(game: Game, bankroll: Bankroll) -> Sitting:
    return Sitting.objects.create(
        bankroll=bankroll,
        player_id=bankroll.player_id,
        starting_chips=bankroll.balance,
        started_at=game.now,
    )


def end_sitting(game: Game, seat: Seat, ending: str) -> None:
    if not seat.sitting.ended_at:
        seat.sitting.ended_at, seat.sitting.ending = game.now, ending


def release(game: Game, seat: Seat, ending: Ending) -> None:
    """Free the seat now or, if it has cards, mark it to be freed when they are settled."""
    seat.leaving = ending
    game.table.feed_version += 1
    if not game.is_playing(seat):
        free(game, seat)


def free(game: Game, seat: Seat) -> None:
    bank.return_bet(game, seat)
    end_sitting(game, seat, seat.leaving)
    seat.bankroll.save_changes()
    seat.sitting.save_changes()
    game.seats.remove(seat)
    game.table.feed_version += 1
    if seat.leaving in _FAREWELLS:
        feed.tell_passing(game, _FAREWELLS[seat.leaving], seat.bankroll)
    seat.delete()


def _bankroll_for(game: Game, player: Player, name: str) -> Bankroll:
    """The chips that go with this name on this device, or else the table's starting chips."""
    table = game.table
    owned = list(table.bankrolls.filter(player=player).order_by("slot"))
    seated = {seat.bankroll_id for seat in game.seats}
    idle = {bankroll.name: bankroll for bankroll in owned if bankroll.pk not in seated}
    if label := names.answering_to(name, idle):
        idle[label].player = player
        return idle[label]
    bankroll = Bankroll(
        table=table,
        player=player,
        slot=owned[-1].slot + 1 if owned else 1,
        muted=known_at(table.public_id, [player.pk])[player.pk].muted,
    )
    if carried := table.carryovers.filter(player=player, name=name).first():
        carried.delete()
    bankroll.rename(distinct_name(game, name, bankroll))
    bankroll.save()
    bank.transfer(game, bankroll, Transfer.Kind.BUY_IN, game.format.buy_in(game))
    return bankroll
