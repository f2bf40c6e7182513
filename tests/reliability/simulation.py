"""Random people at real tables, on a fake clock, with failures injected at any write."""

import random
from collections import Counter
from contextlib import contextmanager

from django.db import OperationalError, connection
from django.db.models import Count
from django.utils import timezone

from tables.accounts import services as players
from tables.clubs import next_game
from tables.coach import services as grading
from tables.coach.solutions import solution
from tables.common.refusals import Refusal
from tables.contests.challenges import entering, services
from tables.contests.challenges.selectors import asking, board, challenges
from tables.contests.daily import services as daily
from tables.contests.matches import services as matches
from tables.engine.rules import Rules
from tables.engine.side_bets import USUAL_PAYS
from tables.engine.state import Move
from tables.models import Contest, Entrant, Player, Round, Setup, SiteLimits, Sitting, Table
from tables.play.game import Act, load
from tables.play.services import (
    bots,
    chat,
    clock,
    hosting,
    operator,
    playing,
    seating,
    watching,
)
from tables.play.snapshot import snapshot, snapshot_of
from tables.play.viewer import Viewer
from tables.room.regions import regions
from tables.room.scene import scene
from tables.upkeep import audit, cleanup

from ..cast import Person, sweep

SETUPS = [
    Setup(rules=Rules(side_bets=USUAL_PAYS), seats=3, starting_chips=60),
    Setup(
        rules=Rules(decks=1, penetration=0.85, side_bets=USUAL_PAYS), seats=7, clock_seconds=None
    ),
    Setup(
        rules=Rules(
            decks=1, penetration=0, hole_card=False, surrender=False, natural_always_wins=True
        ),
        starting_chips=30,
        rebuys=False,
    ),
    Setup(format="match", rounds=3, seats=4, quick=True),
    Setup(format="match", rounds=6, seats=7, rules=Rules(decks=1, penetration=0.85)),
]
VARIANT_SETUPS = [
    Setup(rules=Rules(variant="spanish", decks=1, side_bets=USUAL_PAYS), starting_chips=200),
    Setup(rules=Rules(variant="free_bet", decks=1, side_bets=USUAL_PAYS), starting_chips=200),
    Setup(format="match", rounds=3, rules=Rules(variant="spanish")),
    Setup(format="match", rounds=3, rules=Rules(variant="free_bet")),
]
CHALLENGE = Setup(format="challenge", rounds=3, hours=1)
SIDE_STAKES = [0, 0, 0, 1, 1, 2, 2, 5, 6]
SEVERAL_CHANGES = {"time", "again", "ban", "merge", "delete", "rematch"}
SEVERAL_CHANGES |= {"bring_everyone", "enter", "run_challenge"}


class Injected(OperationalError):
    pass


def contents(moment):
    views = {None: moment.public, **moment.own}
    return vars(moment) | {"public": None, "own": {who: vars(view) for who, view in views.items()}}


class Simulation:
    setups = SETUPS

    def __init__(self, seed, time, challenge_chance=0.02):
        """`challenge_chance` is that of opening one, at each step when no entry is in play."""
        self.challenge_chance = challenge_chance
        self.random, self.time = random.Random(seed), time
        self.aside = random.Random(seed)  # for side bets, so that they shift no other choice
        self.counts, self.history, self.audited = Counter(), [], 0
        SiteLimits.objects.update(max_seats=7)
        for setup in self.setups:
            assert solution(setup.rules, for_play=True, wait=120)
        self.people = [Person(f"P{number}") for number in range(9)]
        self.tokens, self.closed, self.everyone = [], [], {}

    def run(self, steps, audit_every):
        for step in range(1, steps + 1):
            self.step()
            if step % audit_every == 0:
                self.audit()
        for token in self.tokens:
            self.check_not_stuck(token)
        started = Contest.objects.filter(kind="match", started_at__isnull=False)
        assert set(started) == set(Contest.objects.filter(kind="match").with_result())
        self.check_challenges()
        assert list(audit.faults()) == []
        played_out = Table.objects.filter(bankrolls__sittings__ending=Sitting.Ending.FINISHED)
        return self.counts + Counter(
            rounds=Round.objects.count(),
            side_bets_won=sum(
                side.net > 0
                for row in Round.objects.all()
                for seat in row.replayed().seats
                for side in seat.side_bets
            ),
            played_out=played_out.filter(format="match").distinct().count(),
            entries_played_out=played_out.filter(format="challenge").count(),
        )

    def step(self):
        self.closed += [token for token in self.tokens if snapshot(token).public.closed]
        self.tokens = [token for token in self.tokens if token not in self.closed]
        entries = sum(bool(snapshot(token).public.elsewhere) for token in self.tokens)
        if len(self.tokens) - entries < 2:
            self.open_table()
        if self.challenge_chance and not entries and self.random.random() < self.challenge_chance:
            self.open_table(CHALLENGE)
        self.step_at_a_table()

    def step_at_a_table(self):
        token = self.random.choice(self.tokens)
        before, (name, call) = snapshot(token), self.choose(token)
        if (error := self.attempt(name, call)) and name not in SEVERAL_CHANGES:
            assert contents(snapshot(token)) == contents(before)
            if isinstance(error, Injected):
                self.check(token)
        if self.random.random() < 0.1:
            self.check(token)

    def attempt(self, name, call):
        """Gives what stopped it, if anything did."""
        self.history = [*self.history[-20:], (name, call)]
        try:
            with self.maybe_failing():
                call()
        except (Refusal, Injected) as error:
            self.counts[type(error).__name__ if isinstance(error, Injected) else "refused"] += 1
            return error
        self.counts[name] += 1
        return None

    def new_host(self):
        host = self.people[self.random.randrange(9)] = Person(f"Host{len(self.people)}")
        return host

    def open_table(self, setup=None):
        self.time.shift(60)
        host = self.new_host()
        setup = setup or self.random.choice(self.setups)
        dailys_turn = setup.format == "challenge" and challenges().count() % 3 == 2
        if dailys_turn and not daily.todays().is_closed:
            game = daily.todays()
        else:
            game = next_game.first_game(host=host.player, name="Host", setup=setup)
        self.follow(game, host.player)

    def follow(self, game, player):
        """Play on at this table, or at the player's own in this challenge."""
        if isinstance(game, Contest):
            game = entering.enter(game.token, player=player, name=self.random.choice("ABC"))
        if game and game.token not in self.tokens:
            self.tokens.append(game.token)

    @contextmanager
    def maybe_failing(self):
        writes_left = self.random.randrange(12) if self.random.random() < 0.15 else -1

        def fail(execute, sql, *args):
            nonlocal writes_left
            if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
                writes_left -= 1
                if writes_left == -1:
                    raise Injected
            return execute(sql, *args)

        with connection.execute_wrapper(fail):
            yield

    def choose(self, token):
        rng, table = self.random, snapshot(token).public
        by_id = self.everyone
        by_id.update((person.player.pk, person.player) for person in self.people)
        anyone, other = rng.choice(self.people).player, rng.choice(self.people).player
        seat = rng.choice([s for s in table.seats if s.awaited or s.broke] or table.seats or [None])
        if rng.random() < 0.15 and table.seats:
            seat = rng.choice(table.seats)
        owner = by_id.get(seat and seat.player_id, anyone)
        host = by_id.get(table.host_id, anyone)
        decision, seat_id = (seat.decision, str(seat.id)) if seat else ("", "")
        yes, held = rng.random() < 0.3, len(table.seats_of(anyone.pk))

        def at(service, **options):
            return service.__name__, lambda: service(token, **options)

        def deciding(service, **options):
            return at(service, player=owner, decision=decision, **options)

        if table.score and not table.score.started:
            gathered = len(table.seats) > rng.randint(1, 3)
            joining = at(seating.sit, player=anyone, name=rng.choice("ABC"), holding=held)
            natural = at(matches.start, player=host) if gathered else joining
        elif seat and seat.view.out:
            natural = at(matches.play_on, player=owner)
        elif seat and seat.moves:
            natural = deciding(playing.move, move=rng.choice([*seat.moves, *seat.moves[2:]]))
        elif seat and seat.broke:
            natural = deciding(playing.new_game if seat.game_over else playing.rebuy)
        elif table.score:
            natural = deciding(
                playing.place_bet, amount=rng.choice([10, 100, table.limits.max_bet])
            )
        else:
            sides = {key: self.aside.choice(SIDE_STAKES) for key, pays in table.rules.side_bets}
            amount = rng.choice([5, 5, 7, 15, 25, 501])
            natural = deciding(playing.place_bet, amount=amount, side_bets=sides)
        limits = {"min_bet": rng.choice([1, 5, 10]), "max_bet": 20, "seat_count": rng.randint(2, 7)}
        bankroll = rng.choice(table.leaders).id
        weighted = [
            (500, natural),
            (100, ("time", lambda: self.pass_time(rng.choice([1, 2, 2, 2, 31])))),
            (3, ("time", lambda: self.pass_time(rng.choice([70, 400, 2000])))),
            (50, ("again", rng.choice([call for _, call in self.history] or [sweep]))),
            (20, deciding(playing.move, move=rng.choice(list(Move)))),
            (15, deciding(playing.take_back)),
            (30, deciding(playing.plan, move=rng.choice(["", *Move][:5]))),
            (8, at(watching.watch, player=anyone, name=rng.choice("ABC"), queued=yes)),
            (2, at(hosting.add_seat, player=host, seats_wanted=table.limits.seat_count + 1)),
            (1, at(hosting.lift_removal, player=host, player_id=other.pk)),
            (3, ("rematch", lambda: self.rematch(rng.choice(self.closed or [token]), anyone))),
            (50, at(seating.sit, player=anyone, name=rng.choice("ABC"), holding=held * yes)),
            (10, at(seating.leave, player=owner, seat_id=seat_id * yes)),
            (25, at(seating.sit_out, player=owner, seat_id=seat_id, out=yes)),
            (3, at(seating.rename, player=owner, seat_id=seat_id, name=rng.choice("ABC"))),
            (3, at(chat.say, player=owner, text="hello")),
            (8, at(hosting.deal_now, player=host)),
            (8, at(hosting.stand_for, player=host, decision=decision)),
            (1, at(hosting.remove, player=host, seat_id=seat_id)),
            (2, at(hosting.lock, player=host, locked=yes)),
            (1, at(hosting.mute, player=host, seat_id=seat_id, muted=yes)),
            (3, at(bots.fill_seats, player=host)),
            (1, at(hosting.close, player=host)),
            (1, ("bring_everyone", lambda: self.bring_everyone(token, host))),
            (
                4,
                at(
                    operator.adjust,
                    bankroll_id=bankroll,
                    amount=rng.randint(-3000, 3000),
                    reason="x",
                ),
            ),
            (3, at(operator.change_limits, **limits)),
            (1, at(operator.close_table)),
            (1, ("ban", lambda: operator.ban(player=anyone, banned=True))),
            (1, ("merge", lambda: self.replace(anyone, lambda: self.merge(anyone, other)))),
            (1, ("delete", lambda: self.replace(anyone, lambda: players.delete(player=anyone)))),
            (2, at(clock.tick, up_since=timezone.now())),
            (5, ("grade", grading.grade_some)),
            (1, ("time", cleanup.clean_up)),
        ]
        if table.elsewhere:
            weighted += self.in_a_challenge(Contest.objects.get(tables=table.id), anyone)
        weights, actions = zip(*weighted, strict=True)
        return rng.choices(actions, weights)[0]

    def in_a_challenge(self, challenge, anyone):
        rng, yes = self.random, self.random.random() < 0.5
        entrant = rng.choice(challenge.tables.order_by("pk"))
        entry, rival = entrant.bankrolls.get().pk, entrant.host

        def run(service, **options):
            return "run_challenge", lambda: service(
                challenge.token, player=challenge.host, **options
            )

        return [
            (70, ("enter", lambda: self.follow(challenge, anyone))),
            (10, ("enter", lambda: self.follow(challenge, rival))),
            (30, run(services.lock, locked=yes, racing=rng.random() < 0.3)),
            (20, run(services.drop, bankroll_id=entry)),
            (12, run(services.close)),
            *(
                (60, run(entering.answer, member_id=asker.pk, let_in=yes))
                for asker in asking(challenge).order_by("pk")[:1]
            ),
            (15, ("merge", lambda: self.replace(anyone, lambda: self.merge(anyone, rival)))),
        ]

    def pass_time(self, seconds):
        self.time.shift(seconds)
        sweep()

    def bring_everyone(self, token, host):
        setup = self.random.choice(self.setups + [CHALLENGE] * bool(self.challenge_chance))
        self.follow(next_game.bring_everyone(token, player=host, setup=setup), host)

    def rematch(self, token, player):
        table = Table.objects.get(token=token)
        link = table if table.club else table.contest  # an entrant's table has no club
        if link.club:
            self.follow(next_game.play_next(link.token, player=player), player)

    def merge(self, guest, player):
        players.finish_handover(key=players.start_handover(player=player), visitor=guest)

    def replace(self, player, ending):
        if any(person.player == player for person in self.people):
            self.people = [Person(p.name) if p.player == player else p for p in self.people]
            ending()

    def check(self, token):
        table, game = snapshot(token).public, load(token)
        assert contents(snapshot(token)) == contents(snapshot_of(game))
        page = "".join(part.html for part in regions(scene(token), Viewer(table.host_id)))
        assert all(
            f'aria-label="{seat.view.name}"' in page
            for seat in table.seats
            if seat.view.position <= 7
        )
        row, devices = game.table, len({seat.player_id for seat in game.people})
        if game.in_play or game.wants_a_round:
            waits = Act.HAVE_COMPANY in game.format.rules_out  # for a lone entrant, until the end
            person_to_act = any(
                not (seat.is_bot or seat.leaving or (seat.absent and not waits))
                for seat in game.awaited
            )
            soon = row.due_at and row.due_at != game.format.expires_at(game)
            assert soon or person_to_act, "no one and nothing will move this table"
            assert soon or not row.clock_seconds or devices < 2, "its clock is not running"
        elif not game.seats:
            assert not row.due_at or row.queued

    def audit(self):
        assert list(audit.faults(after_round=self.audited)) == []
        oldest = Round.objects.filter(settled_at=None).order_by("pk").first()
        self.audited = (oldest or Round.objects.order_by("pk").last() or Round(pk=1)).pk - 1

    def check_challenges(self):
        """Left alone, each has ended once, with one entry for each player."""
        assert not challenges().filter(ended_at=None).exists()
        hosted = challenges().filter(day=None)
        assert set(hosted) == set(challenges().with_result())
        counted = Entrant.objects.filter(contest__kind="challenge", counted=True).order_by()
        entries = counted.values("contest", "bankroll__player").annotate(n=Count("pk"))
        assert not entries.filter(n__gt=1)
        for challenge in hosted:
            placed = list(challenge.entrants.values_list("bankroll__player", "chips"))
            lines = board(challenge, None, challenge.length).lines
            assert {(line.player_id, line.chips) for line in lines} <= set(placed)

    def check_not_stuck(self, token):
        """Left alone, any table settles its round, frees its seats and goes quiet."""
        for _ in range(5):
            self.pass_time(12 * 3600)
        table = Table.objects.get(token=token)
        assert not table.seats.exists()
        assert not table.rounds.filter(settled_at=None).exists()
        assert clock.due_tables() == []


class VariantSimulation(Simulation):
    setups = VARIANT_SETUPS

    def open_table(self, setup=None):
        """Each in turn, so that both variants are always in play."""
        super().open_table(self.setups[len(self.tokens + self.closed) % len(self.setups)])

    def choose(self, token):
        """Mostly, play on and raise the stakes, so that the variants' own moves come often."""
        awaited = [s for s in snapshot(token).public.seats if s.awaited and not s.view.bot]
        if self.random.random() < 0.2:
            return super().choose(token)
        if not awaited:
            return "time", lambda: self.pass_time(5)
        seat = awaited[0]
        asked = {"player": Player.objects.get(pk=seat.player_id), "decision": seat.decision}
        if not seat.moves:
            offered = dict(snapshot(token).public.rules.side_bets)
            bet = {"amount": 10, "side_bets": dict.fromkeys(offered, 1)}
            return "place_bet", lambda: playing.place_bet(token, **asked, **bet)
        move = self.random.choice(seat.free or seat.moves[-3:])
        return "move", lambda: playing.move(token, **asked, move=move)
