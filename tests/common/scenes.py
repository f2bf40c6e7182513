"""States of the site that between them show every form. Each scene yields a visitor and the
address to start from, and goes on once that has been looked at."""

import re

from django.urls import reverse

from tables.accounts import owner
from tables.clubs import next_game, one_tap
from tables.coach import services as grading
from tables.coach.practice.selectors import DRILLS
from tables.contests.challenges import entering
from tables.contests.challenges import services as challenges
from tables.contests.tournaments import hosting as tournaments
from tables.engine.side_bets import USUAL_PAYS
from tables.models import Setup, SiteLimits, Table
from tables.play.services import coaching, hosting, seating, watching

from ..cast import (
    Person,
    all_bet,
    finish_review,
    gather,
    play_out,
    play_round,
    settle,
    start_challenge,
    start_match,
    sweep,
)
from ..coach.puzzling import first_puzzle
from ..contests.tournaments import Night
from ..site.owners import owners_browser, started_at_a_terminal
from ..visitors import browser_of


def at_table(person):
    return browser_of(person), f"/t/{person.token}/"


def an_open_table(deck, clock):
    deck("T T 9 9 9 9", "8 T 9 8 9 9" + " 5" * 40)
    ann, bob = gather(rules={"side_bets": USUAL_PAYS}, clock_seconds=None)
    play_round(ann, bob, side_bets={"pairs": 1, "three_card": 1})
    ann.call(hosting.remove, seat_id=str(Person("Cy", ann.token).sit().seat.id))
    yield at_table(ann)
    yield browser_of(), f"/t/{ann.token}/"
    ann.bet()
    yield at_table(ann)
    bob.bet()
    yield at_table(ann)
    clock.shift(61)  # Ann has kept Bob waiting
    sweep()
    yield at_table(bob)


def a_shared_device(deck, clock):
    deck("6 6 5 T 9", *["T 9 9 9"] * 2)  # she stands on 11, which gives Retry a question
    (phone,) = gather("Ann", seats=2)
    phone.call(coaching.ask_for_the_count, on=True)
    for _ in range(3):
        play_round(phone)
    grading.grade_some()
    yield browser_of(phone), reverse("retry")
    yield at_table(phone)
    phone.sit("Bob")
    yield at_table(phone)
    yield browser_of(), f"/t/{phone.token}/"  # which is full
    phone.free("Bob")
    phone.call(seating.sit_out, seat_id="", out=True)
    yield at_table(phone)


def out_of_chips(deck, clock):
    for rebuys in (True, False):
        deck("T 9 7 9")
        (ann,) = gather("Ann", starting_chips=10, rebuys=rebuys)
        play_round(ann)
        yield at_table(ann)


def a_match(deck, clock):
    yield at_table(gather(format="match", rounds=3)[0])
    ann, bob = start_match()
    deck("T T 9 9 9 9")
    all_bet(ann, bob)
    yield at_table(bob)
    ann.move("stand")
    bob.move("stand")
    for _ in range(2):
        settle(deck, (ann, "win", 100), (bob, "lose"))
    finish_review(ann)
    yield at_table(ann)
    yield browser_of(bob), bob.player.mistakes.filter(verdict__isnull=False).last().retry_url
    yield browser_of(), (claim := reverse("claim", args=[ann.token]))
    clock.shift(61)  # until Bob has gone, no one may ask for his place
    browser_of().post(claim, {"name": "Bob"})
    yield browser_of(ann), reverse("club", args=[ann.token])


def a_match_against_bots(deck, clock):
    SiteLimits.objects.update(most_rounds=1, max_seats=2)
    ann = Person("Ann")
    ann.token = one_tap.play_bots(player=ann.player, usual=Setup()).token
    Table.objects.filter(token=ann.token).update(first_seat=1)
    deck("A T T K 7 T")
    ann.bet(100)
    clock.shift(5)
    sweep()
    yield at_table(ann)
    yield browser_of(ann), "/"


def a_challenge(deck, clock):
    challenge, ann, bob = start_challenge()
    link = challenge.get_absolute_url()
    yield browser_of(), link
    play_out(ann)
    yield browser_of(ann), link
    play_out(bob)
    challenges.close(challenge.token, player=ann.player)
    yield browser_of(ann), link


def a_clubs_challenge(deck, clock):
    (ann,) = gather("Ann")
    held = Setup(format="challenge", rounds=3, held=True)
    challenge = ann.call(next_game.bring_everyone, setup=held)
    link, bob = challenge.get_absolute_url(), Person("Bob")
    entering.enter(challenge.token, player=bob.player, name="Bob")  # who must ask
    yield browser_of(bob), link
    yield browser_of(ann), link
    challenges.close(challenge.token, player=ann.player)
    clock.shift(301)
    sweep()
    next_game.play_next(challenge.token, player=ann.player)
    yield browser_of(), f"{link}screen/?via={ann.token}"


def a_tournament(deck, clock):
    SiteLimits.objects.update(max_seats=2)
    ann, _ = gather(format="match", rounds=1, seats=2)
    Person("Cy", ann.token).call(watching.watch, name="Cy", queued=True)
    yield at_table(ann)
    night = Night(4, rounds=1)
    removed = night.enter(Person("Zoe"), plays=False).player.attendances.get()
    night.by_host(tournaments.take_off, attendee_id=removed.pk, for_good=True)
    clock.shift(61)  # so that the others are not here
    yield browser_of(night.host), night.url
    yield browser_of(), night.url
    night.start()
    yield browser_of(night.host), night.url
    (_, fan), _ = night.play_heats(deck)
    yield browser_of(fan), night.url
    SiteLimits.objects.update(max_seats=7)


def a_seat_that_waits(deck, clock):
    ann, _ = gather()
    ann.token = ann.call(next_game.bring_everyone, setup=Setup(format="match")).token
    yield at_table(ann)


def practice(deck, clock):
    first_puzzle(browser_of())
    for name in DRILLS:
        yield browser_of(), reverse("drill", args=[name])


def an_account(deck, clock):
    browser = browser_of(Person("Ann"))
    yield browser_of(), re.search(r"/carry/\w+/", browser.post(reverse("carry_start")).text)[0]
    yield browser_of(), reverse("owner", args=[owner.new_link()])
    new = {"username": "ann", "password1": "soft seventeen", "password2": "soft seventeen"}
    browser.post(reverse("register"), new)
    yield browser, reverse("account")
    yield browser, reverse("password")


def the_owner(deck, clock):
    with started_at_a_terminal() as switch:
        browser = owners_browser()
        yield browser, reverse("your_site")
        switch.open()
        yield browser, reverse("your_site")


SCENES = [an_open_table, a_shared_device, out_of_chips, a_match, a_challenge]
SCENES += [
    a_clubs_challenge,
    a_tournament,
    a_seat_that_waits,
    practice,
    an_account,
    the_owner,
    a_match_against_bots,
]
