"""What the services of every kind of contest share."""

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal
from tables.models import Contest, Player, Setup
from tables.play.steps import checks


def fields_for(terms: Setup) -> dict[str, object]:
    """Those of a new contest that come from its terms."""
    return {"kind": terms.format, "stored_terms": terms.to_json(), "length": terms.rounds}


def check_host(contest: Contest, player: Player | None) -> Player:
    if not player or player.pk != contest.host_id:
        raise Refusal(_("Only the host can do that."), code="not_host")
    checks.not_banned(player)
    return player
