"""The next game is made in one way, whichever button asks for it."""

import html
import re

import pytest

from tables.clubs import next_game, services
from tables.common.refusals import Refusal
from tables.contests.challenges import services as challenges
from tables.contests.matches import services as matches
from tables.engine.rules import Rules
from tables.models import Contest, Setup, SiteLimits, Table
from tables.play.access import known_in
from tables.play.services import bots, hosting, operator

from ..cast import Person, gather, play_out, play_round, start_challenge, start_match, sweep
from ..visitors import browser_of, form_on, press, table_page, words
from .test_clubs import go_to, rematch, seated, win

pytestmark = pytest.mark.usefixtures("committed", "clock", "audited")


def finished_friendly(names="Ann Bob", **setup):
    challenge, *people = start_challenge(names, **setup)
    challenges.lock(challenge.token, player=people[0].player, locked=True)
    for person in people:
        play_out(person)
    return challenge.get_absolute_url(), *people


def after(link, host, button, **more):
    """Press a button on an ended challenge's page, and give the address that it leads to."""
    url, fields = form_on(browser_of(host).get(link), button)
    return browser_of(host).post(url, fields | more).url


def by_rematch(ann):
    return press(ann, "Rematch")


def by_the_form(ann):
    return browser_of(ann).post(f"/t/{ann.token}/next/")


def by_a_new_link(ann):
    return ann.call(services.replace_link)


@pytest.mark.parametrize("make", [by_rematch, by_the_form, by_a_new_link])
def test_it_is_bound_to_the_limits_as_they_are_now(make):
    ann, _ = start_match(rounds=30, clock_seconds=120)
    ann.call(hosting.close)
    SiteLimits.objects.update(longest_clock=60, most_rounds=10, max_seats=4, starting_chips=600)
    make(ann)
    new = Table.objects.get(closed_at=None)
    assert (new.clock_seconds, new.contest.length, new.seat_count) == (60, 10, 4)
    assert (new.starting_chips, new.format) == (600, "match")


def test_what_the_host_chose_comes_back_when_the_limit_is_lifted():
    ann, bob = start_match(clock_seconds=120)
    for longest in (60, 120):
        ann.call(hosting.close)
        SiteLimits.objects.update(longest_clock=longest)
        assert rematch(ann, bob).clock_seconds == longest


def test_a_match_after_a_challenge_has_the_chosen_clock_and_shoe_and_its_entrants():
    link, ann, bob, cy = finished_friendly("Ann Bob Cy", clock_seconds=45)
    browser_of(bob).get(link)
    url = after(link, ann, "Play a match", entrants="on")
    match = Table.objects.get(closed_at=None)
    assert (match.clock_seconds, match.rules.penetration) == (45, Rules().penetration)
    go_to(match, ann)
    assert seated(ann) == ["Ann", "Bob"]  # Cy has closed the page
    assert "Your seat is waiting" in words(browser_of(bob).get(f"{link}next/"))
    assert url in browser_of(cy).get(link).text
    assert url not in browser_of(Person("Dee")).get(link).text


def test_the_host_of_a_friendly_can_leave_its_entrants_behind():
    link, ann, bob = finished_friendly()
    browser_of(bob).get(link)
    url = after(link, ann, "Play a match")
    assert Table.objects.get(closed_at=None).seats.count() == 1
    assert url not in browser_of(bob).get(link).text + browser_of(bob).get(f"{link}next/").text


def test_an_entrant_cannot_start_a_friendlys_next_game():
    link, _, bob = finished_friendly()
    reply = browser_of(bob).post(f"{link}rematch/", {"entrants": "on"})
    assert (reply["X-Refusal"], Contest.objects.count()) == ("not_member", 1)


def test_the_television_follows_from_a_challenge_by_the_hosts_link_alone():
    challenge, ann = start_challenge("Ann")
    link = challenge.get_absolute_url()
    screen = html.unescape(
        re.search(r'href="([^"]*/screen/[^"]*)"', browser_of(ann).get(link).text)[1]
    )
    challenges.lock(challenge.token, player=ann.player, locked=True)
    play_out(ann)
    second = after(link, ann, "Rematch")
    screen = browser_of().get(screen).url
    assert screen.startswith(f"{second}screen/")
    assert browser_of().get(f"{link}screen/?via=made-up").status_code == 200
    challenges.close(second.split("/")[2], player=ann.player)
    third = after(second, ann, "Play a match")
    assert browser_of().get(screen).url == f"{third}screen/"


def test_the_first_link_shows_the_latest_result_and_seats_those_who_wait_at_it(deck, clock):
    ann, bob = start_match()
    first = ann.token
    win(deck, ann, bob)
    rematch(ann, bob)
    ann.call(matches.start)
    clock.shift(24 * 3600 / 8)
    win(deck, bob, ann)
    clock.shift(7 * 24 * 3600)
    ann.token = bob.token = first
    page = words(table_page(bob))
    assert "Bob wins Latest result · Match · 1 Jun 2030" in page
    assert page.count("1st") == 1
    rematch(ann)
    assert [(seat.view.name, str(seat.view.state)) for seat in ann.table.seats] == [
        ("Ann", ""),
        ("Bob", "Not here yet"),
    ]
    assert browser_of().get(f"/t/{first}/results.json").json()["places"][0]["name"] == "Ann"


def test_a_closed_open_table_names_the_latest_result_below_its_own_standings(deck, clock):
    ann, bob = start_match()
    win(deck, ann, bob)
    clock.shift(5)
    go_to(ann.call(next_game.play_next, setup=Setup()), ann)
    ann.call(hosting.close)
    assert "Latest result, 1 Jun 2030: won by Ann" in words(table_page(ann))
    assert "Play again" in words(table_page(bob))  # the match's link, which starts an open table


def test_bringing_everyone_says_that_it_ends_the_match_and_keeps_bots_and_names():
    ann, *_ = gather(["Ann", "Tom", "Tom", "Tom (1984)"], format="match", seats=5)
    ann.call(bots.fill_seats)
    ann.call(matches.start)
    before = [(seat.view.name, seat.view.colour) for seat in ann.table.seats]
    url = f"/t/{ann.token}/next/"
    assert "This ends the match" in words(browser_of(ann).get(url))
    (onward,) = {browser_of(ann).post(url).url for _ in range(2)}
    go_to(Table.objects.get(closed_at=None), ann)
    assert onward == f"/t/{ann.token}/"
    assert [(seat.view.name, seat.view.colour) for seat in ann.table.seats] == before
    assert seated(ann) == ["Ann", "Tom", "Tom (2)", "Tom (1984)", "Ace (bot)"]


def test_too_few_seats_for_everyone_leaves_the_table_as_it_was():
    ann, *_ = gather("Ann Bob Cy")
    with pytest.raises(Refusal, match="at least 3 seats"):
        ann.call(next_game.bring_everyone, setup=Setup(seats=2))
    assert (ann.table.closed, Table.objects.count(), len(seated(ann))) == (False, 1, 3)


def test_a_shared_device_comes_whole_and_a_banned_member_does_not():
    ann, bob, cy = gather("Ann Bob Cy", format="match")
    bob.sit("Kid")
    ann.call(matches.start)
    ann.call(hosting.close)
    operator.ban(player=cy.player, banned=True)
    rematch(ann)
    assert seated(ann) == ["Ann", "Bob", "Kid"]


def test_a_seat_that_waits_holds_no_one_up_and_is_taken_by_opening_the_table():
    ann, bob = gather(clock_seconds=None)
    new = ann.call(next_game.bring_everyone, setup=Setup(clock_seconds=None))
    go_to(new, ann)
    ann.bet()
    assert "Deal without Bob" in words(table_page(ann))
    go_to(new, bob)
    assert "Place bet" in words(table_page(bob))
    assert not bob.seat.view.away


def test_replacing_the_link_unseats_no_one_for_the_founder():
    ann, bob = gather(seats=2)
    play_round(ann, bob)
    ann.leave()
    cy, old = Person("Cy", ann.token).sit(), ann.token
    new = ann.call(services.replace_link)
    assert new.token in table_page(cy).text
    go_to(new, cy)
    assert seated(cy) == ["Cy", "Bob"]
    table_page(cy)
    sweep()
    assert cy.seat.view.host
    television = browser_of().get(f"/t/{old}/screen/").text
    assert ("data-replaced" in television, new.token in television) == (True, False)


def test_those_who_wait_at_a_replaced_link_are_not_brought_along(deck, clock):
    ann, bob = start_match()
    win(deck, ann, bob)
    go_to(ann.call(services.replace_link), ann)
    ann.call(hosting.close)
    clock.shift(20)
    assert "This link has been replaced" in words(table_page(bob))
    rematch(ann)
    assert seated(ann) == ["Ann"]


def test_a_club_of_challenges_alone_stays_on_the_front_page_and_can_replace_its_link(clock):
    link, ann, bob = finished_friendly()
    second = Contest.objects.get(token=after(link, ann, "Rematch", entrants="on").split("/")[2])
    for person in (ann, bob):
        play_out(person.enter(second))
    challenges.close(second.token, player=ann.player)
    clock.shift(30 * 24 * 3600)
    assert f"{second.get_absolute_url()}club/" in browser_of(bob).get("/").text
    record = browser_of(ann).get(f"{second.get_absolute_url()}club/")
    new = browser_of(ann).post(*form_on(record, "Replace the link")).url
    assert new.startswith("/t/")
    assert known_in(second.club_id, bob.player.pk).member
    assert new not in browser_of(bob).get(link).text
    assert "has been replaced" in words(browser_of().get(f"{link}screen/"))


def test_bots_come_back_after_a_challenge():
    ann, _ = gather(format="match", seats=3)
    ann.call(bots.fill_seats)
    challenge = ann.call(next_game.bring_everyone, setup=Setup(format="challenge", seats=3))
    challenges.close(challenge.token, player=ann.player)
    after(challenge.get_absolute_url(), ann, "Play a match")
    go_to(Table.objects.get(closed_at=None), ann)
    assert seated(ann) == ["Ann", "Bob", "Ace (bot)"]


def test_a_lock_keeps_out_a_friendlys_entrant_who_was_left_behind():
    link, ann, bob = finished_friendly()
    after(link, ann, "Play a match")
    go_to(Table.objects.get(closed_at=None), ann, bob)
    ann.call(hosting.lock, locked=True)
    with pytest.raises(Refusal, match="locked"):
        bob.sit()
