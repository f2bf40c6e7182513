"""A guest who has lost their cookie gets their place in one club back.

Only that club's bankrolls change hands. Sessions and rounds stay in the old player's history."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.clubs.selectors import latest_table, people_in
from tables.common import rates
from tables.common.refusals import Refusal
from tables.common.transactions import lock_players, lock_tables, writing
from tables.models import Bankroll, Claim, Club, Membership, Player, Seat, Sitting, Table, Watcher
from tables.models.notices import Notice
from tables.play import members
from tables.play.access import Access, known_in
from tables.play.game import Game
from tables.play.services.changes import table_service
from tables.play.services.presence import AWAY
from tables.play.steps import checks, feed, seats

from . import selectors

LIFE = timedelta(days=1)  # of one that no one answers
MOST_WAITING = 10  # in one club
State = Claim.State


@contextmanager
def _changing(club_id: int, *people: int) -> Iterator[Club]:
    with writing():
        tables = Table.objects.filter(Q(club=club_id) | Q(contest__club=club_id))
        lock_tables(tables)  # each shows the club's questions
        club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
        seated = Seat.objects.filter(table__club=club).values_list("bankroll__player", flat=True)
        lock_players([*people, *seated])
        yield club


def ask(*, club_id: int, player: Player, name: str) -> Claim:
    rates.count(rates.CLAIMS, player.pk)
    with _changing(club_id, player.pk) as club:
        if selectors.is_the_founders(club, name):
            raise _founders()
        if not (found := selectors.last_called(club, name, but_for=player)):
            raise Refusal(_("No one else has played here under that name."), code="no_such_name")
        claim = Claim(club=club, claimant=player, holder=found.player, name=found.name)
        _check(claim)
        waiting = club.claims.filter(state=State.ASKED)
        waiting.filter(claimant=player).delete()
        if waiting.count() >= MOST_WAITING:
            raise Refusal(_("Ten people are waiting for an answer. Try later."), code="crowded")
        claim.save()
    return claim


def _founders() -> Refusal:
    return Refusal(
        _("That is the founder's name. Ask the site's operator for a one-time link."),
        code="founder",
    )


def _check(claim: Claim) -> None:
    club, holder, name = claim.club, Player.objects.get(pk=claim.holder_id), claim.name
    claimant = Player.objects.get(pk=claim.claimant_id)
    known = known_in(club.pk, claimant.pk)
    checks.allow(Access(known, gone=claimant.deleted, banned=claimant.banned).to_return())
    if claimant.pk in club.keepers:
        raise Refusal(_("The founder or deputy cannot ask for another's place."), code="keeper")
    if holder.pk == club.founder_id:
        raise _founders()
    if holder.user_id:
        raise Refusal(
            _("%(name)s has a password. Log in instead.") % {"name": name}, code="password"
        )
    if holder.banned:
        raise Refusal(_("The site's operator has barred %(name)s.") % {"name": name}, code="banned")
    if selectors.is_in_a_contest(club, holder):
        raise Refusal(
            _("%(name)s is in a match or challenge. Ask again when it has ended.") % {"name": name},
            code="contest",
        )
    if _is_connected(holder):
        raise Refusal(
            _("%(name)s is connected in another browser. If that is closed, try again in a minute.")
            % {"name": name},
            code="connected",
        )


def _is_connected(player: Player) -> bool:
    here = Q(away=False, seen_at__gt=timezone.now() - AWAY)
    return (
        Seat.objects.filter(here, bankroll__player=player).exists()
        or Watcher.objects.filter(here, player=player).exists()
        or player.memberships.filter(seen_at__gt=timezone.now() - AWAY).exists()
    )


def answer(public_id: str, *, player: Player | None, state: str) -> None:
    """The founder or deputy confirms or declines. The old browser may then accept or undo it."""
    found = Claim.objects.get(public_id=public_id)
    with _changing(found.club_id, found.claimant_id, found.holder_id) as club:
        claim = club.claims.get(pk=found.pk)
        if state in (State.CONFIRMED, State.DECLINED):
            follows, answerers = State.ASKED, club.keepers
        else:
            follows, answerers = State.CONFIRMED, (claim.holder_id,)
        if state not in State.values or not player or player.pk not in answerers:
            raise Refusal(_("That is for someone else to answer."), code="not_yours")
        if claim.state == state:  # a second tap
            return
        if claim.state != follows or state == State.ASKED:
            raise Refusal(_("That has already been answered."), code="answered")
        claim.state = state
        claim.save()  # first, since the table's new snapshot shows the questions that are left
        if state == State.CONFIRMED:
            _confirm(claim)
        elif state == State.UNDONE:
            _undo(claim)


def let_lapse() -> None:
    old = Claim.objects.filter(state=State.ASKED, changed_at__lt=timezone.now() - LIFE)
    for club_id in set(old.values_list("club", flat=True)):
        with _changing(club_id):
            old.filter(club=club_id).delete()


def _confirm(claim: Claim) -> None:
    _check(claim)
    club, holder, claimant = claim.club, claim.holder, claim.claimant
    if not (place := selectors.place_of(club, holder, claim.name)):
        raise Refusal(_("No one else has played here under that name."), code="no_such_name")
    claim.changed_at = timezone.now()
    claim.moved = {bankroll.pk: bankroll.name for bankroll in place}
    claim.save()
    theirs, mine = members.membership(club.pk, holder.pk), members.membership(club.pk, claimant.pk)
    mine.muted, mine.removed = theirs.muted or mine.muted, theirs.removed  # the old browser's stay
    mine.save()
    rivals = club.claims.filter(state=State.ASKED, holder=holder, name=claim.name)
    rivals.update(state=State.DECLINED)
    _hand_over(claim, place, claimant, holder, Notice.CLAIMED)


def _undo(claim: Claim) -> None:
    """A match that has been started since was the new browser's, and stays so."""
    club, moved = claim.club, Bankroll.objects.filter(pk__in=claim.moved)
    since = Q(entrant__contest__started_at__gt=claim.changed_at)
    place = list(moved.exclude(since).order_by("pk"))
    for bankroll in place:
        label = claim.moved[str(bankroll.pk)]
        if bankroll.name != label:
            bankroll.rename(label)
    club.claims.filter(holder=claim.claimant, name=claim.name).update(state=State.UNDONE)
    _hand_over(claim, place, claim.holder, claim.claimant, Notice.UNCLAIMED)


def _hand_over(
    claim: Claim, place: list[Bankroll], to: Player, loser: Player, notice: Notice
) -> None:
    for bankroll in place:
        there = to.bankrolls.filter(table=bankroll.table_id)
        bankroll.player, bankroll.slot = to, there.aggregate(n=Max("slot", default=0))["n"] + 1
        bankroll.save()
    name = place[-1].given_name if place else claim.name
    members.admit(claim.club_id, to.pk, name)
    _strike_off(members.membership(claim.club_id, loser.pk))
    if last := latest_table(claim.club_id):
        _take_over_seats(last.token, player=to, subject=place[-1] if place else None, notice=notice)


def _strike_off(member: Membership) -> None:
    """It keeps only the names of any others who played on its device."""
    left = people_in(member.club_id).filter(player=member.player_id).order_by("pk")
    member.names = []
    for bankroll in left:
        member.add_name(bankroll.given_name)
    member.admitted = bool(member.names)
    member.save()


@table_service
def _take_over_seats(
    game: Game, *, player: Player, subject: Bankroll | None, notice: Notice
) -> None:
    """A seat keeps its cards and chips, and starts a session in its new player's history."""
    for seat in [seat for seat in game.seats if seat.player_id == player.pk]:
        if (old := seat.sitting).player_id != player.pk:
            seats.end_sitting(game, seat, Sitting.Ending.LEFT)
            old.save_changes()
            seat.sitting = Sitting.objects.create(
                bankroll=seat.bankroll,
                player=player,
                starting_chips=old.final_chips,
                started_at=game.now,
            )
            seat.seen_at = seat.acted_at = game.now
            seat.away, seat.plan = False, ""
        if known_in(game.table.club_id, player.pk).removed:
            seats.step_out(game, seat, Sitting.Ending.REMOVED)
    if subject:
        feed.tell(game, notice, subject)
