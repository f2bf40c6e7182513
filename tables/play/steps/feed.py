from tables.common import rates
from tables.models import Bankroll, Message, Watcher
from tables.models.notices import Notice
from tables.play.game import Game


def post(game: Game, text: str, speaker: Bankroll) -> None:
    _add(game, Message(bankroll=speaker, text=text))


def post_for(game: Game, text: str, watcher: Watcher) -> None:
    _add(game, Message(watcher=watcher, text=text))


def tell(game: Game, notice: Notice, subject: Bankroll | None = None, **values: object) -> None:
    _add(game, Message(bankroll=subject, notice=True, code=notice, values=values))


def tell_passing(game: Game, notice: Notice, subject: Bankroll) -> None:
    """A notice of coming or going, which must be no way to talk, or to fill the chat."""
    device = f"{game.table.pk}:{subject.player_id}"
    if subject.player_id not in game.muted and rates.allows(rates.PASSINGS, device):
        tell(game, notice, subject)


def _add(game: Game, message: Message) -> None:
    message.table, message.created_at = game.table, game.now
    game.table.feed_version += 1
    game.new_rows.append(message)
