"""A shoe that was there before a restart may be a backup's, so it deals no new round."""

import pytest
from django.db import OperationalError, connection

from tables.engine import proof
from tables.history.shoes import proof_of
from tables.live.hub import Hub
from tables.live.sweeper import Sweeper
from tables.models import Round, Shoe, Table
from tables.play.services import changes
from tables.play.steps import suspect_shoes
from tables.upkeep import audit

from ..cast import (
    Person,
    all_bet,
    gather,
    play_out,
    play_round,
    start_challenge,
    start_match,
    sweep,
)

pytestmark = pytest.mark.usefixtures("committed", "seeded_shoes")


def restart():
    suspect_shoes.doubt_all()


def shoes_dealt_from():
    return list(Round.objects.order_by("number").values_list("shoe__number", flat=True))


@pytest.mark.parametrize("begin", [gather, start_match])
def test_a_round_in_play_ends_on_its_shoe_whose_proof_holds_and_the_next_has_another(begin):
    people = begin()
    all_bet(*people)
    restart()
    changes.refresh(people[0].token)
    assert people[0].table.in_play
    assert proof_of(people[0].row, 1) is None
    while mover := next((person for person in people if person.seat.moves), None):
        mover.move("decline" if "decline" in mover.seat.moves else "stand")
    play_round(*people)
    play_round(*people)
    assert shoes_dealt_from() == [1, 2, 2]
    assert proof.check(proof_of(people[0].row, 1))[1] >= 6
    assert list(audit.faults()) == []


def test_the_clock_deals_the_bets_that_were_waiting_from_a_new_shoe(clock):
    ann, _ = gather()
    ann.bet()
    restart()
    clock.shift(31)
    sweep()
    assert shoes_dealt_from() == [2]


def test_starting_up_leaves_an_empty_table_alone_until_someone_sits():
    (ann,) = gather("Ann")
    ann.leave()
    version = ann.row.version
    Sweeper(Hub()).work()
    assert ann.row.version == version
    play_round(Person("Bob", ann.token).sit())
    assert shoes_dealt_from() == [2]
    assert proof.check(proof_of(ann.row, 1))[1] == 0


def test_a_restart_does_not_change_a_challenges_cards():
    _, ann, bob = start_challenge()
    play_out(ann)
    restart()
    play_out(bob)
    cards = [[row.record["cards"] for row in p.row.rounds.order_by("number")] for p in (ann, bob)]
    assert cards[0] == cards[1]
    assert len(cards[0]) == 3


def lose_the_database(sweeper, clock):
    def refuse(*args):
        raise OperationalError("the server closed the connection")

    with connection.execute_wrapper(refuse):
        sweeper.work()


def wake_from_a_snapshot(sweeper, clock):
    clock.shift(20)


def lose_a_later_shoe(sweeper, clock):
    later = Shoe.objects.create(table=Table.objects.get(), number=9, retired_at="2030-01-01T00:00Z")
    sweeper.work()
    later.delete()


@pytest.mark.parametrize("sign", [None, lose_the_database, wake_from_a_snapshot, lose_a_later_shoe])
def test_a_running_site_changes_its_shoes_at_a_sign_of_a_restore_and_not_otherwise(clock, sign):
    sweeper = Sweeper(Hub())
    sweeper.work()
    (ann,) = gather("Ann")
    play_round(ann)
    if sign:
        sign(sweeper, clock)
    for _ in range(2):
        sweeper.work()
        play_round(ann)
    assert shoes_dealt_from() == ([1, 2, 2] if sign else [1, 1, 1])
