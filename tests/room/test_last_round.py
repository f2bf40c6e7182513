"""What a match's last round tells people."""

import re

import pytest

from tables.play.services import playing
from tables.play.viewer import Viewer
from tables.room.regions import regions
from tables.room.scene import scene

from ..cache_check import compared_at_the_end
from ..cast import all_bet, play_alone, settle, start_challenge, start_match
from ..visitors import browser_of, form_on, table_page, text_of, words

pytestmark = pytest.mark.usefixtures("committed")


@compared_at_the_end()
def last_round(deck, *stacks, **setup):
    """Ann, Bob and so on, with these chips. The deal starts with Ann, or with Cy if he plays."""
    people = start_match(["Ann", "Bob", "Cy"][: len(stacks)], **setup)
    changes = [stack - 1000 for stack in stacks]
    for limit in (100, 250):
        steps = [max(-limit, min(change, limit)) for change in changes]
        outcomes = ["win" if step > 0 else "lose" if step else "push" for step in steps]
        settle(deck, *zip(people, outcomes, [abs(step) or 10 for step in steps], strict=True))
        changes = [change - step for change, step in zip(changes, steps, strict=True)]
    return people


def html(person, region, viewer=None):
    parts = regions(scene(person.token), viewer or Viewer.of(person.player))
    return next(part.html for part in parts if part.id == region)


def told(person, viewer=None):
    return re.sub("[\u2068\u2069]", "", text_of(html(person, "to-win", viewer)))


def sums(person):
    plate = text_of(html(person, f"seat-{person.seat.view.position}"))
    return " ".join(re.findall(r"\w+ → \S+", plate))


def offered(person):
    return form_on(table_page(person), "Place bet")[1]["bet"]


@pytest.mark.parametrize(
    ("stacks", "line", "bet"),
    [
        (
            (1000, 1150),
            "To win, pass Bob. You are 150 behind. Winning a bet of 151 would cover the gap.",
            "151",
        ),
        (
            (1150, 1000, 1000),
            "To win, stay ahead of Bob and Cy. You lead by 150. A bet of 149 risks less than",
            "149",
        ),
        ((1015, 1010), "You lead by 5. Even the lowest bet risks your lead.", "10"),
        ((1000, 1000, 900), "To win, get ahead of Bob. You are tied.", "10"),
        ((750, 1350), "You are 600 behind. Winning your highest bet adds only 500.", "375"),
    ],
)
def test_i_am_told_what_it_takes_and_offered_a_bet_to_match(deck, stacks, line, bet):
    ann, *_ = last_round(deck, *stacks)
    assert line in told(ann)
    assert offered(ann) == bet


def test_a_lead_beyond_a_blackjack_and_one_beyond_any_cards(deck):
    ann, bob = start_match(rounds=4)
    for bet in (100, 100, 250):
        settle(deck, (ann, "lose", bet), (bob, "win", bet))
    assert "You are 900 behind. You cannot catch up unless Bob loses chips." in told(ann)
    assert "No one can catch you if you lose 149 or less." in told(bob)
    assert offered(bob) == "149"

    ann, bob = start_match(rounds=6)
    for bet in (100, 100, 250, 250, 100):
        settle(deck, (ann, "push"), (bob, "win", bet))
    assert "Even a blackjack falls short, unless Bob loses chips." in told(ann)


def test_watchers_and_the_big_screen_are_told_who_leads(deck):
    ann, _ = last_round(deck, 1000, 1150)
    assert told(ann, Viewer()).startswith("Bob leads Ann by 150.")
    assert "by 150." in words(browser_of(ann).get(f"/t/{ann.token}/screen/"))


def test_a_play_off_is_between_those_who_are_level(deck):
    ann, bob, cy = last_round(deck, 1000, 1000, 990)
    settle(deck, (ann, "push"), (bob, "push"), (cy, "push"))
    assert told(ann).startswith("To win, get ahead of Bob. You are tied. Of those in the play-off")
    assert told(cy).startswith("Ann and Bob are tied for the lead.")
    deck("T T 9 9 9 9")
    all_bet(ann, bob)
    assert (sums(ann), sums(cy)) == ("Win → 1,010 Lose → 990", "")


def test_a_shared_device_is_told_about_whoever_is_asked_to_bet(deck):
    ann, bob = start_match(rounds=4)
    ann.sit("Cy")
    for _ in range(3):
        deck("T T T 9 9 9 9 9")
        for person, bet in ((ann, 10), (ann, 30), (bob, 20)):
            person.bet(bet)
        while ann.table.in_play:
            next(person for person in (ann, bob) if person.seat.moves).move("stand")
    assert "pass Cy. You are 60 behind." in told(ann)
    ann.bet()
    assert "stay ahead of Bob. You lead by 30." in told(ann)
    ann.bet()
    assert told(ann).startswith("Cy leads Bob by 30.")


@pytest.mark.parametrize(("button", "placed"), [("Half 437", 437), ("Max 500", 500)])
def test_half_and_max_place_the_bet_with_no_javascript(deck, button, placed):
    ann, _ = last_round(deck, 875, 1000)
    url, fields = form_on(table_page(ann), button)
    browser_of(ann).post(url, fields | {"bet": [offered(ann), fields["bet"]]})
    assert ann.seat.placed == placed * 100


def test_half_is_not_offered_where_the_limit_makes_it_the_same_as_max(deck):
    ann, _ = last_round(deck, 1100, 1000)
    page = words(table_page(ann))
    assert ("Half" in page, "Max 500" in page) == (False, True)


def test_other_rounds_and_challenges_say_none_of_it(deck):
    ann, bob = start_match()
    settle(deck, (ann, "win", 40), (bob, "lose"))
    assert (told(ann), offered(ann), "Half" in words(table_page(ann))) == ("", "40", False)
    deck("T T 9 9 9 9")
    all_bet(ann, bob)
    assert (told(ann), sums(ann)) == ("", "")
    _, cy = start_challenge("Cy")
    play_alone(deck, cy, "win win", amount=40)
    assert (told(cy), offered(cy)) == ("", "40")


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "expected"),
    [
        ({}, "6 T 9 5 9 9", "", "Win → 1,100 Lose → 900"),
        ({"win_pays": "3:2"}, "6 T 9 5 9 9", "", "Win → 1,150 Lose → 900"),
        ({}, "6 T 9 5 9 9 8", "double", "Win → 1,200 Lose → 800"),
        ({}, "6 T 9 5 9 9 T", "double", "Win → 1,200 Push → 1,000"),
        ({}, "8 T 9 8 9 9 T", "split", "Win → 1,200 Lose → 800"),
        ({}, "8 T 9 8 9 9 T 5 K", "split stand hit", "Win → 1,000 Lose → 800"),
        ({}, "T T 9 6 9 9", "surrender", "Final → 950"),
        ({}, "T T 9 6 9 9 K", "hit", "Final → 900"),
        ({"natural_pays": "6:5"}, "A T 9 K 9 9", "", "Final → 1,120"),
        ({}, "A T A K 9 9", "decline", "Win → 1,150 Push → 1,000"),
        ({}, "A T A K 9 9", "even_money", "Final → 1,100"),
        ({}, "T T A 9 9 9", "insure", "Win → 1,050 Lose → 850+"),
    ],
)
def test_a_seat_shows_where_a_win_and_a_loss_would_leave_it(deck, rules, cards, moves, expected):
    ann, bob = last_round(deck, 1000, 1000, rules=rules)
    deck(cards)
    all_bet(ann, bob, amount=100)
    ann.move(*moves.split())
    assert sums(ann) == expected


@pytest.mark.parametrize(
    ("cards", "bets", "moves", "line"),
    [
        # Ann has 1,200, and Bob 1,000.
        ("T T 9 9 6 9", (100, 50), "", "Whoever ends"),  # she may still double, and lose 200
        ("T T 9 9 6 9", (100, 50), "stand", "At this bet, even a win leaves you behind Ann."),
        ("T T 9 9 6 9", (100, 100), "stand", "Whoever ends"),  # he could draw level
        ("T T 9 9 2 9 2", (100, 50), "stand hit", "You can no longer catch Ann."),
        ("T T 9 K 2 9 2", (300, 150), "stand hit", "Even a win"),  # her 20 loses only to 21
    ],
)
def test_i_am_told_only_when_a_win_is_sure_to_fall_short(deck, cards, bets, moves, line):
    ann, bob = last_round(deck, 1200, 1000)
    deck(cards)
    ann.bet(bets[0])
    bob.bet(bets[1])
    for person, move in zip((ann, bob), moves.split(), strict=False):
        person.move(move)
    assert told(bob).startswith(line)


def test_nothing_depends_on_a_sealed_bet_a_plan_or_the_hole_card(deck):
    def game(sealed, plan, hole):
        ann, bob, cy = last_round(deck, 1000, 1200, 900)
        seen = []

        def look():
            for viewer in (Viewer.of(ann.player), Viewer.of(cy.player), Viewer()):
                names = ("to-win", "seat-1", "seat-2", "seat-3", "controls")
                seen.extend(text_of(html(ann, name, viewer)) for name in names)
            seen.append(re.findall(r'name="bet"[^>]*', html(ann, "controls")))

        bob.bet(sealed)
        look()
        bob.decide(playing.take_back)
        deck(f"T T T A 9 9 6 {hole}")
        all_bet(ann, bob, cy, amount=50)
        ann.move("insure")
        bob.move("decline")
        bob.decide(playing.plan, move=plan)
        look()
        return seen

    first = game(sealed=10, plan="stand", hole="K")
    assert first == game(sealed=500, plan="double", hole="5")
    assert all(said in str(first) for said in ("To win, pass", "Win → 1,025", "even a win"))
