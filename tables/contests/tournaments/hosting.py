"""What a tournament's host can do about its people. None of it changes a draw or a result."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.common.transactions import writing
from tables.models import BotLevel, Contest, Membership, Player
from tables.play.services import bots
from tables.play.services.presence import AWAY

from . import services
from .entering import full, is_full
from .selectors import seen_since
from .services import check_open, run_by, tell_tables


def _before_the_draw(token: str, player: Player | None) -> Contest:
    tournament = run_by(token, player)
    check_open(tournament)
    if tournament.started_at:
        raise Refusal(_("That can be done only before the draw."), code="contest")
    return tournament


def _members(tournament: Contest, player_id: int) -> QuerySet[Membership]:
    others = Membership.objects.exclude(player=tournament.host_id or 0)
    return others.filter(club=tournament.club_id or 0, player=player_id)


def add_bot(token: str, *, player: Player | None, level: str = "") -> None:
    with writing():
        tournament = _before_the_draw(token, player)
        chosen = bots.level_named(level or BotLevel.REGULAR)
        if is_full(tournament):
            raise full(tournament)
        services.add_bots(tournament, [chosen])


def take_off(token: str, *, player: Player | None, attendee_id: int, for_good: bool) -> None:
    """A bot, or someone who is not here, only loses their place. `for_good` bars a person from
    the whole club."""
    with writing():
        tournament = _before_the_draw(token, player)
        others = tournament.attendees.exclude(player=tournament.host_id or 0)
        if not (attendee := others.filter(pk=attendee_id).first()):
            return  # a second tap
        if attendee.player_id and for_good:
            _members(tournament, attendee.player_id).update(removed=True)
        elif attendee.player_id in seen_since(tournament, timezone.now() - AWAY):
            here = _("%(name)s is here now.") % {"name": attendee.shown_name}
            raise Stale(here, code="still_here")
        attendee.delete()


def lift_removal(token: str, *, player: Player | None, player_id: int) -> None:
    with writing():
        _members(_before_the_draw(token, player), player_id).update(removed=False)


def mute(token: str, *, player: Player | None, player_id: int, muted: bool) -> None:
    with writing():
        tournament = run_by(token, player)
        check_open(tournament)
        tell_tables(tournament)  # first, since tables are locked before people
        _members(tournament, player_id).update(muted=muted)


def lock(token: str, *, player: Player | None, locked: bool) -> None:
    with writing():
        tournament = run_by(token, player)
        check_open(tournament)
        tournament.locked = locked
        tournament.save()
        tell_tables(tournament)
        tournament.tables.update(locked=locked)
