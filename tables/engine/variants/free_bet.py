"""The house stakes the best doubles and splits, and in return its 22 pushes."""

from tables.engine.cards import Total

from .standard import Standard


class FreeBet(Standard):
    has_free_stakes = True
    dealer_pushes_on = 22

    def doubles_free(self, total: Total) -> bool:
        return not total.soft and total.points in (9, 10, 11)

    def splits_free(self, value: int) -> bool:
        return value != 10
