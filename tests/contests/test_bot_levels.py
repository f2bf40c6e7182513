import pytest

from tables.chances.bots import best_move
from tables.chances.outlook import Game
from tables.clubs import next_game
from tables.coach.chance_jobs import Jobs, Urgency
from tables.coach.solutions import solution, solver, work_out
from tables.contests.matches import services
from tables.engine.rules import Rules
from tables.models import Table
from tables.play.game import load
from tables.play.match_position import match_position
from tables.play.services import bots, hosting, playing
from tables.play.steps import bots as bot_steps

from ..cast import gather, sweep

pytestmark = pytest.mark.usefixtures("committed", "clock", "solved")


class Searches(list):
    """Stands in for the solver's queue. Like it, it has no answer when it is first asked."""

    def __init__(self, game):
        self.game = game

    def __call__(self, urgency, work, rules, *args, topic):
        ready = (work, args) in self
        self.append((work, args))
        return work(self.game, *args) if ready else None


@pytest.fixture(scope="module")
def solved_game():
    return Game(solution(Rules(), for_play=True, wait=120))


@pytest.fixture
def searches(monkeypatch, solved_game):
    monkeypatch.setattr(bot_steps, "work_out", queue := Searches(solved_game))
    return queue


def levels(person):
    return [seat.view.bot.level for seat in person.table.seats if seat.view.bot]


def match_with(level, names="Ann", rounds=1, first_seat=1):
    people = gather(names, format="match", rounds=rounds, seats=len(names.split()) + 1)
    people[0].call(bots.fill_seats, level=level)
    people[0].call(services.start)
    Table.objects.filter(token=people[0].token).update(first_seat=first_seat)
    return people


def test_each_bot_has_the_level_that_its_host_chose_and_keeps_it_for_the_next_game():
    (ann,) = gather("Ann", format="match", seats=4)
    for position, level in enumerate(["rookie", "", " Master"], 2):
        ann.call(bots.fill_seats, position=position, level=level)
    assert levels(ann) == ["rookie", "regular", "master"]
    ann.call(hosting.remove, seat_id=str(ann.table.seats[1].id))
    ann.call(bots.fill_seats, level="master")  # the same name and chips, at another level
    ann.call(hosting.close)
    ann.token = ann.call(next_game.play_next).token
    assert levels(ann) == ["master", "regular", "master"]


@pytest.mark.parametrize("busy", [False, True])
def test_a_master_plays_for_the_win_unless_the_solver_is_busy(deck, clock, monkeypatch, busy):
    if busy:
        monkeypatch.setattr(Jobs, "add", lambda *args: None)
        monkeypatch.setattr(solver.jobs, "answers", {})
    (ann,) = match_with("master")
    Table.objects.update(max_bet=10)
    deck("A T 6 K 9 T 2 2")  # with equal bets, only a double on 19 can pass Ann's blackjack
    ann.bet(10)
    seen = match_position(ann.table)
    work_out(Urgency.STORED, best_move, ann.table.rules, seen.standing, seen.round, 1, wait=120)
    clock.shift(3)
    sweep()
    assert ann.row.round.record["moves"] == [[2, "stand" if busy else "double"]]


def test_a_masters_bet_is_asked_for_before_anyone_bets_and_is_one_of_the_best(deck, searches):
    (ann,) = match_with("master", rounds=2, first_seat=2)
    ann.call(hosting.lock, locked=True)  # any change, now that the first seat is known
    work, args = searches[-1]
    assert args == (match_position(ann.table).standing, 0)
    deck("T T 9 9 9 9")
    ann.bet(10)
    assert ann.table.seats[1].view.bet in work(searches.game, *args)


def test_a_bot_searches_exactly_what_a_watcher_sees(deck, searches):
    (ann,) = match_with("master")
    deck("T T 6 T 9 T")
    ann.bet(10)
    ann.move("stand")
    seen = match_position(ann.table)
    assert searches[-1][1] == (seen.standing, seen.round, 1)


@pytest.mark.parametrize("level", ["rookie", "regular", "master"])
def test_no_sealed_bet_plan_or_hole_card_changes_what_a_bot_does(deck, clock, searches, level):
    def play(first_bet, plan, hole):
        ann, bob = match_with(level, "Ann Bob", first_seat=3)
        Table.objects.filter(token=ann.token).update(public_id="the same dice")
        searches.clear()
        ann.bet(first_bet)
        game = load(ann.token)
        intended = bot_steps.bet(game, game.seats[2])
        ann.decide(playing.take_back)
        ann.bet(100)
        deck(f"T T T 9 6 9 8 {hole} 2 2 2")
        bob.bet(100)
        ann.decide(playing.plan, move=plan)
        clock.shift(3)
        sweep()
        did = intended, ann.table.seats[2].view.bet, ann.row.round.record["moves"][0]
        Table.objects.filter(token=ann.token).update(public_id=ann.token, due_at=None)
        return did, set(searches)

    assert play(10, "stand", "T") == play(90, "hit", "5")


def test_the_same_standings_do_not_give_away_a_bots_bet():
    (ann,) = match_with("rookie")
    game, bets = load(ann.token), set()
    for table in range(20):
        game.table.public_id = str(table)
        bets.add(bot_steps.bet(game, game.seats[1]))
    assert len(bets) > 2
