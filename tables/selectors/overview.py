from django.db.models import Sum
from django.utils import timezone

from tables.engine.money import signed
from tables.models import Bankroll, Round, Seat, Table


def site_figures() -> dict[str, str]:
    """For the admin's front page. "Today" is in the operator's time zone."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    players_net = Bankroll.objects.aggregate(net=Sum("net", default=0))["net"]
    return {
        "Open tables": f"{Table.objects.filter(closed_at=None).count():,}",
        "Seated players": f"{Seat.objects.filter(bankroll__player__bot=False).count():,}",
        "Rounds today": f"{Round.objects.filter(settled_at__gte=midnight).count():,}",
        "The house's net": signed(-players_net),
    }
