"""Nothing gives a device fresh chips in a contest in which it has lost its place."""

import pytest

from tables.common.refusals import Refusal
from tables.play.services import operator, seating, watching

from ..cast import play_alone, settle, start_challenge, start_match, sweep

pytestmark = pytest.mark.usefixtures("committed", "audited")


def forfeit(person):
    for banned in (True, False):
        operator.ban(player=person.player, banned=banned)


def seated(person):
    return [str(seat.view.name) for seat in person.table.seats]


@pytest.mark.parametrize("name", ["Cy", "Cyril"])
def test_a_forfeited_player_cannot_sit_again_or_queue_for_a_seat(deck, name):
    ann, bob, cy = start_match("Ann Bob Cy", rounds=30)
    settle(deck, (ann, "push"), (bob, "push"), (cy, "lose", 100))
    forfeit(cy)
    with pytest.raises(Refusal, match="too late"):
        cy.sit(name)
    cy.call(watching.watch, name=name, queued=True)
    sweep()
    ann.bet()
    assert seated(ann) == ["Ann", "Bob"]


@pytest.mark.parametrize("name", ["Bob", "Robert"])
def test_someone_who_has_stepped_away_has_only_the_seat_that_is_kept(name):
    ann, bob = start_match(rounds=30)
    bob.leave()
    bob.call(watching.watch, name=name, queued=True)
    bob.call(seating.sit, name=name)
    assert (seated(ann), len(bob.seats)) == (["Ann", "Bob"], 1)


def test_a_device_whose_players_are_all_in_can_still_add_a_latecomer():
    ann, bob = start_match(rounds=30)
    bob.sit("Cy")
    assert seated(ann) == ["Ann", "Bob", "Cy"]


def test_a_forfeited_entry_stays_ended(deck):
    challenge, ann = start_challenge("Ann")
    play_alone(deck, ann, "lose")
    forfeit(ann)
    assert (ann.enter(challenge).table.closed, challenge.tables.count()) == (True, 1)
    assert ann.bankroll.entrant.fate == "forfeited"
