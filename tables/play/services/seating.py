from collections import Counter

from django.utils.translation import gettext as _

from tables.common import rates
from tables.common.refusals import Refusal, Stale
from tables.models import Player, Seat, Sitting
from tables.models.names import answering_to, numbered
from tables.models.notices import Notice
from tables.play import members
from tables.play.access import Bar
from tables.play.game import Act, Game
from tables.play.steps import acting, bank, checks, feed, queue, seats

from .changes import refresh, table_service


@table_service
def sit(
    game: Game, *, player: Player, name: str, holding: int = 0, returning: bool = False
) -> None:
    """A name that this device has used here is that person, and any other is a new one.
    `holding` is how many seats the player had when the form was drawn: a repeat takes none."""
    queue.seat_the_queue(game, player.pk)  # no one jumps it
    access = checks.access(game, player.pk)
    checks.allow(access.to_return())
    seated = [seat.bankroll.name for seat in game.seats_of(player.pk)]
    if len(seated) != holding:
        return
    earlier = answering_to(name, (Counter(access.known.names) - Counter(seated)).elements())
    theirs = [seat for seat in game.seats if seat.player_id == player.pk]
    kept = [seat.bankroll.name for seat in theirs if seat.absent]
    if kept and not seated and earlier not in kept:  # whatever name they give now
        earlier = kept[0]
    if not earlier and returning:
        raise Stale
    if not earlier:
        checks.allow(access.to_join(name))

    if seat := next((seat for seat in theirs if seat.bankroll.name == earlier), None):
        _come_back(game, seat)
        return
    if game.format.is_too_late(game, player.pk):
        checks.allow(Bar.LATE)
    if not (position := seats.make_room(game)):
        raise Refusal(
            _("Every seat is taken. You can watch, and sit when one is free."), code="full"
        )
    seats.take(game, player, earlier or name, position)
    if not access.known.names:
        Player.objects.filter(pk=player.pk).update(name=name)


def _come_back(game: Game, seat: Seat) -> None:
    """Before the seat's last round has ended, or to a contest that has kept it."""
    if seat.leaving and game.format.keeps_seats(game):  # it was forfeited
        checks.allow(Bar.LATE)
    if seat.absent:
        feed.tell_passing(game, Notice.BACK, seat.bankroll)
        seat.absent, seat.sitting_out, seat.timeouts = False, False, 0
    seat.leaving, seat.away, seat.acted_at, seat.seen_at = "", False, game.now, game.now
    game.table.feed_version += 1


@table_service
def leave(game: Game, *, player: Player | None, seat_id: str = "") -> None:
    """Leave one seat, or all of the player's."""
    for seat in _chosen(game, player, seat_id):
        seats.step_out(game, seat, Sitting.Ending.LEFT)


def _chosen(game: Game, player: Player | None, seat_id: str) -> list[Seat]:
    return [acting.own_seat(game, player, seat_id)] if seat_id else acting.present(game, player)


def refresh_tables_of(*, player: Player, **signal: object) -> None:
    seated = Seat.objects.filter(bankroll__player=player)
    for token in set(seated.values_list("table__token", flat=True)):
        refresh(token)


def unseat_everywhere(
    *,
    player: Player,
    ending: Sitting.Ending = Sitting.Ending.LEFT,
    for_good: bool,
    **signal: object,
) -> None:
    """One transaction each: unseating can settle a round, which locks players after its table."""
    held = Seat.objects.filter(bankroll__player=player, leaving="")
    for token in set(held.values_list("table__token", flat=True)):
        _unseat(token, player_id=player.pk, ending=ending, for_good=for_good)


@table_service
def _unseat(game: Game, *, player_id: int, ending: Sitting.Ending, for_good: bool) -> None:
    for seat in [s for s in game.seats if s.player_id == player_id and not s.leaving]:
        (seats.forfeit if for_good else seats.step_out)(game, seat, ending)


@table_service
def sit_out(game: Game, *, player: Player | None, seat_id: str, out: bool) -> None:
    """For one seat, or all of the player's."""
    for seat in _chosen(game, player, seat_id):
        if out:
            checks.allowed(game, Act.SIT_OUT)
        seat.sitting_out, seat.timeouts = out, 0
        if out:
            bank.return_bet(game, seat)


@table_service
def rename(game: Game, *, player: Player | None, seat_id: str, name: str) -> None:
    seat = acting.own_seat(game, player, seat_id)
    checks.allowed(game, Act.RENAME)
    checks.allow(checks.access(game, seat.player_id).to_rename())
    number = seats.free_number(game, name, seat.bankroll)
    if numbered(name, number) == seat.bankroll.name:
        raise Stale(_("That is already your name."), code="same_name")
    rates.spend(rates.CHAT, seat.player_id)  # a name is a way to talk, too
    feed.tell(game, Notice.RENAMED, seat.bankroll, old=seat.bankroll.name)
    if game.table.club_id:
        members.admit(game.table.club_id, seat.player_id, name, instead_of=seat.bankroll.given_name)
    seat.bankroll.rename(name, number)
    if seat.bankroll.slot == 1:
        Player.objects.filter(pk=seat.player_id).update(name=name)
