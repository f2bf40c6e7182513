"""What a club's founder can do."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.common.refusals import Refusal, Stale
from tables.common.transactions import writing
from tables.models import Club, Player, SamePerson, Table
from tables.play.game import Game
from tables.play.services.changes import lock_tables, table_service
from tables.play.services.opening import Setup

from .next_game import move_on, next_table, renewed
from .selectors import latest_table, open_game, people_in

_BUSY = gettext_lazy("A game is being played. Replace the link when it has ended.")


def _run_by(club: Club, player: Player | None, *, or_deputy: bool = False) -> Player:
    if not player or player.pk not in (club.founder_id, club.deputy_id if or_deputy else None):
        raise Refusal(_("Only the club's founder can do that."), code="not_founder")
    return player


def replace_link(token: str, *, player: Player | None) -> Table:
    """Move the club to a new table, whose link is the new one. The old links lead nowhere new."""
    asked_at = Table.objects.get(token=token, club__isnull=False)
    assert asked_at.club
    keeper, last = (
        _run_by(asked_at.club, player, or_deputy=True),
        latest_table(asked_at.club.pk) or asked_at,
    )
    if last.generation != asked_at.generation:  # as after a second tap
        return last
    if not last.closed_at:
        return Table.objects.get(token=_replace_open_table(last.token, host=keeper).successor)
    with writing():
        lock_tables(Table.objects.filter(pk=last.pk))
        club = renewed(last.club_id)
        if open_game(club.pk):
            raise Refusal(_BUSY, code="contest")
        return next_table(club, last, keeper, Setup.of(last), alone=True)


@table_service
def _replace_open_table(game: Game, *, host: Player) -> None:
    if game.table.closed_at:
        raise Stale
    if game.format.keeps_seats(game):
        raise Refusal(_BUSY, code="contest")
    move_on(game, host=host, setup=Setup.of(game.table), new_link=True)


def name_deputy(*, club: Club, player: Player | None, bankroll_id: int | None) -> None:
    """The deputy can replace the link too."""
    _run_by(club, player)
    named = people_in(club.pk).filter(pk=bankroll_id or 0).first()
    with writing():
        Club.objects.filter(pk=club.pk).update(deputy=named.player if named else None)


def join_lines(*, club: Club, player: Player | None, kept_id: int, joined_id: int) -> None:
    """Show two lines of the record as one. It gives no one another's player or history."""
    _run_by(club, player)
    ours = people_in(club.pk).filter(pk__in=[kept_id, joined_id])
    if ours.count() != 2:
        raise Refusal(_("Choose two different lines."), code="same_line")
    with writing():
        SamePerson.objects.update_or_create(
            joined_id=joined_id, defaults={"club": club, "kept_id": kept_id}
        )


def part_lines(*, club: Club, player: Player | None, join_id: int) -> None:
    _run_by(club, player)
    with writing():
        club.joins.filter(pk=join_id).delete()
