"""What only a match needs. The rest of its life is in `formats/match.py` and `steps/flow.py`."""

import secrets

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.models import Player
from tables.models.notices import Notice
from tables.play.game import Game
from tables.play.services.changes import table_service
from tables.play.steps import acting, feed


@table_service
def start(game: Game, *, player: Player | None) -> None:
    acting.host(game, player)
    if not game.format.is_contest:
        raise Refusal(_("An open table needs no start: place a bet."), code="not_a_match")
    if game.table.started_at:
        return
    if len(game.seats) < 2:
        raise Refusal(
            _("A match needs two players. Invite a friend, or add a bot."), code="too_few"
        )
    game.table.started_at = game.now
    game.table.first_seat = secrets.choice(game.seats).position
    for seat in game.seats:
        seat.bankroll.entered = True
    feed.tell(game, Notice.STARTED)


@table_service
def play_on(game: Game, *, player: Player | None, number: int | None = None) -> None:
    """Someone with no part in the next round asks for it. `number` is that round's."""
    mine, contenders = acting.present(game, player), game.format.dealing_order(game)
    passed = number not in (None, game.table.rounds_dealt + 1)
    if game.in_play or passed or not game.format.keeps_seats(game):
        raise Stale
    if all(seat in contenders for seat in mine):
        raise Refusal(_("You are still in: place your bet."), code="still_in")
    game.table.playing_on = True
