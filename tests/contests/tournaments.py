"""A crowd at a tournament, acting through the services."""

from django.db.models import Q

from tables.clubs import next_game
from tables.contests.ending import ending_of
from tables.contests.tournaments import entering, hosting, services
from tables.contests.tournaments.selectors import seats_in, stage_of, tables_of
from tables.models import Contest, Seat, Setup, Table
from tables.play.game import load

from ..cast import Person, settle, sweep
from ..visitors import browser_of


class Night:
    """The first of `people` is the host. Each person's `token` follows them to their table."""

    def __init__(self, count=8, rounds=3, bots=0, called=(), **setup):
        self.people = [Person(name) for name in called or (f"P{n + 1}" for n in range(count))]
        self.host = self.people[0]
        setup = Setup(format="tournament", rounds=rounds, **setup)
        self.token = next_game.first_game(
            host=self.host.player, name=self.host.name, setup=setup
        ).token
        self.url = f"/c/{self.token}/"
        for person in self.people:
            self.enter(person)
        for _ in range(bots):
            self.by_host(hosting.add_bot)

    @property
    def row(self):
        return Contest.objects.get(token=self.token)

    @property
    def stage(self):
        return stage_of(self.row, tables_of(self.row))

    @property
    def heats(self):
        return list(self.row.tables.filter(heat__gt=0).order_by("heat"))

    @property
    def final(self):
        return self.row.tables.filter(heat=0).first()

    @property
    def ending(self):
        return ending_of(self.row)

    def enter(self, person, **options):
        entering.enter(self.token, player=person.player, name=person.name, **options)
        if person not in self.people:
            self.people.append(person)
        self.follow()
        return person

    def by_host(self, service, **options):
        service(self.token, player=self.host.player, **options)
        self.follow()
        return self

    def start(self):
        return self.by_host(services.start)

    def follow(self):
        seats = seats_in(self.row)
        for person in self.people:
            person.token = seats.get(person.player.pk, person.token)

    def at(self, table):
        """In the order of their seats."""
        seats = Seat.objects.filter(~Q(bankroll__bot=True), table=table).order_by("position")
        by_id = {person.player.pk: person for person in self.people}
        return [by_id[pk] for pk in seats.values_list("bankroll__player", flat=True)]

    def play(self, deck, table, *nets):
        """A round in which those still in it win or lose these amounts, in seat order."""
        game = load(table.token)
        playing = {seat.player_id for seat in game.format.dealing_order(game)}
        people = [person for person in self.at(table) if person.player.pk in playing]
        nets = [*nets, *[0] * (len(people) - len(nets))]
        outcomes = ("win" if net > 0 else "lose" if net else "push" for net in nets)
        bets = (abs(net) or 10 for net in nets)
        settle(deck, *zip(people, outcomes, bets, strict=True))

    def play_out(self, deck, table):
        """They finish in seat order. Gives them so."""
        people = self.at(table)
        self.play(deck, table, *range(10 * len(people), 0, -10))
        while not Table.objects.get(pk=table.pk).closed_at:
            self.play(deck, table)
        return people

    def play_heats(self, deck):
        return [self.play_out(deck, heat) for heat in self.heats]

    def wait(self, clock, seconds, step=None):
        for _ in range(seconds // (step or seconds)):
            clock.shift(step or seconds)
            sweep()
        self.follow()

    def get(self, person=None, route="", **headers):
        return browser_of(person).get(self.url + route, headers=headers)

    def post(self, person, route, **data):
        reply = browser_of(person).post(f"{self.url}{route}/", data)
        self.follow()
        return reply


def names(people):
    return [person.name for person in people]
