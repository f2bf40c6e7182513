"""A table's shoes. A seed leaves here only if its shoe is retired."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tables.engine import proof
from tables.models import Round, Table

from .downloads import records_with_payouts
from .selectors import Page, newest_first


class ShoeRow(NamedTuple):
    number: int
    commitment: str
    player_seeds: int
    dealt: int
    retired_at: datetime | None


def shoes_of(table: Table, page: int) -> Page[ShoeRow]:
    span = newest_first(table.shoes.latest("number").number, page)
    rows = [
        ShoeRow(s.number, s.seeds.commitment, len(s.player_seeds), s.dealt, s.retired_at)
        for s in table.shoes.filter(number__range=span).order_by("-number")
    ]
    return Page(rows, page, span[0] > 1)


def proof_of(table: Table, number: int) -> dict[str, Any] | None:
    shoe = table.shoes.filter(number=number, retired_at__isnull=False).first()
    if not shoe or table.shared_seeds:  # whose one seed is every shoe's
        return None
    return proof.write(shoe.seeds, rounds_in_a_proof(shoe.rounds.all()))


def rounds_in_a_proof(rounds: QuerySet[Round]) -> list[dict[str, Any]]:
    rows = list(rounds.order_by("number"))
    records = zip(rows, records_with_payouts(rows), strict=True)
    return [{"round": row.number, **record} for row, record in records]
