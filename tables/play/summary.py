"""What a game came to, from its first chips to its last."""

from typing import NamedTuple

from django.db.models import Sum
from django.db.models.functions import Coalesce

from tables.models import Sitting


class Summary(NamedTuple):
    rounds: int
    wins: int
    losses: int
    pushes: int
    naturals: int
    net: int
    starting_chips: int
    final_chips: int

    @property
    def added_chips(self) -> int:
        return self.final_chips - self.starting_chips - self.net


def game_ending_with(last: Sitting) -> Summary:
    """Leaving and coming back is the same game, so this adds up every sitting since the
    previous game over."""
    earlier = Sitting.objects.filter(bankroll=last.bankroll_id, pk__lt=last.pk).order_by("pk")
    game_overs = earlier.filter(ending=Sitting.Ending.GAME_OVER).reverse()
    earlier = earlier.filter(pk__gt=Coalesce(game_overs.values("pk")[:1], 0))
    first = earlier.first()
    sums = earlier.aggregate(*(Sum(name) for name in Sitting.SUMMED)) if first else {}
    totals = {name: getattr(last, name) + sums.get(f"{name}__sum", 0) for name in Sitting.SUMMED}
    return Summary(
        **totals, starting_chips=(first or last).starting_chips, final_chips=last.final_chips
    )
