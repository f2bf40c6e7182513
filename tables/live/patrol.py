"""Nothing that the sweeper does may take longer because more games have been left open. So it
looks through them a few at a time."""

import time
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

AT_ONCE = 20
REST = 5  # seconds between laps


class Patrol(Generic[M]):
    """Goes through `rows` again and again, in the order of a field that has an index."""

    def __init__(self, rows: QuerySet[M], field: str = "pk") -> None:
        self.rows, self.field = rows.order_by(field, "pk"), field
        self.rows_left = self.rows
        self.laps = 0
        self.rests_until = 0.0

    def next_few(self) -> list[M]:
        if time.monotonic() < self.rests_until:
            return []
        few = list(self.rows_left[:AT_ONCE])
        if len(few) < AT_ONCE:
            self.rows_left, self.rests_until = self.rows, time.monotonic() + REST
            self.laps += 1
        else:
            reached = getattr(few[-1], self.field)
            onward = self.rows.filter(**{f"{self.field}__gte": reached})
            self.rows_left = onward.exclude(**{self.field: reached}, pk__lte=few[-1].pk)
        return few
