import logging

from tables.game.state import Game
from tables.models import Sitting

from . import seats

log = logging.getLogger(__name__)


def shut(game: Game) -> None:
    """Everyone leaves: hands in play stand and are settled, and undealt bets go back."""
    game.table.closed_at = game.now
    for seat in list(game.seats):
        seats.release(game, seat, Sitting.Ending.CLOSED)
    log.info("Table %s closed", game.table.public_id)
