import re
from datetime import timedelta

import pytest

from tables.accounts import services as players
from tables.clubs import next_game
from tables.clubs.record import record_of
from tables.common.refusals import Refusal
from tables.contests.matches import services
from tables.models import Club, SiteLimits, Table
from tables.play.services import bots, chat, hosting, watching
from tables.upkeep import cleanup

from ..cast import Person, gather, play_round, settle, start_match, sweep
from ..visitors import browser_of, form_on, press, table_page, text_of, words

pytestmark = pytest.mark.usefixtures("committed")


def win(deck, winner, *others):
    for _ in range(3):
        settle(deck, (winner, "win"), *((other, "push") for other in others))


def go_to(table, *people):
    for person in people:
        person.token = table.token


def rematch(*people):
    table = people[0].call(next_game.play_next)
    go_to(table, *people)
    return table


def seated(person):
    return [seat.view.name for seat in person.table.seats]


def lines(club):
    return [(n.latest.name, n.wins, n.podiums, n.played) for n in record_of(club).lines]


@pytest.fixture
def after_a_match(deck, clock):
    ann, bob = start_match(title="Fridays", quick=True, hints=True, clock_seconds=45)
    win(deck, ann, bob)
    return ann, bob


def test_any_player_opens_one_rematch_with_the_same_settings(after_a_match):
    ann, bob = after_a_match
    old = ann.table
    replies = [press(bob, "Rematch"), browser_of(ann).post(f"/t/{ann.token}/rematch/")]
    new = Table.objects.exclude(token=old.token).get()
    assert replies[0]["HX-Redirect"] == replies[1].url == new.get_absolute_url()
    assert "Now playing: Match . Your seat is waiting." in words(table_page(ann))
    go_to(new, ann)
    assert (seated(ann), ann.table.score[:3]) == (["Ann", "Bob"], (False, 1, 3))
    assert (new.quick, new.hints, new.clock_seconds, new.club.title) == (True, True, 45, "Fridays")


def test_a_rematch_seats_the_players_who_are_connected_and_then_the_watchers(deck, clock):
    ann, bob, cy = people = start_match("Ann Bob Cy", seats=3)
    onlookers = [Person(name, ann.token) for name in ("Dee", "Eve")]
    for person, queued in zip(onlookers, (False, True), strict=True):
        person.call(watching.watch, name=person.name, queued=queued)
    win(deck, *people)
    clock.shift(61)
    for person in (cy, *onlookers):
        table_page(person)
    rematch(bob)
    assert (seated(bob), [w.name for w in bob.table.watchers]) == (["Bob", "Cy", "Eve"], ["Dee"])
    assert [seat.view.colour for seat in bob.table.seats] == [2, 3, 1]


def test_a_rematch_keeps_the_bots_the_lock_mutes_and_removals():
    ann, bob, cy = gather("Ann Bob Cy", format="match", seats=4)
    ann.call(bots.fill_seats)
    ann.call(services.start)
    ann.call(hosting.mute, seat_id=str(bob.seat.id), muted=True)
    ann.call(hosting.remove, seat_id=str(cy.seat.id))
    ann.call(hosting.lock, locked=True)
    ann.call(hosting.close)
    for outsider, why in [(cy, "removed you"), (Person("Dee", ann.token), "has played here")]:
        assert "Rematch" not in words(table_page(outsider))
        with pytest.raises(Refusal, match=why):
            outsider.call(next_game.play_next)
    new = rematch(bob, ann)
    table_page(ann)
    assert (seated(ann), new.locked, ann.seat.view.host) == (
        ["Ann", "Bob", "Ace (bot)"],
        True,
        True,
    )
    with pytest.raises(Refusal, match="muted"):
        bob.call(chat.say, text="hi")
    assert new.token not in table_page(cy).text
    press(ann, "Lift removal of Cy")
    go_to(new, cy)
    assert cy.sit().seat


def test_the_first_link_still_leads_on_after_weeks_and_a_clean_up(after_a_match, deck, clock):
    ann, bob = after_a_match
    first = f"/t/{ann.token}/"
    unplayed = rematch(ann, bob)
    for _ in range(2):
        clock.shift(timedelta(days=8))
        sweep()
        cleanup.clean_up()
    assert browser_of().get(unplayed.get_absolute_url()).status_code == 200
    assert "Rematch" not in words(browser_of().get(first))
    url = browser_of(bob).post(*form_on(browser_of(bob).get(first), "Rematch")).url
    assert f'href="{url}"' in browser_of().get(first).text
    assert browser_of().get(f"{first}screen/").url == f"{url}screen/"
    assert "Ann 1 1 1 Bob 0 1 1" in words(browser_of().get(f"{first}club/"))


def test_a_member_chooses_another_game_when_nothing_is_open(after_a_match):
    ann, bob = after_a_match
    browser_of(bob).post(f"/t/{ann.token}/next/", {"format": "table"})
    new = Table.objects.latest("pk")
    assert (new.format, new.club, new.seats.count(), new.min_bet) == ("table", ann.row.club, 2, 5)


def test_no_page_shows_a_club_until_two_people_have_played():
    ann, bob = gather()
    page = f"/t/{ann.token}/club/"
    bob.leave()
    play_round(ann)
    assert (browser_of().get(page).status_code, "club" in ann.around.title) == (404, False)
    play_round(ann, bob.sit())
    assert (browser_of().get(page).status_code, "club" in ann.around.title) == (200, True)


def test_the_founder_joins_two_lines_and_parts_them_again(after_a_match, deck, clock):
    ann, bob = after_a_match
    clock.shift(120)
    club, new_bob = ann.row.club, Person("Bobby", rematch(ann).token).sit()
    ann.call(services.start)
    win(deck, new_bob, ann)
    apart = [("Ann", 1, 2, 2), ("Bobby", 1, 1, 1), ("Bob", 0, 1, 1)]
    assert lines(club) == apart
    url, pair = f"/t/{ann.token}/club/", {"kept": bob.bankroll.pk, "joined": new_bob.bankroll.pk}
    assert browser_of(bob).post(f"{url}join/", pair)["X-Refusal"] == "not_founder"
    page = browser_of(ann).post(f"{url}join/", pair, follow=True)
    assert lines(club) == [("Ann", 1, 2, 2), ("Bob", 1, 2, 2)]
    assert "Games played as Bobby are listed under Bob" in words(page)
    assert ("1–1" in words(page), new_bob.player.plays.count()) == (True, 3)
    browser_of(ann).post(*form_on(page, "Undo"))
    assert lines(club) == apart


def test_people_who_share_a_device_have_a_line_each(deck):
    (ann,) = gather("Ann", format="match", rounds=3)
    ann.sit("Kid").call(services.start)
    Table.objects.update(first_seat=1)
    deck("T T 9 9 7 9", "T T 9 8 8 9")
    for _ in range(2):
        play_round(ann, ann)
    ann.call(hosting.close)
    assert lines(ann.row.club) == [("Ann", 1, 1, 1), ("Kid", 0, 1, 1)]


@pytest.mark.parametrize("table_open", [False, True])
def test_a_replaced_link_leads_nowhere_new(after_a_match, table_open):
    ann, bob = after_a_match
    old = {ann.token, rematch(ann, bob).token if table_open else ann.token}
    club = f"/t/{ann.token}/club/"
    assert browser_of(bob).post(f"{club}new-link/")["X-Refusal"] == "not_founder"
    browser_of(ann).post(f"{club}deputy/", {"line": bob.bankroll.pk})
    (new,) = {browser_of(bob).post(f"{club}new-link/").url for _ in range(2)}
    assert set(Club.objects.get().replaced_links) == old
    for token in old:
        for path in ("", "poll/", "club/", "screen/", "next/"):
            page = browser_of().get(f"/t/{token}/{path}", follow=True)
            assert (new in page.text, page.status_code < 500) == (False, True)
        with pytest.raises(Refusal, match="replaced"):
            next_game.play_next(token, player=ann.player)
    assert "Ann 1 1 1" in words(browser_of().get(f"{new}club/"))


def test_a_club_is_named_after_its_founder_for_as_long_as_they_have_a_name():
    ann, bob = gather()
    play_round(ann, bob)
    assert bob.around.title == "Ann's club"
    players.delete(player=ann.player)
    assert bob.around.title == "Former player's club"


def test_a_club_that_never_played_goes_with_its_table(clock):
    gather("Ann")[0].leave()
    clock.shift(timedelta(days=8))
    cleanup.clean_up()
    assert not Club.objects.exists()


def test_a_refusal_stays_on_the_clubs_page(after_a_match):
    ann, bob = after_a_match
    club = f"/t/{ann.token}/club/"

    def refusal(person, button):
        browser = browser_of(person)
        page = browser.post(*form_on(browser.get(club), button), follow=True)
        assert page.redirect_chain == [(club, 302)]
        return text_of(re.search(r'role="alert">(.*?)</p>', page.text)[1])

    assert refusal(ann, "Count as one person") == "Choose two different names from the list."
    SiteLimits.objects.update(new_tables=False)
    assert "new tables" in refusal(bob, "Start the next game")
    SiteLimits.objects.update(new_tables=True)
    started = browser_of(bob).post(f"{club}start/")
    assert started.url == Table.objects.latest("pk").get_absolute_url()
    go_to(Table.objects.latest("pk"), bob)
    bob.call(services.start)
    assert "A game is being played" in refusal(ann, "Replace the link")
    assert browser_of().post(f"{club}start/").status_code == 409  # for a stranger


def test_a_result_leads_back_only_those_who_played(after_a_match):
    ann, bob = after_a_match
    result, link = ann.row.contest.result_url, ann.token

    def led_back():
        people = (ann, bob, Person("Cy"), None)
        return [link in browser_of(person).get(result).text for person in people]

    assert led_back() == [True, True, False, False]
    bob.player.memberships.update(removed=True)
    assert led_back() == [True, False, False, False]
    browser_of(ann).post(f"/t/{link}/club/new-link/")
    assert led_back() == [False] * 4
