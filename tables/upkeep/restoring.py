"""What a restored backup must not bring back."""

from django.db.models import Q

from tables.accounts import services as players
from tables.common import tombstones
from tables.contests.challenges import services
from tables.contests.challenges.selectors import challenges
from tables.models import Player

IDS_AT_ONCE = 500


def honour_tombstones() -> None:
    """Call at every start, since nothing in a database shows that it was restored."""
    noted = tombstones.read()
    for challenge in list(challenges().filter(ended_at=None)):
        if challenge.public_id in noted:
            services.end_at_once(challenge)
    ids = list(noted)
    for first in range(0, len(ids), IDS_AT_ONCE):
        batch = ids[first : first + IDS_AT_ONCE]
        for player in list(Player.objects.filter(public_id__in=batch, deleted=False)):
            players.delete(player=player)
    tombstones.add(_gone() - tombstones.read())


def _gone() -> set[str]:
    """Another machine, or an earlier version, may have ended or deleted some."""
    ended = challenges().exclude(ended_at=None)
    deleted = Player.objects.filter(
        Q(merged_into=None) | Q(merged_into__deleted=True), deleted=True
    )
    return {
        public_id
        for rows in (ended, deleted)
        for public_id in rows.values_list("public_id", flat=True)
    }


def end_open_challenges() -> int:
    """Since the backup, entrants may have seen more cards, or the proof. Gives how many."""
    still_open = list(challenges().filter(ended_at=None))
    for challenge in still_open:
        services.end_at_once(challenge)
    return len(still_open)
