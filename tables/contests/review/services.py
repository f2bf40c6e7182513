from collections.abc import Sequence

import numpy as np

from tables.chances import win_chance
from tables.chances.match import Standing
from tables.coach.chance_jobs import Urgency
from tables.coach.solutions import work_out
from tables.common.transactions import writing
from tables.models import Review, Table

LEAST = 0.0001  # an estimate is never certain: only a result is 0 or 1


def stored_chances(
    table: Table, standings: Sequence[Standing], wait: float = 0
) -> list[list[float]] | None:
    """Before each round's bets. They are worked out when first asked for, so older matches have
    them too. Until then, there are none."""
    if review := Review.objects.filter(table=table).first():
        return list(review.chances)
    found = [
        work_out(Urgency.STORED, win_chance.before_the_bets, table.rules, standing, wait=wait)
        for standing in standings
    ]
    if not all(found):
        return None
    chances = [np.clip(each, LEAST, 1 - LEAST).round(4).tolist() for each in found if each]
    with writing():
        Review.objects.bulk_create([Review(table=table, chances=chances)], ignore_conflicts=True)
    return chances
