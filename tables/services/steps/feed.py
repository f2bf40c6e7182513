from tables.game.state import Game
from tables.models import Bankroll, Message

from .. import rates


def post(game: Game, text: str, subject: Bankroll | None = None, *, notice: bool = True) -> None:
    game.table.feed_version += 1
    game.new_rows.append(
        Message(table=game.table, bankroll=subject, text=text, notice=notice, created_at=game.now)
    )


def post_passing(game: Game, text: str, subject: Bankroll) -> None:
    """A notice of coming or going, which must be no way to talk, or to fill the chat."""
    game.table.feed_version += 1
    device = f"{game.table.pk}:{subject.player_id}"
    if not subject.muted and rates.allows(rates.PASSINGS, device):
        post(game, text, subject)
