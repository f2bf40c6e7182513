import json
import shlex
import sys

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from tables.chances.arena import interval, play_match
from tables.chances.bots import BOTS, Master, Regular, Rookie
from tables.chances.match import Entrant, Match, Standing
from tables.engine.money import CHIP, chips
from tables.engine.state import Move
from tables.management import programs
from tables.management.commands import arena

from ..servers import ROOT
from .conftest import game_of
from .test_win_chance import position


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(arena, "solve", lambda rules: rules)
    monkeypatch.setattr(arena, "Game", game_of)  # solved once for all the tests
    monkeypatch.setattr(programs, "SECONDS_TO_END", 0.1)

    def run(*players, flags="--matches 3 --rounds 3 --seed 1 --json"):
        call_command("arena", *players, *flags.split())
        return capsys.readouterr().out

    return run


def program(code):
    return shlex.join([sys.executable, "-S", "-u", "-c", code])


def answering(bet, move="q['chart']"):
    return program(
        "import json, sys\nfor q in map(json.loads, sys.stdin):\n"
        f"    print({bet} if q['ask'] == 'bet' else {move})"
    )


def test_a_seed_repeats_a_run_and_the_wins_add_up(run):
    players = [
        "master",
        "regular",
        "rookie",
        shlex.join([sys.executable, f"{ROOT}/examples/bot.py"]),
    ]
    wins = json.loads(printed := run(*players))["wins"]
    assert (len(wins), sum(wins), run(*players)) == (4, pytest.approx(1), printed)


def test_each_share_is_printed_with_its_interval(run):
    assert (
        run("rookie", "rookie", flags="--matches 1 --seed 1").count("100.0%   20.7% to 100.0%") == 1
    )
    assert interval(0.2, 4000) == pytest.approx((0.188, 0.213), abs=0.001)


def test_a_program_is_told_what_is_in_view_and_no_more(run, tmp_path):
    log = tmp_path / "questions"
    noted = f"print(json.dumps(q), file=open({str(log)!r}, 'a')) or "
    run(answering(f"{noted}q['highest']", f"{noted}q['chart']"), "regular")
    first, *later = map(json.loads, log.read_text().splitlines())
    match = {"round": 1, "rounds": 3, "lowest": 10, "highest": 100, "chips": [1000, 1000]}
    assert first == {"ask": "bet", "seat": first["seat"], **match}
    move = next(question for question in later if question["ask"] == "move")
    assert set(move) - set(first) == {"legal", "chart", "hand", "dealer", "bets", "seats"}
    assert len(move["dealer"]) == 1
    assert move["bets"][move["seat"]] == move["highest"]


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (answering("101"), "answered '101', which is not a whole number from 10 to 100"),
        (answering("10.5"), "not a whole number"),
        (answering("10", "'fold'"), "answered 'fold', which is not one of"),
        (answering("'9' * 999"), "over 200 bytes"),
        (program("pass"), "ended without answering"),
    ],
    ids=["high", "part", "move", "long", "ended"],
)
def test_a_bad_answer_names_the_player_and_the_question(run, player, message):
    with pytest.raises(CommandError, match=f'(?s)Player 2 .*{message}.*question was: {{"ask"'):
        run("regular", player)


def test_a_slow_program_stops_the_run(run, monkeypatch):
    monkeypatch.setattr(programs, "SECONDS_TO_ANSWER", 0.05)
    with pytest.raises(CommandError, match=r"took over 0\.05 seconds"):
        run("regular", program("import time; time.sleep(60)"))


@pytest.mark.parametrize(
    ("players", "flags", "message"),
    [
        (["rookie"], "", "2 to 7 players"),
        (["rookie", "mastre"], "", r"Player 2 \(mastre\) cannot be started"),
        (["rookie", " "], "", "the command is empty"),
        (["rookie", "a 'b"], "", "No closing quotation"),
        (["rookie"] * 2, "--matches 0", "--matches takes"),
        (["rookie"] * 2, "--rounds 51", "--rounds takes"),
    ],
)
def test_bad_arguments_are_refused(run, players, flags, message):
    with pytest.raises(CommandError, match=message):
        run(*players, flags=flags)


def test_the_first_seat_moves_on_and_a_tie_is_played_off_three_times(game):
    class Surrenders(Regular):
        def bet(self, standing, seat):
            return standing.match.lowest

        def move(self, standing, round_, seat):
            assert (round_.hole, round_.cards) == (None, ())
            return Move.SURRENDER if round_.turn else Move.DECLINE

    random, orders = np.random.default_rng(2), []
    players = [Surrenders(game, random)] * 3
    shares = play_match(
        game.rules, Match(1), players, random, lambda _, order: orders.append(order)
    )
    a, b, c = orders[0]
    assert (orders, shares) == ([[a, b, c], [b, c, a], [c, a, b], [a, b, c]], [1 / 3] * 3)


def test_only_those_level_in_the_lead_play_off():
    entrants = [
        Entrant(1, 90_000, 3),
        Entrant(2, 95_000, 3),
        Entrant(3, 95_000, 3),
        Entrant(4, 900),
    ]
    assert Match(3).contenders(entrants, 2) == entrants[:3]
    assert Match(3).contenders(entrants, 3) == entrants[1:3]


@pytest.mark.parametrize("bot", BOTS.values())
def test_a_bot_bets_whole_chips_within_the_limits_and_its_means(game, bot):
    player = bot(game, np.random.default_rng(1))
    for match in (Match(10), Match(10, 120, 300)):
        for number in (1, 5, 9, 10):
            standing = Standing(match, number, (12_050, 100_000, 230_010))
            for seat in range(3):
                bet = player.bet(standing, seat)
                assert bet in range(match.lowest, standing.highest(seat) + 1, CHIP)


def test_the_three_bots_play_one_hand_in_three_ways(game):
    asked = position([(1500, 100), (850, 425)], "9 K T 8 6 9", [[1, "stand"]])
    moves = [
        bot(game, np.random.default_rng(1)).move(asked.standing, asked.round, 1)
        for bot in (Rookie, Regular, Master)
    ]
    assert moves == [Move.STAND, Move.SURRENDER, Move.DOUBLE]


def test_the_master_bets_enough_to_win_and_not_always_the_same(game):
    master = Master(game, np.random.default_rng(1))
    assert master.bet(Standing(Match(10), 10, (chips(1000), chips(1300))), 0) > chips(300)
    level = Standing(Match(10), 8, (chips(1000), chips(1020), chips(980)))
    assert len({master.bet(level, 0) for _ in range(8)}) > 1
