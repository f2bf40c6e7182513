"""What the operator does from the admin."""

import logging

from django.core.exceptions import ValidationError

from tables.common.refusals import Refusal
from tables.common.transactions import writing
from tables.engine.money import chips
from tables.models import Message, Player, SiteLimits, Sitting, Table, Transfer
from tables.models.notices import Notice
from tables.models.site import check_stakes
from tables.play.game import FORMATS, Act, Game, load
from tables.play.steps import bank, checks, closing, feed, seats
from tables.words.numbers import show, signed

from . import seating
from .changes import table_service

log = logging.getLogger(__name__)


def check_limits(table: Table, *, min_bet: int, max_bet: int, seat_count: int) -> None:
    """Raises ValidationError. A value that is not being changed may stay outside the site's."""
    site = SiteLimits.current()
    if table.closed_at:
        raise ValidationError("This table has closed, so its limits cannot change.")
    if Act.CHANGE_LIMITS in FORMATS[table.format].rules_out:
        raise ValidationError("The limits of a match or a challenge are fixed.")
    check_stakes(min_bet, max_bet, table.starting_chips)
    if min_bet != table.min_bet and min_bet < site.lowest_bet:
        raise ValidationError(f"The site's limits allow no bet below {site.lowest_bet:,}.")
    if max_bet != table.max_bet and max_bet > site.highest_bet:
        raise ValidationError(f"The site's limits allow no bet above {site.highest_bet:,}.")
    if seat_count != table.seat_count and seat_count > site.max_seats:
        raise ValidationError(f"The site's limits allow at most {site.max_seats} seats.")
    seated = table.seats.filter(bankroll__bot=False, leaving="").count()
    if seat_count < seated:
        raise ValidationError(f"{seated} people are seated here, so it needs {seated} seats.")


def short_of(table: Table, *, min_bet: int) -> list[str]:
    """The people whose game this lowest bet would end, since they could neither bet nor rebuy."""
    game = load(table.token)
    return [
        seat.bankroll.name
        for seat in game.people
        if min_bet > table.min_bet
        and seat.bankroll.balance + seat.placed < chips(min_bet)  # a dealt stake may yet be lost
        and not seat.sitting.ended_at
        and not game.format.may_rebuy(game, seat.sitting)
    ]


@table_service
def change_limits(
    game: Game,
    *,
    min_bet: int | None = None,
    max_bet: int | None = None,
    seat_count: int | None = None,
) -> None:
    """A limit that is not given stays as it is now, with the table locked."""
    table = game.table
    min_bet = table.min_bet if min_bet is None else min_bet
    max_bet = table.max_bet if max_bet is None else max_bet
    seat_count = table.seat_count if seat_count is None else seat_count
    try:
        check_limits(table, min_bet=min_bet, max_bet=max_bet, seat_count=seat_count)
    except ValidationError as error:
        raise Refusal(error.messages[0], code="bad_limits") from None
    table.min_bet, table.max_bet, table.seat_count = min_bet, max_bet, seat_count
    feed.tell(game, Notice.LIMITS, seats=seat_count, lowest=min_bet, highest=max_bet)
    bots = [seat for seat in game.seats if seat.is_bot and not seat.leaving]
    for bot in bots[seat_count - len(game.people) :]:
        seats.release(game, bot, Sitting.Ending.LEFT)
    for seat in game.seats:
        if seat.bet and not chips(min_bet) <= seat.bet <= chips(max_bet):
            bank.return_bet(game, seat)
            feed.tell(game, Notice.BET_RETURNED, seat.bankroll)


@table_service
def close_table(game: Game) -> None:
    if game.table.closed_at:
        raise Refusal("It is already closed.", code="closed")
    closing.shut(game)


@table_service
def adjust(game: Game, *, bankroll_id: int, amount: int, reason: str) -> None:
    """Add hundredths of a chip to a bankroll, or take them away."""
    checks.allowed(game, Act.ADD_CHIPS)
    seat = next((seat for seat in game.seats if seat.bankroll_id == bankroll_id), None)
    bankroll = seat.bankroll if seat else game.table.bankrolls.get(pk=bankroll_id)
    if amount < 0 and seat and game.is_playing(seat):
        # The round has counted on these chips for doubling and splitting.
        raise Refusal(
            f"{bankroll.name} is in a round. Take chips away once it has ended.", code="in_a_round"
        )
    if bankroll.balance + amount < 0:
        raise Refusal(f"{bankroll.name} holds only {show(bankroll.balance)}.", code="too_few_chips")
    kind = Transfer.Kind.CREDIT if amount > 0 else Transfer.Kind.DEBIT
    bank.transfer(game, bankroll, kind, abs(amount), reason=reason)
    bankroll.save_changes()
    if seat:
        seat.sitting.added_chips += amount
    feed.tell(game, Notice.ADJUSTED, bankroll, amount=amount)
    log.info("Bankroll %s adjusted by %s", bankroll.pk, signed(amount))


@table_service
def remove_chat(game: Game, *, line_ids: list[int]) -> None:
    Message.objects.filter(table=game.table, notice=False, pk__in=line_ids).delete()
    game.table.feed_version += 1


def ban(*, player: Player, banned: bool) -> None:
    with writing():
        Player.objects.filter(pk=player.pk).update(banned=banned)
    if banned:
        seating.unseat_everywhere(player=player, ending=Sitting.Ending.REMOVED, for_good=True)
