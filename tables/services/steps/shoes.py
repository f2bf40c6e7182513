import re

from tables.engine.round import Supply
from tables.engine.shoe import Shoe as Cards
from tables.models import Shoe
from tables.selectors.game import Game

MOST_SEEDS = 64
_SEED = re.compile(r"[0-9a-f]{32,64}")


def live(game: Game) -> Shoe:
    assert game.table.shoe is not None, "only a closed table has no shoe"
    return game.table.shoe


def supply(shoe: Shoe) -> Supply:
    """The cards for the round in play, or else the next one."""
    return Cards(shoe.seeds, shoe.dealt)


def add_seed(game: Game, seed: str, commitment: str) -> None:
    """Call only between rounds. A seed that is late, malformed or for another shoe is dropped."""
    shoe = live(game)
    wanted = not shoe.dealt and len(shoe.player_seeds) < MOST_SEEDS and _SEED.fullmatch(seed)
    if wanted and commitment == shoe.seeds.commitment:
        shoe.player_seeds = sorted({*shoe.player_seeds, seed})


def retire(game: Game) -> None:
    """Give up the shoe, which reveals its seed. An open table commits to the next at once."""
    assert not game.in_play
    table, old = game.table, game.table.shoe
    if old:
        old.retired_at = game.now
        old.save_changes()
    table.shoe = None
    if not table.closed_at:
        table.shoe = Shoe.objects.create(table=table, number=old.number + 1 if old else 1)
