import secrets

from tables.engine import shoe as cards
from tables.engine.round import Supply
from tables.engine.shoe import PLAYER_SEED
from tables.models import Seat, Shoe
from tables.play.game import Game

from . import suspect_shoes

MOST_SEEDS = 8  # for each bankroll, so that no one can crowd out the others


def live(game: Game) -> Shoe:
    assert game.table.shoe is not None, "only a closed table has no shoe"
    return game.table.shoe


def supply(shoe: Shoe) -> Supply:
    """The cards for the round in play, or else the next one."""
    return cards.Shoe(shoe.seeds, shoe.dealt)


def add_seed(game: Game, seat: Seat, seed: str, commitment: str) -> None:
    """Call only between rounds. A seed that is late, malformed or for another shoe is dropped."""
    shoe = live(game)
    sent = [*shoe.player_seeds.values()].count(seat.bankroll_id)
    wanted = (
        not (shoe.dealt or game.table.shared_seeds)
        and sent < MOST_SEEDS
        and PLAYER_SEED.fullmatch(seed)
    )
    if wanted and commitment == shoe.seeds.commitment:
        shoe.player_seeds = {seed: seat.bankroll_id} | shoe.player_seeds


def _is_doubted(game: Game) -> bool:
    """A challenge's cards are the same for everyone, so a restart must not change them."""
    shoe = game.table.shoe
    return bool(shoe and not game.table.shared_seeds and shoe.pk <= suspect_shoes.last_doubted())


def retire_if_doubted(game: Game) -> None:
    if _is_doubted(game):
        retire(game)


def retire(game: Game) -> None:
    """Give up the shoe, which reveals its seed. An open table commits to the next at once."""
    assert not game.in_play
    table, old = game.table, game.table.shoe
    if _is_doubted(game):
        table.restart = secrets.token_hex(4)
    if old:
        old.retired_at = game.now
        old.save_changes()
        if table.round and table.round.shoe_id == old.pk:
            table.round.shoe = old  # its own copy may date from before the round was settled
    table.shoe = None
    if not table.closed_at:
        number, version = old.number + 1 if old else 1, cards.version_for(table.rules.hooks.ranks)
        table.shoe = Shoe.objects.create(table=table, number=number, version=version)
        suspect_shoes.trust(table.shoe)
