"""What a club's founder can do."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal
from tables.common.transactions import writing
from tables.models import Club, Contest, Player, SamePerson, Table
from tables.play.game import Format, load
from tables.play.services import operator

from . import next_game
from .selectors import Link, club_of, latest_game, latest_table, link_at, open_game, people_in


def _run_by(club: Club, player: Player | None, *, or_deputy: bool = False) -> Player:
    if not player or player.pk not in (club.founder_id, club.deputy_id if or_deputy else None):
        raise Refusal(_("Only the club's founder can do that."), code="not_founder")
    return player


def replace_link(token: str, *, player: Player | None) -> Link:
    """Move the club to a new table, whose link is the new one. The old links lead nowhere new."""
    with writing():
        club = next_game.lock_club(club_of(link_at(token)))
        keeper, last = _run_by(club, player, or_deputy=True), latest_table(club.pk)
        if token in club.replaced_links and (newest := latest_game(club.pk)):  # a second tap
            return newest
        playing = open_game(club.pk)
        game = load(playing.token) if isinstance(playing, Table) else None
        if isinstance(playing, Contest) or (game and game.format.keeps_seats(game)):
            busy = _("A game is being played. Replace the link when it has ended.")
            raise Refusal(busy, code="contest")
        if game:
            operator.close_table(game.table.token)
        links: list[Link] = [*club.tables.all(), *club.contests.filter(own_link=True)]
        club.replaced_links = [link.token for link in links]
        club.save(update_fields=["replaced_links"])
        club.memberships.update(seen_at=None)
        return next_game.open_next(
            club,
            keeper,
            replace(next_game.last_chosen(club), format=last.format if last else Format.name),
            seated=next_game.seated_at(game) if game else [],
            others=[],
            after=game.table if game else None,
            with_watchers=False,
        )


def name_deputy(*, club: Club, player: Player | None, bankroll_id: int | None) -> None:
    """The deputy can replace the link too."""
    _run_by(club, player)
    named = people_in(club.pk).filter(pk=bankroll_id or 0).first()
    with writing():
        next_game.lock_club(club)  # its tables put claims to the deputy
        Club.objects.filter(pk=club.pk).update(deputy=named.player if named else None)


def join_lines(*, club: Club, player: Player | None, kept_id: int, joined_id: int) -> None:
    """Show two lines of the record as one. It gives no one another's player or history."""
    _run_by(club, player)
    ours = people_in(club.pk).filter(pk__in=[kept_id, joined_id])
    if ours.count() != 2:
        raise Refusal(_("Choose two different names from the list."), code="same_line")
    with writing():
        SamePerson.objects.update_or_create(
            joined_id=joined_id, defaults={"club": club, "kept_id": kept_id}
        )


def part_lines(*, club: Club, player: Player | None, join_id: int) -> None:
    _run_by(club, player)
    with writing():
        club.joins.filter(pk=join_id).delete()
