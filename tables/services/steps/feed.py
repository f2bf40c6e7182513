from tables.models import Bankroll, Message
from tables.selectors.game import Game


def post(game: Game, text: str, subject: Bankroll | None = None, *, notice: bool = True) -> None:
    game.table.feed_version += 1
    game.new_rows.append(
        Message(table=game.table, bankroll=subject, text=text, notice=notice, created_at=game.now)
    )
