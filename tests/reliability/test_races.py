"""Requests that arrive together: from threads here, and through two server processes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from tables.accounts import services as players
from tables.accounts.selectors import COOKIE, player_with
from tables.clubs import next_game
from tables.common.refusals import Refusal
from tables.contests import results
from tables.contests.challenges import entering, services
from tables.contests.daily import services as daily
from tables.contests.matches import services as matches
from tables.models import Contest, Round, Seat, Setup, Table
from tables.play.services import changes, clock, hosting, operator, playing, seating
from tables.upkeep import audit

from ..cast import Person, all_bet, gather, play_out, play_round, start_challenge, start_match
from ..remote import Remote, key_in
from ..servers import ProcessServer, on_the_test_database

ROUNDS = 6


def together(*calls):
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        try:
            return call()
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


SERVICES = {
    "sit": seating.sit,
    "move": playing.move,
    "bet": playing.place_bet,
    "deal": hosting.deal_now,
}


def in_this_process(person, action, **data):
    if "bet" in data:
        data["amount"] = data.pop("bet")
    return lambda: bool(person.call(SERVICES[action], **data))


def through(server):
    def prepare(person, action, **data):
        remote = Remote(server.url)
        remote.http.cookies[COOKIE] = person.key
        path = f"/t/{person.token}/{action}/"
        return lambda: "x-refusal" not in remote.post(path, **data).raise_for_status().headers

    return prepare


def awaiting_a_move(**setup):
    while True:
        people = gather(rules={"insurance": False}, **setup)
        all_bet(*people)
        if people[0].seat.moves:
            return people


def the_last_seat_goes_to_one_person(ways):
    (ann,) = gather("Ann", seats=2)
    calls = [way(Person("Bob", ann.token), "sit", name="Bob") for way in ways * 2]
    assert sum(together(*calls)) == 1
    assert Seat.objects.filter(table__token=ann.token).count() == 2


def the_same_move_twice_acts_once(ways):
    ann, _ = awaiting_a_move()
    calls = [way(ann, "move", move="hit", decision=ann.seat.decision) for way in ways * 2]
    assert sum(together(*calls)) == 1
    assert ann.row.round.record["moves"] == [[1, "hit"]]


def a_bet_against_the_deal_is_dealt_or_not_charged(ways):
    ann, bob = gather()
    ann.bet()
    bet = ways[0](bob, "bet", bet=10, decision=bob.seat.decision)
    accepted, _ = together(bet, ways[1](ann, "deal"))
    dealt_in = len(ann.row.round.record["seats"]) == 2
    # If the round ended at its deal, a late bet is simply down for the next one.
    assert accepted == (dealt_in or bool(bob.seat.placed))
    assert accepted or bob.chips == 1000


def a_move_against_its_timeout_is_made_once(ways):
    ann, _ = awaiting_a_move()
    move = ways[0](ann, "move", move="stand", decision=ann.seat.decision)
    run_out_the_clock(ann.token)
    moved, _ = together(move, lambda: clock.tick(ann.token))
    row = Round.objects.get(table__token=ann.token)
    assert (row.record["moves"], row.movers) == (
        [[1, "stand"]],
        ["player" if moved else "clock"],
    )


@changes.table_service
def run_out_the_clock(game):
    game.table.deadline = timezone.now() - timedelta(seconds=1)


# A race takes two ways to prepare a request. Calling what they return says if it was accepted.
RACES = [
    the_last_seat_goes_to_one_person,
    the_same_move_twice_acts_once,
    a_bet_against_the_deal_is_dealt_or_not_charged,
    a_move_against_its_timeout_is_made_once,
]


@pytest.mark.parametrize("race", RACES)
def test_a_race_between_threads(race, transactional_db):
    for _ in range(ROUNDS):
        race([in_this_process] * 2)
    assert list(audit.faults()) == []


def one_days_challenge_is_made_and_entered_once(servers):
    ann, remotes = Person("Ann"), [Remote(server.url) for server in servers * 2]
    for remote in remotes:
        remote.http.cookies[COOKIE] = ann.key
    pages = together(*(partial(remote.http.get, "/daily/") for remote in remotes))
    today = Contest.objects.filter(day__isnull=False).latest("day")
    path = f"{today.get_absolute_url()}enter/"
    assert all(path in page.text for page in pages)
    replies = together(*(partial(remote.post, path, name="Ann") for remote in remotes))
    assert {r.headers["location"] for r in replies} == {today.tables.get().get_absolute_url()}
    Contest.objects.filter(pk=today.pk).update(day=None)  # so that the next try makes it again


def test_every_race_between_two_processes(transactional_db, tmp_path):
    env = on_the_test_database(tmp_path / "data")
    with (
        ProcessServer(tmp_path / "data", **env) as one,
        ProcessServer(tmp_path / "data", **env) as two,
    ):
        for race in RACES * ROUNDS:
            race([through(one), through(two)])
        for _ in range(3):
            one_days_challenge_is_made_and_entered_once([one, two])
    assert list(audit.faults()) == []


def test_one_player_settling_at_two_tables_at_once_keeps_their_totals(transactional_db):
    ann, bob = gather()
    other = Table.objects.get(token=gather("Cy")[0].token)
    there = [Person("twin", other.token) for _ in range(2)]
    for twin, person in zip(there, (bob, ann), strict=True):
        twin.player = person.player
        twin.sit()
    seating.leave(other.token, player=other.host)
    together(
        *(lambda pair=pair: [play_round(*pair) for _ in range(15)] for pair in [(ann, bob), there])
    )
    numbers = ann.player.plays.order_by("player_number").values_list("player_number", flat=True)
    assert (list(numbers), list(audit.faults())) == (list(range(1, 31)), [])


@pytest.mark.parametrize("ending", [partial(operator.ban, banned=True), players.delete])
def test_a_ban_or_deletion_against_taking_a_seat_leaves_no_one_seated(transactional_db, ending):
    for _ in range(ROUNDS):
        bob = Person("Bob", gather("Ann")[0].token)
        create = partial(next_game.first_game, host=bob.player, name="Bob", setup=Setup())
        together(create, bob.sit, partial(ending, player=bob.player))
        assert not Seat.objects.filter(bankroll__player=bob.player).exists()


def test_two_browsers_that_follow_each_others_links_become_one_player(transactional_db):
    for _ in range(ROUNDS):
        pair = gather("Ann")[0], gather("Bob")[0]
        links = [players.start_handover(player=person.player) for person in reversed(pair)]
        together(
            *(
                partial(players.finish_handover, key=link, visitor=person.player)
                for link, person in zip(links, pair, strict=True)
            )
        )
        (player,) = {player_with(person.key) for person in pair}
        assert (player.deleted, player.bankrolls.count()) == (False, 2)


def test_a_log_in_against_taking_a_seat_leaves_the_guest_nothing(transactional_db):
    for _ in range(ROUNDS):
        ann, guest = gather("Ann")[0], Person("Guest", gather("Cy")[0].token)
        link = players.start_handover(player=ann.player)
        together(guest.sit, partial(players.finish_handover, key=link, visitor=guest.player))
        assert not guest.player.bankrolls.exists()


def test_one_form_posted_three_times_at_once_acts_once(server):
    for made in range(1, ROUNDS):
        remote = Remote(server.url)
        replies = together(*[partial(remote.post, "/", name="Ann", once="1")] * 3)
        answers = {(reply.headers["location"], key_in(reply.cookies)) for reply in replies}
        assert (len(answers), Table.objects.count()) == (1, made)


def test_everyone_pressing_rematch_at_once_opens_one_table(transactional_db):
    for _ in range(ROUNDS):
        people = start_match("Ann Bob Cy")
        people[0].call(hosting.close)
        (table,) = set(together(*(partial(person.call, next_game.play_next) for person in people)))
        assert (table.seats.count(), table.club.tables.count()) == (3, 2)


def test_threads_that_ask_for_the_days_challenge_at_once_make_one(transactional_db):
    for _ in range(ROUNDS):
        assert set(together(*[daily.todays] * 4)) == {Contest.objects.get()}
        Contest.objects.all().delete()


def test_entering_from_several_tabs_at_once_gives_one_entry(transactional_db):
    for _ in range(ROUNDS):
        challenge, bob = start_challenge("Ann")[0], Person("Bob")
        enter = partial(entering.enter, challenge.token, player=bob.player, name="Bob")
        assert set(together(*[enter] * 4)) == {challenge.tables.get(host=bob.player)}


def test_the_last_place_in_a_challenge_goes_to_one_person(transactional_db, monkeypatch):
    monkeypatch.setattr(entering, "MOST_ENTRANTS", 2)
    for _ in range(ROUNDS):
        challenge, _ = start_challenge("Ann")
        together(*(partial(Person(name).enter, challenge) for name in "BCD"))
        assert challenge.tables.count() == 2


def test_a_log_in_against_entering_leaves_one_entry(transactional_db):
    for _ in range(ROUNDS):
        challenge, guest = start_challenge("Guest")
        ann = Person("Ann")
        link = players.start_handover(player=ann.player)
        log_in = partial(players.finish_handover, key=link, visitor=guest.player)
        together(log_in, *(partial(person.enter, challenge) for person in (ann, guest)))
        assert challenge.entrants.get(counted=True).bankroll.player == ann.player


def test_the_last_entrants_finishing_at_once_give_one_result(transactional_db):
    for ended in range(1, ROUNDS):
        challenge, *people = start_challenge("Ann Bob Cy")
        services.lock(challenge.token, player=people[0].player, locked=True)
        together(*(partial(play_out, person) for person in people))
        assert Contest.objects.with_result().count() == ended
    assert list(audit.faults()) == []


def logging_in(guest, person):
    link = players.start_handover(player=person.player)
    return partial(players.finish_handover, key=link, visitor=guest.player)


def test_a_log_in_against_the_next_game_opens_it_for_one_player(transactional_db):
    for _ in range(ROUNDS):
        (friendly, host), ann = start_challenge("Host"), Person("Ann")
        services.end_at_once(friendly)
        again = partial(next_game.play_next, friendly.token, player=host.player, with_entrants=True)
        together(logging_in(host, ann), again)
        assert friendly.club.memberships.get().player == ann.player


def a_clubs_challenge():
    ann, bob = gather()
    setup = Setup(format="challenge", rounds=3)
    return ann.call(next_game.bring_everyone, setup=setup), ann, bob


def test_a_log_in_against_the_result_leaves_one_entry(transactional_db):
    for _ in range(ROUNDS):
        challenge, *people = a_clubs_challenge()
        for person in people:
            operator.close_table(person.enter(challenge).token)
        Contest.objects.filter(pk=challenge.pk).update(locked=True)
        together(logging_in(people[1], people[0]), partial(results.end_if_over, challenge.pk))
        assert challenge.entrants.filter(counted=True).count() == 1
    assert (Contest.objects.with_result().count(), list(audit.faults())) == (ROUNDS, [])


def test_a_log_in_against_being_let_in_leaves_the_guest_nothing(transactional_db):
    for _ in range(ROUNDS):
        (challenge, ann, bob), guest = a_clubs_challenge(), Person("Guest")
        assert not entering.enter(challenge.token, player=guest.player, name="Guest")
        asker = {"member_id": guest.player.memberships.get().pk, "let_in": True}
        let_in = partial(entering.answer, challenge.token, player=ann.player, **asker)
        together(let_in, logging_in(guest, bob), partial(bob.enter, challenge))
        assert not guest.player.bankrolls.exists()
        assert challenge.entrants.get(counted=True).bankroll.player == bob.player


def test_a_log_in_against_the_start_enters_both_seats(transactional_db):
    for _ in range(ROUNDS):
        (ann, guest), bob = gather(format="match"), Person("Bob")
        together(logging_in(guest, bob), partial(ann.call, matches.start))
        entered = ann.row.contest.entrants.values_list("bankroll__player", flat=True)
        assert set(entered) == {ann.player.pk, bob.player.pk}
