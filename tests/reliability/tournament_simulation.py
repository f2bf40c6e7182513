"""The simulation, at tournaments. A site with four seats makes heats of a few people."""

from collections import Counter

from tables.accounts import services as players
from tables.clubs import next_game
from tables.contests.tournaments import advancing, entering, hosting, services
from tables.contests.tournaments.selectors import Stage, stage_of, tables_of, tournaments
from tables.models import Seat, Setup, SiteLimits
from tables.play.services import operator
from tables.upkeep import audit

from .simulation import Simulation

TOURNAMENT = Setup(format="tournament", rounds=3)


class TournamentSimulation(Simulation):
    """Table by table it does what any simulation does, and some steps are above the tables."""

    def __init__(self, seed, time):
        super().__init__(seed, time, challenge_chance=0)
        SiteLimits.objects.update(max_seats=4)

    def run(self, steps, audit_every):
        for step in range(1, steps + 1):
            self.step()
            seated = Seat.objects.filter(table__heat__gte=0, leaving="", bankroll__bot=False)
            at = Counter(seated.values_list("table__contest", "bankroll__player"))
            assert max(at.values(), default=0) <= 1, "someone has two seats"
            if step % audit_every == 0:
                self.audit()
        for token in self.tokens:
            self.check_not_stuck(token)
        self.pass_time(13 * 3600)
        assert not tournaments().filter(ended_at=None).exists()
        drawn = tournaments().exclude(started_at=None)
        assert set(drawn) == set(tournaments().with_result())
        assert list(audit.faults()) == []
        return self.counts + Counter(drawn=len(drawn), won=drawn.filter(decided=True).count())

    def step(self):
        tournament = tournaments().filter(ended_at=None).last() or self.open_tournament()
        self.tokens = [table.token for table in tables_of(tournament) if not table.closed_at]
        if self.tokens and self.random.random() < 0.85:
            self.step_at_a_table()
        else:
            self.attempt(*self.above_the_tables(tournament))

    def open_tournament(self):
        self.time.shift(60)
        host = self.new_host()
        return next_game.first_game(host=host.player, name="Host", setup=TOURNAMENT)

    def follow(self, game, player):
        """The next step finds whatever is open."""

    def above_the_tables(self, tournament):
        rng, stage = self.random, stage_of(tournament, tables_of(tournament))
        anyone, other = (rng.choice(self.people).player for _ in range(2))
        entrant = rng.choice([0, *tournament.entrants.values_list("pk", flat=True).order_by("pk")])
        crowd, yes = tournament.attendees.count(), rng.random() < 0.3

        def by(player, service, **options):
            return service.__name__, lambda: service(tournament.token, player=player, **options)

        host, gathering = tournament.host, stage is Stage.GATHERING
        weighted = [
            (200 if gathering else 15, by(anyone, entering.enter, name=rng.choice("ABC"))),
            (30 * (crowd > 5), by(host, services.start)),
            (8, by(anyone, entering.enter, name="D", plays=False)),
            (15, by(host, hosting.add_bot)),
            (6, by(host, services.pause, paused=yes)),
            (6, by(anyone, services.pause, paused=False)),
            (10, by(anyone, entering.back, entrant_id=entrant)),
            (2, by(host, hosting.mute, player_id=other.pk, muted=yes)),
            (0.5, by(host, advancing.close)),
            (20, ("time", lambda: self.pass_time(rng.choice([2, 31, 200])))),
            (2, ("ban", lambda: self.replace(anyone, lambda: self.ban(anyone)))),
            (2, ("merge", lambda: self.replace(anyone, lambda: self.merge(anyone, other)))),
            (2, ("delete", lambda: self.replace(anyone, lambda: players.delete(player=anyone)))),
        ]
        weights, actions = zip(*weighted, strict=True)
        return rng.choices(actions, weights)[0]

    def ban(self, player):
        operator.ban(player=player, banned=True)
