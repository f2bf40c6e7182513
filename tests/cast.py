"""People at a table, acting through the services."""

from contextlib import suppress

from django.utils import timezone

from tables.accounts import services as players
from tables.clubs import next_game
from tables.coach.services import grade_some
from tables.coach.solutions import solution
from tables.common.refusals import Stale
from tables.contests import results
from tables.contests.challenges import entering
from tables.contests.matches import services as matches
from tables.contests.review.course import course_of
from tables.contests.tournaments.advancing import look_after
from tables.contests.tournaments.selectors import tournaments
from tables.engine.rules import Rules
from tables.models import Bankroll, Entrant, Play, Player, Setup, Shoe, SiteLimits, Table
from tables.play.game import load
from tables.play.services import clock, playing, presence, seating
from tables.play.snapshot import snapshot
from tables.room.controls import seat_in_hand
from tables.room.scene import scene

from .cache_check import compared_at_the_end


class Person:
    def __init__(self, name, token=None):
        self.name, self.token = name, token
        self.player, self.key = players.new_guest(name=name, address=name)

    def sit(self, name=None):
        holding = len(self.seats)
        seating.sit(self.token, player=self.player, name=name or self.name, holding=holding)
        return self

    @property
    def table(self):
        """What this person sees."""
        return snapshot(self.token).view_for(self.player.pk)

    @property
    def around(self):
        return scene(self.token).around

    @property
    def row(self):
        return Table.objects.get(token=self.token)

    @property
    def seats(self):
        return self.table.seats_of(self.player.pk)

    @property
    def seat(self):
        return seat_in_hand(self.seats)

    @property
    def bankroll(self):
        return Bankroll.objects.get(table__token=self.token, player=self.player, slot=1)

    @property
    def chips(self):
        return self.bankroll.balance / 100

    def seat_of(self, name):
        return next(seat for seat in self.seats if seat.view.name == name)

    def free(self, name):
        self.call(seating.leave, seat_id=str(self.seat_of(name).id))

    def call(self, service, **options):
        return service(self.token, player=self.player, **options)

    def decide(self, service, **options):
        return self.call(service, decision=self.seat.decision, **options)

    def bet(self, amount=10, **options):
        return self.decide(playing.place_bet, amount=amount, **options)

    def move(self, *moves):
        for move in moves:
            self.decide(playing.move, move=move)

    def enter(self, challenge):
        self.token = entering.enter(challenge.token, player=self.player, name=self.name).token
        return self

    def leave(self):
        self.call(seating.leave)


@compared_at_the_end()
def gather(names="Ann Bob", rules=None, title="", **setup):
    """The first is the host."""
    first, *others = names.split() if isinstance(names, str) else names
    host = Person(first)
    setup = Setup(rules=Rules(**rules or {}), **setup)
    host.token = next_game.first_game(host=host.player, name=first, setup=setup, title=title).token
    return [host, *(Person(name, host.token).sit() for name in others)]


@compared_at_the_end()
def all_bet(*people, amount=10, **options):
    for person in people:
        person.bet(amount, **options)


@compared_at_the_end()
def play_round(*people, **bet):
    """Everyone bets, declines insurance and stands."""
    all_bet(*people, **bet)
    while people[0].table.in_play:
        mover = next(person for person in people if person.seat.moves)
        mover.move("decline" if "decline" in mover.seat.moves else "stand")


@compared_at_the_end()
def run_a_shoe_out():
    """Seven players on one deck hit every hand, until a round needs the discards."""
    SiteLimits.objects.update(max_seats=7)
    rules = {"decks": 1, "penetration": 0.85, "insurance": False}
    people = gather("A B C D E F G", seats=7, rules=rules)
    while not (shoe := Shoe.objects.filter(dealt__gt=52).first()):
        all_bet(*people)
        while people[0].table.in_play:
            next(person for person in people if person.seat.moves).move("hit")
    return shoe


def sweep():
    for token in clock.due_tables():
        with suppress(Stale):  # as the sweeper does: a bot may be waiting for its chart
            clock.tick(token)
    for token in presence.tables_with_absentees():
        presence.note_absences(token)
    for tournament in tournaments().filter(ended_at=None):
        look_after(tournament, clock.LONG_AGO)
    end_those_over()


def end_those_over():
    for pk in results.over().values_list("pk", flat=True):
        results.end_if_over(pk)


def grade_all():
    while play := Play.objects.filter(graded=False).first():
        assert solution(play.round.table.rules, for_play=True, wait=120)
        assert grade_some(wait=120)


def finish_review(person):
    grade_all()
    assert course_of(person.row, wait=120)


@compared_at_the_end()
def start_match(names="Ann Bob", rounds=3, **setup):
    """The first seat is the host's, and not a random one, so that stacked cards fall right.
    Win chances are off, or a page's words would depend on how soon the solver answers."""
    setup = {"seats": 7, "chances": False} | setup
    people = gather(names, format="match", rounds=rounds, **setup)
    people[0].call(matches.start)
    Table.objects.filter(token=people[0].token).update(first_seat=1)
    return people


@compared_at_the_end()
def settle(deck, *results, amount=10):
    """Play a round of a match: `results` pairs each person with "win", "lose" or "push", and
    perhaps a bet. They are everyone who is in the round."""
    game = load(results[0][0].token)
    fate = {person.seat.id: outcome for person, outcome, *bet in results}
    seconds = [
        {"win": "9", "push": "8", "lose": "7"}[fate[s.pk]] for s in game.format.dealing_order(game)
    ]
    deck(" ".join([*"T" * len(seconds), "9", *seconds, "9"]))
    for person, _, *bet in results:
        person.bet(*bet or [amount])
    while mover := next(
        (person for person, *_ in results if person.seats and person.seat.moves), None
    ):
        mover.move("stand")


@compared_at_the_end()
def start_challenge(names="Ann Bob", rounds=3, title="", **setup):
    """A friendly, and then its entrants. The first is its host."""
    people = [Person(name) for name in names.split()]
    setup = Setup(format="challenge", rounds=rounds, **setup)
    challenge = next_game.first_game(
        host=people[0].player, name=people[0].name, setup=setup, title=title
    )
    return challenge, *(person.enter(challenge) for person in people)


@compared_at_the_end()
def play_alone(deck, person, outcomes, amount=10):
    """An entrant's next rounds, as in "win lose push"."""
    for outcome in outcomes.split():
        settle(deck, (person, outcome), amount=amount)


@compared_at_the_end()
def play_out(person):
    """The rest of an entry, with the challenge's own cards."""
    while not person.table.closed:
        person.bet()
        while person.seats and (moves := person.seat.moves):
            person.move("decline" if "decline" in moves else "stand")


def crowd(challenge, count):
    """Entrants who have finished, in bulk. They have no rounds, so no audit would pass them."""
    terms = {
        name: getattr(challenge.terms, name) for name in ("starting_chips", "min_bet", "max_bet")
    }
    terms |= {"format": "challenge", "seat_count": 1, "rebuys": False, "closed_at": timezone.now()}
    hosts = Player.objects.bulk_create(Player(name="P") for _ in range(count))
    tables = Table.objects.bulk_create(
        Table(contest=challenge, host=host, stored_rules=challenge.terms.rules.to_json(), **terms)
        for host in hosts
    )
    finished = {"slot": 1, "name": "P", "rounds": challenge.length, "pushes": challenge.length}
    bankrolls = Bankroll.objects.bulk_create(
        Bankroll(table=table, player=table.host, balance=number % 200 * 1000, **finished)
        for number, table in enumerate(tables)
    )
    Entrant.objects.bulk_create(Entrant(contest=challenge, bankroll=one) for one in bankrolls)
