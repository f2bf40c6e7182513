"""A table's snapshot, with what its contest and its club add to the page."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from tables.clubs.selectors import Onward, Question, is_replaced, is_shown, onward_from, questions
from tables.contests.ending import Ending, ending_of
from tables.contests.matches.against_bots import Outcome, outcome_of
from tables.contests.tournaments.at_table import Above, above
from tables.models import Table
from tables.play.cache import Recent
from tables.play.snapshot import Snapshot, snapshot
from tables.play.view import View
from tables.words import Words


class Around(NamedTuple):
    """Whatever changes any of this, but for `has_record`, raises the table's `feed_version`."""

    typed_title: Words = ""
    club_name: Words = ""
    has_record: bool = False
    replaced: bool = False  # its link leads nowhere new
    questions: tuple[Question, ...] = ()
    ending: Ending | None = None  # of its own match or tournament
    onward: Onward | None = None  # once it has closed
    outcome: Outcome | None = None  # of its match against bots
    tournament: Above | None = None

    @property
    def title(self) -> Words:
        return self.club_name if self.has_record else self.typed_title

    @property
    def latest(self) -> Ending | None:
        """Any of a club's links shows its latest result."""
        return self.onward.latest if self.onward and self.onward.latest_is_newer else self.ending

    @property
    def keeps_a_place(self) -> bool:
        """Whoever has the page open counts as here, at its tournament or for the next game."""
        return bool((self.onward or self.tournament) and not self.replaced)


@dataclass(frozen=True, eq=False)
class Setting:
    """The table without its bets, cards and turns. Scenes share one for as long as it holds, so
    whatever is drawn from it alone is drawn once."""

    table: View
    around: Around


@dataclass(frozen=True, eq=False)
class Scene:
    snapshot: Snapshot
    setting: Setting

    @property
    def around(self) -> Around:
        return self.setting.around

    @property
    def token(self) -> str:
        return self.snapshot.token

    @property
    def version(self) -> int:
        return self.snapshot.version


_scenes: Recent[Scene] = Recent()


def scene(token: str) -> Scene:
    return scene_of(snapshot(token))


def scene_of(now: Snapshot) -> Scene:
    last = _scenes.latest(now.token)
    if last and last.snapshot is now:
        return last
    fresh = Scene(now, _setting(now, last))
    transaction.on_commit(lambda: _scenes.keep(now.token, now.version, fresh))
    return fresh


def _setting(now: Snapshot, last: Scene | None) -> Setting:
    table = now.public.without_play()
    if not last or last.snapshot.feed_version != now.feed_version:
        return Setting(table, _around(now.token))
    if vars(table) == vars(last.setting.table):
        return last.setting
    around = last.around
    if (
        table.club_id
        and not around.has_record
        and _have_played(table) != _have_played(last.setting.table)
    ):
        around = around._replace(has_record=is_shown(table.club_id))  # it takes two players
    return Setting(table, around)


def _have_played(table: View) -> set[int]:
    return {seat.id for seat in table.seats if seat.rounds}


def _around(token: str) -> Around:
    table = Table.objects.select_related("club", "contest__club").get(token=token)
    contest, club = table.contest, table.club
    if not club:
        return Around(contest.club_name if contest else "")
    return Around(
        typed_title=club.title,
        club_name=club.name,
        has_record=is_shown(club.pk),
        replaced=is_replaced(table),
        questions=questions(club.claims.all()),
        ending=ending_of(contest) if contest and contest.result_id else None,
        onward=onward_from(table) if table.closed_at else None,
        outcome=outcome_of(contest) if contest else None,
        tournament=above(table, contest) if contest and table.heat is not None else None,
    )
