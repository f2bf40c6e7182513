"""The chart of chips won or lost over a whole history, from a hundred of its rounds."""

from bisect import bisect_left
from collections import defaultdict
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Q
from django.template.defaultfilters import date as format_date
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.common.charts import Chart, Series, chart, samples
from tables.models import Play, Player

from .people import History


class Sample(NamedTuple):
    number: int  # of the round, within this history
    net: int  # so far
    dealt_at: datetime


def _samples_of_all(player: Player) -> list[Sample]:
    plays = Play.objects.filter(player=player, player_number__in=[1, *samples(player.rounds)])
    rows = plays.values_list("player_number", "player_net", "round__dealt_at")
    return sorted(Sample(*row) for row in rows)


def _samples_of_one(history: History) -> list[Sample]:
    """No running net is stored for a person, so their sessions are laid end to end."""
    played = history.sittings.filter(rounds__gt=0).order_by("pk")
    if not (stays := list(played.values_list("pk", "rounds", "net"))):
        return []
    ids, lengths, nets = zip(*stays, strict=True)
    last_rounds, nets_after = list(accumulate(lengths)), list(accumulate(nets))
    wanted: dict[int, set[int]] = defaultdict(set)  # rounds of each stay, counted back from its end
    for number in (1, *samples(last_rounds[-1])):
        stay = bisect_left(last_rounds, number)
        wanted[stay].add(last_rounds[stay] - number)
    lookup = Q()
    for stay, steps in wanted.items():
        numbers = [lengths[stay] - back for back in (0, *steps)]
        lookup |= Q(sitting=ids[stay], sitting_number__in=numbers)
    rows = Play.objects.filter(lookup).values_list(
        "sitting", "sitting_number", "bankroll_net", "round__dealt_at"
    )
    plays = {(sitting, number): (net, when) for sitting, number, net, when in rows}

    def sample(stay: int, back: int) -> Sample:
        at_the_end, _when = plays[ids[stay], lengths[stay]]
        then, when = plays[ids[stay], lengths[stay] - back]
        return Sample(last_rounds[stay] - back, nets_after[stay] - at_the_end + then, when)

    return sorted(sample(stay, back) for stay, steps in wanted.items() for back in steps)


def lifetime_chart(history: History) -> Chart | None:
    rows = _samples_of_one(history) if history.person else _samples_of_all(history.player)
    if not rows:
        return None
    start, end = (format_date(timezone.localtime(rows[n][2]), _("j M Y")) for n in (0, -1))
    series = Series(_("Chips won or lost"), [(0, 0), *(row[:2] for row in rows)])
    return chart([series], rounds=rows[-1].number, start=start, end=end)
