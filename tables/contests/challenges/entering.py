"""Getting into a challenge. Anyone with an open link could look at the cards as a second guest,
so a club's challenge admits only its members, and those whom its host lets in."""

from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.common import rates
from tables.common.refusals import Refusal
from tables.common.transactions import lock_players, writing
from tables.contests.daily.selectors import finished_on
from tables.contests.places import Entry, ranked
from tables.engine.rules import MAX_SEATS
from tables.models import Bankroll, Contest, Entrant, Player, SiteLimits, Table, names
from tables.play import members
from tables.play.access import Access, known_in
from tables.play.services import seating
from tables.play.services.opening import Guest, Party, open_table
from tables.play.steps import checks

from .format import ChallengeFormat, has_finished
from .selectors import asking, entrants, entry_of
from .services import locked, run_by

MOST_ENTRANTS = 200  # the daily challenge takes any number
MOST_ASKING = 50


def enter(token: str, *, player: Player, name: str) -> Table | None:
    """The player's table, or none while they wait to be let in.
    Someone who has entered gets the one that they have."""
    with writing():
        challenge = locked(token)
        now = lock_players([player.pk])[player.pk]
        if challenge.day and (done := finished_on(challenge.day, player.pk)):
            return done.table  # perhaps with the cards that a restore replaced
        if not (entry := entry_of(challenge, player.pk)):
            rates.spend(rates.TABLES, player.pk)
            _check(challenge, now, name)
            Player.objects.filter(pk=player.pk).update(name=name)
            return None if _must_ask(challenge, now, name) else _new_entry(challenge, now, name)
    if entry.table.seats.filter(absent=True).exists():
        seating.sit(entry.table.token, player=player, name=entry.name)
    return entry.table


def _check(challenge: Contest, player: Player, name: str) -> None:
    checks.not_banned(player)
    if challenge.is_closed or (challenge.day and SiteLimits.current().no_daily):
        raise Refusal(_("This challenge has closed."), code="closed")
    if challenge.locked:
        raise Refusal(_("The host has locked this challenge to newcomers."), code="locked")
    access = Access(known_in(challenge.club_id, player.pk))
    own_name = names.answering_to(name, access.known.names)
    checks.allow(access.to_return() if own_name else access.to_join(name))
    if not challenge.day and entrants(challenge).count() >= MOST_ENTRANTS:
        raise Refusal(_("This challenge is full. The limit is 200 players."), code="full")


def _must_ask(challenge: Contest, player: Player, name: str) -> bool:
    if not challenge.club_id:
        return False
    member = members.membership(challenge.club_id, player.pk)
    if member.admitted or challenge.friendly:
        return False
    if asking(challenge).exclude(player=player).count() >= MOST_ASKING:
        raise Refusal(_("The limit is 50 people waiting to be let in. Try later."), code="crowded")
    member.asks_as = name
    member.save(update_fields=["asks_as"])
    return True


def answer(token: str, *, player: Player | None, member_id: int, let_in: bool) -> None:
    """The host's. Whoever is let in becomes a member, and the result names them."""
    with writing():
        challenge = run_by(token, player)
        if not (asker := asking(challenge).filter(pk=member_id).first()):
            return  # a second tap
        guest, name = lock_players([asker.player_id])[asker.player_id], asker.asks_as
        asking(challenge).filter(pk=member_id).update(asks_as="")
        if let_in and not entry_of(challenge, guest.pk):
            _check(challenge, guest, name)
            members.admit(asker.club_id, guest.pk, name)
            table = _new_entry(challenge, guest, name)
            Entrant.objects.filter(bankroll__table=table).update(let_in=True)


def _new_entry(challenge: Contest, player: Player, name: str) -> Table:
    # The daily challenge shows no one to strangers, so its names need not differ.
    taken = [] if challenge.day else list(entrants(challenge).values_list("name_key", flat=True))
    colour = (player.pk if challenge.day else len(taken)) % MAX_SEATS + 1
    guest = Guest(player, name, colour, number=names.first_free(name, set(taken)))
    if challenge.club_id:
        member = members.membership(challenge.club_id, player.pk)
        member.add_name(name)
        member.save(update_fields=["names"])
    party = Party(guest, [guest], club=None)
    return open_table(party, challenge.terms, contest=challenge, ends_at=challenge.ends_by)


def keep_one_entry(*, guest: Player, player: Player, **signal: object) -> None:
    """A log-in has made two entrants one person. The entry that is kept never gains by it."""
    counted = Entrant.objects.filter(counted=True, contest__kind=ChallengeFormat.name)
    mine = counted.filter(bankroll__player=player)
    for theirs in counted.filter(bankroll__player=guest, contest__in=mine.values("contest")):
        challenge = theirs.contest
        pair = [mine.get(contest=challenge).bankroll, theirs.bankroll]
        spare, now = _spare(challenge, pair), timezone.now()
        Entrant.objects.filter(bankroll=spare).update(counted=False)
        Table.objects.filter(pk=spare.table_id, closed_at=None).update(ends_at=now, due_at=now)


def _spare(challenge: Contest, pair: list[Bankroll]) -> Bankroll:
    """Of two finished entries the better, or else the later to see a card."""
    if all(has_finished(challenge, one) for one in pair):
        (top, better), (next_, _worse) = ranked(challenge, (Entry(b, b.balance) for b in pair))
        return better.bankroll if top < next_ else pair[1]
    first_cards = [one.table.rounds.aggregate(first=Min("pk"))["first"] for one in pair]
    mine, theirs = (first or float("inf") for first in first_cards)
    return pair[0] if theirs < mine else pair[1]
