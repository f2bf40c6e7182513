from tables.engine.rules import Rules
from tables.models import Bankroll, Player, Preset
from tables.present.wording import rule_lines

RECENT = 6


def my_tables(player: Player | None) -> list[Bankroll]:
    """The bankrolls of the device's people, at each open table where they sat lately."""
    if not player:
        return []
    sittings = player.sittings.select_related("bankroll__table").order_by("-pk")[:50]
    tables = (sitting.bankroll.table for sitting in sittings)
    latest = list(dict.fromkeys(table.pk for table in tables if not table.closed_at))
    mine = player.bankrolls.filter(table__in=latest).select_related("table").order_by("slot")
    barred = {bankroll.table_id for bankroll in mine if bankroll.removed}
    shown = [table for table in latest if table not in barred][:RECENT]
    return [bankroll for table in shown for bankroll in mine if bankroll.table_id == table]


def presets_explained() -> list[tuple[Preset, list[str]]]:
    offered = Preset.objects.filter(retired=False)
    return [(preset, rule_lines(Rules.from_json(preset.rules))) for preset in offered]
