from tables.engine.rules import Rules
from tables.models import Bankroll, Player, Preset

from .wording import rule_lines

RECENT = 6


def my_tables(player: Player | None) -> list[Bankroll]:
    """The player's bankroll at each open table where they sat lately."""
    if not player:
        return []
    sittings = player.sittings.select_related("bankroll__table").order_by("-pk")[:50]
    latest: dict[int, Bankroll] = {}
    for sitting in sittings:
        bankroll = sitting.bankroll
        if not bankroll.table.closed_at and not bankroll.removed:
            latest.setdefault(bankroll.table_id, bankroll)
    return list(latest.values())[:RECENT]


def presets_explained() -> list[tuple[Preset, list[str]]]:
    offered = Preset.objects.filter(retired=False)
    return [(preset, rule_lines(Rules.from_json(preset.rules))) for preset in offered]
