from collections import Counter
from itertools import chain, count

from tables.engine.rules import MAX_SEATS
from tables.game.state import Game
from tables.models import Level, Player, Seat, Sitting
from tables.models.names import answering_to
from tables.models.notices import Notice
from tables.phrases import _

from . import rates
from .changes import table_service
from .refusals import Refusal, Stale
from .steps import acting, bank, checks, feed, seats


@table_service
def sit(
    game: Game, *, player: Player, name: str, holding: int = 0, returning: bool = False
) -> None:
    """A name that this device has used here is that person, and any other is a new one.
    `holding` is how many seats the player had when the form was drawn: a repeat takes none."""
    rates.spend(rates.ACTIONS, player.pk)
    access = checks.access(game, player.pk)
    checks.allow(access.to_return())
    seated = [seat.bankroll.name for seat in game.seats_of(player.pk)]
    if len(seated) != holding:
        return
    earlier = answering_to(name, (Counter(access.known.names) - Counter(seated)).elements())
    if not earlier and returning:
        raise Stale
    if not earlier:
        checks.allow(access.to_join())

    leaving = (seat for seat in game.seats if seat.player_id == player.pk and seat.leaving)
    if seat := next((seat for seat in leaving if seat.bankroll.name == earlier), None):
        # Back before their last round has ended.
        seat.leaving, seat.away, seat.acted_at, seat.seen_at = "", False, game.now, game.now
        game.table.feed_version += 1
        return
    seats.take(game, player, earlier or name, _make_room(game))
    if not access.known.names:
        Player.objects.filter(pk=player.pk).update(name=name)


def _make_room(game: Game) -> int:
    bots = [seat for seat in game.seats if seat.is_bot and not seat.leaving]
    if not game.free_positions:
        if not bots:
            raise Refusal(
                _("Every seat is taken. You can watch, and sit when one is free."), code="full"
            )
        seats.release(game, bots[-1], Sitting.Ending.LEFT)
    taken = {seat.position for seat in game.seats}
    waiting = (n for n in count(MAX_SEATS + 1) if n not in taken)  # until the bot's round ends
    return next(chain(game.free_positions, waiting))


@table_service
def leave(game: Game, *, player: Player | None, seat_id: str = "") -> None:
    """Leave one seat, or all of the player's."""
    for seat in _chosen(game, player, seat_id):
        seats.release(game, seat, Sitting.Ending.LEFT)


def _chosen(game: Game, player: Player | None, seat_id: str) -> list[Seat]:
    return [acting.own_seat(game, player, seat_id)] if seat_id else acting.present(game, player)


def unseat_everywhere(*, player: Player, ending: Sitting.Ending) -> None:
    """One transaction each: unseating can settle a round, which locks players after its table."""
    held = Seat.objects.filter(bankroll__player=player, leaving="")
    for token in set(held.values_list("table__token", flat=True)):
        _unseat(token, player_id=player.pk, ending=ending)


@table_service
def _unseat(game: Game, *, player_id: int, ending: Sitting.Ending) -> None:
    for seat in game.seats_of(player_id):
        seats.release(game, seat, ending)


@table_service
def sit_out(game: Game, *, player: Player | None, seat_id: str, out: bool) -> None:
    """For one seat, or all of the player's."""
    for seat in _chosen(game, player, seat_id):
        seat.sitting_out, seat.timeouts = out, 0
        if out:
            bank.return_bet(game, seat)


@table_service
def practise_counting(game: Game, *, player: Player | None, on: bool) -> None:
    mine = acting.present(game, player)
    if game.table.level != Level.EASY:
        raise Refusal(_("Counting practice is for easy tables."), code="no_hints")
    for seat in mine:
        seat.counting = on


@table_service
def rename(game: Game, *, player: Player | None, seat_id: str, name: str) -> None:
    seat = acting.own_seat(game, player, seat_id)
    checks.allow(checks.access(game, seat.player_id).to_rename())
    label = seats.distinct_name(game, name, seat.bankroll)
    if label == seat.bankroll.name:
        raise Stale(_("That is already your name."), code="same_name")
    rates.spend(rates.CHAT, seat.player_id)  # a name is a way to talk, too
    feed.tell(game, Notice.RENAMED, seat.bankroll, old=seat.bankroll.name)
    seat.bankroll.rename(label)
    if seat.bankroll.slot == 1:
        Player.objects.filter(pk=seat.player_id).update(name=name)
