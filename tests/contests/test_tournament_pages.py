"""What phones, the host and the television are shown at a tournament."""

import html
import re

import pytest

from tables.models import Contest, SiteLimits
from tables.play.services import bots, watching
from tables.play.services import hosting as table_hosting
from tables.templatetags.felt import badge

from ..cast import Person, gather, grade_all, start_match
from ..visitors import browser_of, form_on, press, table_page, words
from .tournaments import Night

pytestmark = pytest.mark.usefixtures("db", "clock", "seeded_shoes")
HTMX = {"HX-Request": "true"}


def poll(browser, page, clock):
    clock.shift(2)
    address = re.search(r'hx-get="([^"]*(?:board/|\?have=)[^"]*)"', page.text)[1]
    address = html.unescape(address)
    return browser.get(
        address if address[0] == "/" else page.request["PATH_INFO"] + address, headers=HTMX
    )


def test_from_the_front_page_to_a_seat_with_plain_forms():
    host, guest = browser_of(), browser_of()
    assert "Up to 49 people: heats, then a final. About 15 minutes." in words(host.get("/"))
    link = host.post("/", {"name": "Ann", "format": "tournament"}).url
    url, fields = form_on(guest.get(link), "Enter")
    assert "You are in, <Bob>" in words(guest.post(url, fields | {"name": " <Bob> "}, follow=True))
    for _ in range(7):
        host.post(*form_on(host.get(link), "Add a bot"))
    assert "8 players have entered 2 heats, and 3 from each in the final" in words(host.get(link))
    host.post(*form_on(host.get(link), "Start"))
    seat = guest.get(f"{link}table/", follow=True)
    assert "Top 3 go through" in words(seat)
    assert "Place your bet" in words(seat)


def test_a_page_is_sent_only_the_parts_that_have_changed(clock):
    night, stranger = Night(), browser_of()
    page = stranger.get(night.url)
    assert poll(stranger, page, clock).status_code == 204
    night.enter(Person("Zoe"))
    changes = poll(stranger, page, clock)
    assert re.findall(r'<div id="(\w+)" class="part"', changes.text) == ["people"]
    assert "Zoe" in words(changes)


def test_a_phone_is_taken_to_its_heat_once_and_then_to_the_final(deck, clock):
    night = Night()
    phone = browser_of(night.people[1])
    page = phone.get(night.url)
    night.start()
    assert poll(phone, page, clock)["HX-Redirect"] == f"/t/{night.people[1].token}/"
    page = phone.get(night.url)
    assert "Your table is waiting for you" in words(page)
    assert poll(phone, page, clock).status_code == 204
    (*_, out), _ = night.play_heats(deck)
    assert f'href="{night.url}" data-follows' in " ".join(table_page(out).text.split())
    phone = browser_of(out)
    page = phone.get(night.url)
    assert "You came 4th in heat 1. The final starts within 3 minutes" in words(page).replace(
        " .", "."
    )
    night.start()
    assert poll(phone, page, clock)["HX-Redirect"] == night.final.get_absolute_url()


def test_the_gap_is_to_the_line_and_the_last_round_is_about_going_through(deck):
    night = Night(10, rounds=2).start()
    a, b, c, d, e = night.at(night.heats[0])
    night.play(deck, night.heats[0], 90, 70, 40, 10, -20)
    assert "Top 3 go through 1st 80 ahead" in words(table_page(a))
    assert "3rd 30 ahead" in words(table_page(c))
    assert "5th 60 behind" in words(table_page(e))
    assert f"To go through, stay ahead of {d.name}. You lead by 60." in words(table_page(b))
    assert f"To go through, pass {c.name}. You are 30 behind." in words(table_page(d))
    watcher = words(browser_of().get(f"/t/{a.token}/"))
    assert f"{c.name} leads {d.name} by 30 for the last place in the final." in watcher
    assert "Chance to go through" in watcher
    assert night.heats[0].round.standing.match.places == 3


def test_someone_whose_heat_is_over_is_led_to_one_that_is_not(deck):
    night = Night().start()
    done, *_ = night.play_out(deck, night.heats[0])
    assert night.get(done, "table/").url == night.heats[1].get_absolute_url()
    assert "You are in the final." in words(night.get(done))


def test_the_host_sees_who_is_holding_a_table_up(clock):
    night = Night().start()
    *quick, slow = night.at(night.heats[1])
    for person in quick:
        person.bet()
    clock.shift(11)
    page = night.get(night.host)
    assert "Heat 2 Round 1 of 3" in words(page)
    assert f"Waiting for {slow.name} " in words(page)
    browser_of(night.host).post(*form_on(page, "Pause"))
    assert "The host has paused it" in words(table_page(slow))
    assert "Resume" not in words(table_page(slow))
    assert press(night.host, "Resume").status_code == 204
    assert "Place your bet" in words(table_page(slow))


def test_the_50th_is_told_why_and_can_watch():
    SiteLimits.objects.update(max_seats=2)
    night, late = Night(4), browser_of()
    assert "full: the limit is 4 players" in words(late.get(night.url))
    assert "Scan to join" not in words(night.get(None, "screen/"))
    refused = late.post(f"{night.url}enter/", {"name": "Zoe"})
    assert refused["X-Refusal"] == "full"
    assert 'value="Zoe"' in refused.text
    url, fields = form_on(refused, "Just watch")
    assert "You are watching" in words(late.post(url, fields | {"watch": ""}, follow=True))


def test_the_big_screen_goes_through_every_stage_by_itself(deck, clock):
    night = Night(rounds=3)

    def screen():
        return night.get(night.host, "screen/")

    assert "8 players have entered" in words(screen())
    assert poll(browser_of(), screen(), clock).status_code == 204
    one, two = night.start().heats
    assert "The draw · Top 3 go through" in words(screen())
    assert "Scan to join" in words(screen())
    for heat in (one, two):
        night.play(deck, heat, 30, 20, 10, -10)
    assert "1,010 Top 3 go through" in words(screen())
    assert "Scan to join" not in words(screen())
    night.play(deck, two)
    assert screen().url == f"/t/{two.token}/screen/"
    climax = browser_of().get(screen().url)
    assert "data-may-join" not in climax.text
    assert "Open seat" not in words(climax)
    night.play(deck, two)
    assert browser_of().get(f"/t/{two.token}/screen/").url.startswith(f"{night.url}screen/")
    for _ in range(2):
        night.play(deck, one)
    assert "The finalists" in words(screen())
    winner, *_ = night.start().play_out(deck, night.final)
    assert f"{winner.name} wins" in words(browser_of().get(screen().url))
    again = night.post(night.host, "rematch", format="tournament").url
    assert screen().url.startswith(f"{again}screen/")


def test_a_tournament_is_one_game_in_history_and_in_its_download(deck):
    night = Night().start()
    assert night.get(None, "results.json").json() == {"finished": False, "places": []}
    (*_, out), _ = night.play_heats(deck)
    winner, *_ = night.start().play_out(deck, night.final)
    history = browser_of(winner).get("/history/")
    assert len(history.context["page"].rows) == 1
    assert re.search("1st place.*Went through from heat", words(history))
    result = night.get(None, "results.json").json()
    assert [row["place"] for row in result["places"]] == [1, 2, 3, 4, 5, 6, 7, 7]
    assert "Tournaments won" in words(browser_of(out).get(f"{night.url}club/", follow=True))
    review = browser_of(out).get(f"/result/{night.row.result_id}/review/")
    assert review.context["table"] == night.heats[0]


def test_a_heats_report_speaks_of_going_through_and_never_of_winning(deck):
    SiteLimits.objects.update(max_seats=2)
    night = Night(4).start()
    _, loser = night.play_out(deck, night.heats[0])  # who never bets enough to catch up
    grade_all()
    sitting = loser.player.sittings.get()
    for url in (sitting.get_absolute_url(), f"/t/{sitting.bankroll.table.token}/summary/"):
        report = words(browser_of(loser).get(url))
        assert "off your chance to go through" in report
        assert "winning" not in report


def crowded_match():
    people = gather(format="match", rounds=3, seats=2)
    late, looker = Person("Cy", people[0].token), Person("Dee", people[0].token)
    late.call(watching.watch, name="Cy", queued=True)
    looker.call(watching.watch, name="Dee", queued=False)
    return people


def test_one_tap_makes_a_crowded_match_a_tournament_and_everyone_comes_along():
    ann, _ = gather(format="match", rounds=3, seats=2)
    assert "Make it a tournament" not in words(table_page(ann))
    ann, bob = crowded_match()
    assert "Make it a tournament" in words(table_page(ann))
    assert "Make it a tournament" not in words(table_page(bob))
    route = f"/t/{ann.token}/tournament/"
    assert browser_of(bob).post(route)["X-Refusal"] == "not_host"
    link, again = (browser_of(ann).post(route).url for _ in range(2))
    tournament = Contest.objects.get(kind="tournament")
    assert link == again == tournament.get_absolute_url()
    assert tournament.length == 3
    people = [(one.name, one.plays) for one in tournament.attendees.all()]
    assert people == [("Ann", True), ("Bob", True), ("Cy", True), ("Dee", False)]
    assert table_page(bob).url == browser_of().get(f"/t/{ann.token}/").url == link
    assert 'data-follows="0"' in browser_of(bob).get(f"/t/{ann.token}/poll/").text


def test_a_shared_device_must_part_its_players_first():
    (phone,) = gather("Ann", format="match", rounds=3, seats=3)
    phone.sit("Bob").call(bots.fill_seats)
    refused = browser_of(phone).post(f"/t/{phone.token}/tournament/")
    assert "Ann and Bob share a device" in words(refused)
    assert not phone.table.closed


def test_after_a_game_the_form_names_who_needs_a_phone_and_the_first_to_sit_hosts():
    (phone,) = gather("Ann")
    phone.sit("Bob").call(table_hosting.close)
    browser, form = browser_of(phone), f"/t/{phone.token}/next/"
    assert "To play, Bob must open its link on another." in words(browser.get(form))
    page = browser.post(form, {"format": "tournament"}, follow=True)
    assert "You are in, Ann" in words(page)
    assert Contest.objects.get().host_name == "Ann"


def test_a_match_that_has_started_stays_a_match():
    ann, _ = start_match()
    assert browser_of(ann).post(f"/t/{ann.token}/tournament/")["X-Refusal"] == "not_gathering"


def test_a_locked_club_stays_locked_until_the_host_opens_it():
    ann, _ = crowded_match()
    ann.call(table_hosting.lock, locked=True)
    link = browser_of(ann).post(f"/t/{ann.token}/tournament/").url
    assert browser_of().post(f"{link}enter/", {"name": "Zoe"})["X-Refusal"] == "locked"
    browser_of(ann).post(f"{link}lock/", {"off": ""})
    assert browser_of().post(f"{link}enter/", {"name": "Zoe"}).url == link


def test_closing_and_removing_ask_first():
    night = Night()
    host, bob = browser_of(night.host), night.people[1].player.attendances.get()
    asked = night.post(night.host, "remove", attendee=bob.pk, ask="")
    assert "any of this club's games" in words(asked)
    asked = host.post(*form_on(night.get(night.host), "Close tournament"))
    assert "It will have no winner" in words(asked)
    assert (night.stage, night.row.attendees.count()) == ("gathering", 8)
    closed = host.post(*form_on(asked, "Close tournament"), follow=True)
    assert "closed before it started" in words(closed)


def test_the_front_page_leads_back_to_it():
    night = Night()
    assert f'href="{night.url}"' in browser_of(night.people[1]).get("/").text


def test_the_admin_lists_tournaments_and_closes_one(admin_client):
    night, url = Night().start(), "/admin/tables/tournament/"
    start_match()
    assert "Heats 8" in words(listed := admin_client.get(url))
    assert listed.context["cl"].result_count == 1
    for page in (
        f"{url}{night.row.pk}/change/",
        f"/admin/tables/table/{night.heats[0].pk}/change/",
    ):
        assert admin_client.get(page).status_code == 200
    admin_client.post(url, {"action": "close", "_selected_action": night.row.pk})
    assert "there is no winner" in words(night.get())


def test_each_of_49_badges_has_its_own_colour_and_shape():
    looks = {((n - 1) % 7, re.search(r"#badge-([1-7])\"", badge(n))[1]) for n in range(1, 50)}
    assert len(looks) == 49


def test_history_weighs_a_heat_by_the_chance_to_go_through(deck):
    SiteLimits.objects.update(max_seats=2)
    night = Night(4, rounds=1).start()
    (_, out), _ = night.play_heats(deck)
    night.start().play_out(deck, night.final)
    grade_all()
    assert "or to go through from a heat" in words(browser_of(out).get("/history/"))


def test_the_front_page_lists_a_clubs_tournament_once(deck):
    night = Night().start()
    (finalist, *_), _ = night.play_heats(deck)
    night.start()
    assert "Round 1 of 3" in (page := words(browser_of(finalist).get("/")))
    assert "Playing now" not in page


def test_finalists_who_share_a_colour_have_dashed_lines(deck):
    night = Night(rounds=1).start()
    night.play_heats(deck)
    night.start().play_out(deck, night.final)
    for number, bankroll in enumerate(night.final.bankrolls.order_by("pk")):
        night.final.bankrolls.filter(pk=bankroll.pk).update(colour=1 + 7 * number)
    assert "story--dashed" in browser_of().get(night.row.result_url).text
