from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.clubs.selectors import Link, is_shown, open_game
from tables.contests.challenges.selectors import challenges
from tables.contests.tournaments.selectors import seats_in, tournaments
from tables.models import Bankroll, Club, Contest, Player, Sitting
from tables.models.stored_words import COINS
from tables.play.snapshot import snapshot
from tables.words import Words

RECENT = 6
RESULT_SHOWN = timedelta(days=7)  # after a challenge has ended


def my_tables(player: Player | None) -> list[Bankroll]:
    """The bankrolls of the device's people, at each open table where they sat lately."""
    if not player:
        return []
    sittings = player.sittings.select_related("bankroll__table").order_by("-pk")[:50]
    tables = (sitting.bankroll.table for sitting in sittings)
    latest = list(dict.fromkeys(table.pk for table in tables if not table.closed_at))
    mine = player.bankrolls.filter(table__in=latest).select_related("table").order_by("slot")
    removed_from = _removed_from(player)
    barred = {one.table_id for one in mine if one.table.club_id in removed_from}
    shown = [table for table in latest if table not in barred][:RECENT]
    return [bankroll for table in shown for bankroll in mine if bankroll.table_id == table]


def _removed_from(player: Player) -> set[int]:
    return set(player.memberships.filter(removed=True).values_list("club", flat=True))


class InProgress(NamedTuple):
    title: Words
    url: str
    note: str
    waiting: bool  # for this player
    bankrolls: Sequence[Bankroll] = ()


def my_games(player: Player | None) -> list[InProgress]:
    """Open games, those that are waiting for the player first, and then clubs with none open."""
    if not player:
        return []
    games = [
        _at_a_table(player, list(own))
        for _table, own in groupby(my_tables(player), lambda b: b.table_id)
    ]
    games += [*_challenges(player), *_tournaments(player)]
    games.sort(key=lambda game: not game.waiting)
    return [*games, *_clubs(player)]


def _title(challenge: Contest) -> Words:
    return challenge.club_name or _("Challenge")


def _challenges(player: Player) -> Iterator[InProgress]:
    """Other than those with a round to play. One that has ended stays for a week."""
    entered = player.hosted.exclude(contest=None).values("contest")
    mine = challenges().filter(Q(host=player) | Q(pk__in=entered), day=None)
    lately = mine.exclude(ended_at__lt=timezone.now() - RESULT_SHOWN).select_related("club")
    for challenge in lately.order_by("-pk")[:RECENT]:
        if not challenge.tables.filter(host=player, closed_at=None).exists():
            note = _("See who won the challenge") if challenge.ended_at else _("See the board")
            yield InProgress(_title(challenge), challenge.get_absolute_url(), note, False)


def _tournaments(player: Player) -> Iterator[InProgress]:
    """Other than those at whose tables they are sitting."""
    mine = tournaments().filter(attendees__player=player, ended_at=None).select_related("club")
    for one in mine.order_by("-pk")[:RECENT]:
        if player.pk not in seats_in(one):
            note = _("Playing now") if one.started_at else _("Gathering")
            yield InProgress(one.club_name or _("Tournament"), one.get_absolute_url(), note, False)


def _at_a_table(player: Player, own: list[Bankroll]) -> InProgress:
    row = own[0].table
    table = snapshot(row.token).public
    asked = any(seat.awaited or seat.absent for seat in table.seats if seat.player_id == player.pk)
    company = any(seat.player_id != player.pk and not seat.view.bot for seat in table.seats)
    waiting = asked and bool(company or table.score or table.in_play)
    title, note = row.club.name if row.club and is_shown(row.club.pk) else row.title, ""
    if table.score:
        title = _title(row.contest) if row.contest and table.elsewhere else title
        where = _("Round %(round)s of %(length)s") % {
            "round": table.score.round,
            "length": table.score.length,
        }
        note = where if table.score.started else _("Gathering")
    return InProgress(title, row.get_absolute_url(), note, waiting, own)


def _clubs(player: Player) -> Iterator[InProgress]:
    mine = player.memberships.filter(admitted=True, removed=False).select_related("club")
    latest_first = mine.order_by(F("seen_at").desc(nulls_last=True), "-pk")
    for club in (member.club for member in latest_first[:RECENT]):
        if (link := _last_link(club, player)) and is_shown(club.pk):
            playing = open_game(club.pk)
            note = _("Playing now") if playing else _("See the record, or start the next game")
            attends = isinstance(playing, Contest) and playing.attendees.filter(player=player)
            if playing != link and not attends:  # or else its game is listed already
                yield InProgress(club.name, f"{link.get_absolute_url()}club/", note, False)


def _last_link(club: Club, player: Player) -> Link | None:
    """One that this player has been given, and that still leads on."""
    sat_at = club.tables.filter(bankrolls__player=player)
    contests = Contest.objects.with_own_link().filter(club=club)
    entered = contests.filter(Q(host=player) | Q(tables__host=player))
    still_good = ~Q(token__in=club.replaced_links)
    return sat_at.filter(still_good).last() or entered.filter(still_good).last()


def longest_at_coins(player: Player | None) -> int:
    """The most rounds that one stack has lasted, under the Coins preset as it was shipped."""
    stakes = {
        "preset": COINS,
        "house_rules": False,
        "starting_chips": 50,
        "min_bet": 10,
        "max_bet": 10,
        "rebuys": False,
    }
    tables = {f"bankroll__table__{name}": value for name, value in stakes.items()}
    sittings = Sitting.objects.filter(player=player.pk if player else 0, **tables).order_by("pk")
    lasted: Counter[int] = Counter()
    best = 0
    for bankroll, rounds, ending in sittings.values_list("bankroll", "rounds", "ending"):
        lasted[bankroll] += rounds  # leaving and coming back is the same game
        best = max(best, lasted[bankroll])
        if ending == Sitting.Ending.GAME_OVER:
            lasted[bankroll] = 0
    return best
