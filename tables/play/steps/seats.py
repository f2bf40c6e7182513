"""Taking and freeing seats."""

from itertools import chain, count
from operator import attrgetter

from tables.engine.money import chips
from tables.engine.rules import MAX_SEATS
from tables.models import Bankroll, BotLevel, Player, Seat, Sitting, Transfer, names
from tables.models.notices import Notice
from tables.play import members
from tables.play.game import Game

from . import bank, feed

Ending = Sitting.Ending
_TRIED_AT_ONCE = 50
_FAREWELLS: dict[str, Notice] = {
    Ending.LEFT: Notice.LEFT,
    Ending.IDLE: Notice.IDLE,
    Ending.REMOVED: Notice.REMOVED,
}


def take(game: Game, player: Player, name: str, position: int, colour: int = 0) -> Seat:
    bankroll = _bankroll_for(game, player, name)
    bankroll.colour = _free_colour(game, colour or bankroll.colour)
    if fee := min(game.format.late_fee(game), bankroll.balance):
        bank.transfer(game, bankroll, Transfer.Kind.MISSED, fee)
    if not player.bot:
        _meet(game, player, bankroll.given_name)
    game.table.watchers.filter(player=player).update(queued_at=None, away=True)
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
    game.format.note_seated(game, seat)
    if fee:
        feed.tell(game, Notice.LATE_FEE, bankroll, amount=fee)
    else:
        feed.tell_passing(game, Notice.SAT, bankroll)
    return seat


def _meet(game: Game, player: Player, name: str) -> None:
    """Sitting down makes them a member of the table's club."""
    table = game.table
    if table.club_id:
        muted = members.admit(table.club_id, player.pk, name).muted
        game.muted = game.muted | {player.pk} if muted else game.muted - {player.pk}
    if player.pk not in game.coaching and (asked := table.coaching.filter(player=player).first()):
        game.coaching[player.pk] = asked


def _free_colour(game: Game, wanted: int) -> int:
    taken = {seat.bankroll.colour for seat in game.seats}
    free = [n for n in range(1, MAX_SEATS + 1) if n not in taken]
    bots = [seat.bankroll.colour for seat in game.seats if seat.leaving]  # one is giving way
    may_have = 0 < wanted <= game.format.badges and wanted not in taken
    return wanted if may_have else next(iter(free + bots), 1)


def free_number(game: Game, name: str, bankroll: Bankroll) -> int:
    """1, unless someone else here has that name."""
    others = (
        game.table.bankrolls.exclude(pk=bankroll.pk),
        game.table.watchers.exclude(player=bankroll.player_id),
    )
    for first in count(1, _TRIED_AT_ONCE):
        numbers = range(first, first + _TRIED_AT_ONCE)
        labels = {names.name_key(names.numbered(name, n)): n for n in numbers}
        found = (rows.filter(name_key__in=labels).values_list("name_key") for rows in others)
        taken = {key for rows in found for (key,) in rows}
        if free := [number for key, number in labels.items() if key not in taken]:
            break
    return free[0]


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


def step_out(game: Game, seat: Seat, ending: Ending) -> None:
    """As `release`, but a contest keeps the seat, and its clock plays it."""
    if not game.format.keeps_seats(game):
        release(game, seat, ending)
    elif not seat.absent:
        seat.absent, seat.plan = True, ""
        game.table.feed_version += 1
        notice = Notice.REMOVED if ending == Ending.REMOVED else Notice.STEPPED_AWAY
        feed.tell_passing(game, notice, seat.bankroll)


def forfeit(game: Game, seat: Seat, ending: Ending) -> None:
    """For someone who is banned or deleted: even a contest frees the seat, and places them last."""
    game.format.note_forfeit(game, seat)
    release(game, seat, ending)


def make_room(game: Game) -> int | None:
    """A free position, or else that of a bot which gives way."""
    if not game.free_positions:
        bots = [seat for seat in game.seats if seat.is_bot and not seat.leaving]
        if not bots or game.format.keeps_seats(game):
            return None
        release(game, bots[-1], Ending.LEFT)
    taken = {seat.position for seat in game.seats}
    waiting = (n for n in count(MAX_SEATS + 1) if n not in taken)  # until the bot's round ends
    with_cards = {position for place, position, bankroll in game.table.departed}
    clear_first = sorted(game.free_positions, key=lambda position: position in with_cards)
    return next(chain(clear_first, waiting))


def release(game: Game, seat: Seat, ending: Ending) -> None:
    """Free the seat now or, if it has cards, mark it to be freed when they are settled."""
    seat.leaving = ending
    game.table.feed_version += 1
    if game.is_playing(seat):
        return
    table = game.table
    if seat.place is not None and game.now < table.reveal_until:  # its cards are still being shown
        table.departed = [*table.departed, [seat.place, seat.position, seat.bankroll_id]]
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
    idle = [bankroll for bankroll in owned if bankroll.pk not in seated]
    for called in (attrgetter("name"), attrgetter("given_name")):
        if same := [one for one in idle if names.name_key(called(one)) == names.name_key(name)]:
            return same[0]
    slot = owned[-1].slot + 1 if owned else 1
    bankroll = Bankroll(table=table, player=player, slot=slot, bot=player.bot)
    bankroll.bot_level = BotLevel.REGULAR if player.bot else ""
    bankroll.rename(name, 1 if player.bot else free_number(game, name, bankroll))
    bankroll.save()
    bank.transfer(game, bankroll, Transfer.Kind.BUY_IN, chips(table.starting_chips))
    return bankroll
