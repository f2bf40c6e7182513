"""Coming late to a match, and coming back to one."""

import pytest

from tables.models import Bankroll

from ..cast import Person, settle, start_match
from ..visitors import press, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


def test_a_latecomer_is_told_the_fee_first_and_the_table_afterwards(deck):
    ann, bob = start_match(rounds=10)
    for _ in range(2):
        settle(deck, (ann, "win"), (bob, "lose"))
    cy = Person("Cy", ann.token)
    assert "Joining late costs 20 chips" in words(table_page(cy))
    press(cy, "Sit down")
    assert cy.chips == 980
    assert "Cy joined late, and paid 20 for the rounds missed" in words(table_page(bob))


@pytest.mark.parametrize("rounds_played", [1, 5])
def test_a_kept_seat_is_taken_again_under_any_name_and_at_no_fee(deck, rounds_played):
    ann, bob = start_match(rounds=10)
    for _ in range(rounds_played):
        settle(deck, (ann, "lose"), (bob, "win"))
    seat = bob.seat.id
    bob.leave()
    assert "Joining late" not in words(table_page(bob))
    assert "X-Refusal" not in press(bob, "Sit down", name="Robert")
    assert (bob.seat.id, bob.seat.view.name, Bankroll.objects.count()) == (seat, "Bob", 2)
    assert bob.seat.view.chips == 100_000 + 1000 * rounds_played
