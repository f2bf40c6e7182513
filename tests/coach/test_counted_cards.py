"""Every card that is counted appears on the felt."""

import random
import re
from collections import Counter

import pytest

from tables.engine.cards import VALUES
from tables.models import Round, SiteLimits
from tables.play.services import bots, coaching
from tables.play.viewer import Viewer
from tables.room.regions import regions
from tables.room.scene import scene

from ..cast import Person, all_bet, gather, sweep
from ..visitors import press, table_page, text_of, words

pytestmark = pytest.mark.usefixtures("committed", "solved")


def on_the_felt(table):
    """Each face-up card that a watcher's page draws, by its id."""
    page = "".join(part.html for part in regions(scene(table.token), Viewer()))
    return dict(re.findall(r'id="(c\d+-\d+)"[^>]*data-face="(\w\w)"', page))


def assert_the_whole_round_shows(table):
    assert sorted(on_the_felt(table).values()) == sorted(Round.objects.get().record["cards"])
    assert table.seal.whole_round == 1


@pytest.mark.parametrize("seats", [2, 7])
def test_a_bots_last_card_shows_when_a_friend_takes_its_seat(deck, clock, seats):
    SiteLimits.objects.update(max_seats=7)
    people = gather(list("ABCDEF"[: seats - 1]), seats=seats)
    people[0].call(bots.fill_seats)
    tens = "T " * (seats - 1)
    deck(f"{tens} 6 9 {tens} 5 8 4")  # the bot doubles 11
    all_bet(*people)
    friend = Person("Zed", people[0].token).sit()
    for person in people:
        person.move("stand")
    assert_the_whole_round_shows(friend.table)
    seat = next(p.html for p in regions(scene(friend.token), Viewer()) if p.id == f"seat-{seats}")
    assert "15 Old cards Zed 1,000 chips" in text_of(seat)
    all_bet(*people, friend)
    assert "Old cards" not in words(table_page(friend))


def test_a_count_of_what_the_felt_showed_is_right(deck, clock):
    deck("T 6 9 T 5 8 4")
    (ann,) = gather("Ann", seats=2, rules={"penetration": 0.01})
    ann.call(bots.fill_seats)
    ann.call(coaching.ask_for_the_count, on=True)
    ann.bet()
    Person("Bob", ann.token).sit()
    ann.move("stand")
    ranks = [face[0] for face in on_the_felt(ann.table).values()]
    count = sum(rank in "23456" for rank in ranks) - sum(rank in "TJQKA" for rank in ranks)
    assert "Right, it was +1" in words(press(ann, "Check", count=count))


@pytest.mark.parametrize("replaced", [False, True])
def test_the_cards_of_someone_who_leaves_as_they_land_stay(deck, clock, settings, replaced):
    settings.PACE = 1
    deck("T T 9 T 6 8 T")
    ann, bob = gather(seats=2)
    all_bet(ann, bob)
    ann.move("stand")
    bob.move("hit")
    bob.leave()
    if replaced:
        Person("Cy", ann.token).sit()
    assert_the_whole_round_shows(ann.table)


def test_a_newcomer_gets_a_seat_with_no_cards_at_it_if_there_is_one(deck):
    deck("T T 9 T 6 8")
    ann, bob = gather(seats=3)
    all_bet(ann, bob)
    bob.leave()
    ann.move("stand")
    assert Person("Cy", ann.token).sit().seat.view.position == 3


@pytest.mark.parametrize("hole_card", [True, False])
def test_the_count_is_of_the_cards_shown_whoever_comes_and_goes(
    seeded_shoes, clock, settings, hole_card
):
    settings.PACE, dice, shown = 1, random.Random(2), {}
    rules = {"decks": 8, "hole_card": hole_card, "surrender": hole_card}
    people = gather("Ann Bob Cy", seats=3, rules=rules, clock_seconds=None)
    ann = people[0]
    while (table := ann.table).round_number < 5:
        shown |= on_the_felt(table)
        values = Counter(VALUES[face] for face in shown.values())
        assert table.shoe.shown == tuple(values[value] for value in range(1, 11))
        person = dice.choice(people)
        if not person.seats:
            if table.free_positions or any(s.view.bot and not s.leaving for s in table.seats):
                person.sit()
        elif person is not ann and dice.random() < 0.25:
            person.leave()
        elif person.seat.moves:
            person.move(dice.choice(person.seat.moves))
        elif person.seat.awaited:
            person.bet()
        elif person is ann and table.free_positions:
            ann.call(bots.fill_seats)
        else:
            clock.shift(3)
            sweep()
