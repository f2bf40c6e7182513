from collections.abc import Sequence

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.models import BotLevel, Player
from tables.play.game import Game
from tables.play.steps import acting, checks, seats

from .changes import table_service

# Short, to leave a phone room for the level, and enough to fill a tournament.
NAMES = (
    *("Ace", "Bo", "Cy", "Dot", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Mo"),
    *("Ned", "Oz", "Pip", "Rae", "Sid", "Tad", "Uma", "Val", "Wes", "Zed", "Abe", "Bea", "Cal"),
    *("Dex", "Eve", "Fay", "Gil", "Hub", "Ike", "Jem", "Kai", "Liv", "Mae", "Nat", "Odo", "Peg"),
    *("Rex", "Sol", "Tex", "Uli", "Vic", "Wyn", "Yul", "Zia", "Art", "Bix"),
)


def new_owner() -> Player:
    """Each table's bots belong to a player of their own, whom no other table need lock."""
    return Player.objects.create(name="Bots", bot=True)


def level_named(text: str) -> BotLevel:
    if (level := text.strip().lower()) not in BotLevel.values:
        refusal = _("A bot's level must be one of these: %(levels)s.")
        raise Refusal(refusal % {"levels": ", ".join(BotLevel.values)}, code="bad_level")
    return BotLevel(level)


@table_service
def fill_seats(
    game: Game, *, player: Player | None, position: int | None = None, level: str = ""
) -> None:
    """Every empty seat, or just one."""
    acting.host(game, player)
    checks.seats_may_change(game)
    chosen = level_named(level or BotLevel.REGULAR)
    if not (free := [n for n in game.free_positions if position in (None, n)]):
        raise Stale(_("There is no empty seat."), code="full")
    _seat(game, dict.fromkeys(free, chosen))


@table_service
def seat_some(game: Game, *, levels: Sequence[str]) -> None:
    """As many as there is room for."""
    if wanted := dict(zip(game.free_positions, levels, strict=False)):
        _seat(game, wanted)


def _seat(game: Game, levels: dict[int, str]) -> None:
    """`levels` is by position."""
    owner = Player.objects.filter(bot=True, bankrolls__table=game.table).first()
    owner = owner or new_owner()
    seated = {seat.bankroll.name for seat in game.seats if seat.is_bot}
    names = (name for name in NAMES if name not in seated)
    for (position, level), name in zip(levels.items(), names, strict=False):
        seats.take(game, owner, name, position).bankroll.bot_level = level
