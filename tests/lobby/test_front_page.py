"""The ways in."""

import re
from datetime import timedelta

from tables.contests.challenges import services as challenges
from tables.models import Player, Preset, SiteLimits, Table
from tables.play.services import operator, playing

from ..cast import Person, gather, play_out, play_round, start_challenge, start_match
from ..visitors import browser_of, form_on, words

STAKES = {"starting_chips": 50, "min_bet": 10, "max_bet": 10, "rebuys": False}
COINS = {"name": "Coins", "preset": "coins", **STAKES}


def test_play_now_is_one_post_from_a_bet_under_a_made_up_name(db):
    page = browser_of().post("/play/", follow=True)
    assert form_on(page, "Place bet")
    assert f"{Player.objects.get().name} 1,000" in words(page)


def test_play_now_returns_to_the_same_table_and_chips_even_after_leaving(db, deck):
    deck("T 9 T 9")
    ann = Person("Ann")
    link = browser_of(ann).post("/play/").url
    ann.token = link.split("/")[2]
    play_round(ann)
    ann.leave()
    assert browser_of(ann).post("/play/").url == link
    assert (len(ann.seats), ann.chips, Table.objects.count()) == (1, 1010, 1)
    assert Person("Bob", ann.token).sit().seats


def test_play_now_says_why_when_it_cannot(db):
    ann = Person("Ann")
    operator.ban(player=ann.player, banned=True)
    assert "has barred this player" in words(browser_of(ann).post("/play/"))
    SiteLimits.objects.update(new_tables=False)
    assert "turned off new tables" in words(browser_of().post("/play/"))


def checked(page):
    return set(re.findall(r'value="(\w+)"[^>]* checked', page.text))


def test_choices_are_remembered_until_the_site_stops_allowing_them(db):
    browser, european = browser_of(), Preset.objects.get(name="European").pk
    chosen = {"format": "match", "rounds": 30, "preset": european, "level": "hard"}
    browser.post("/", {"name": "Ann", "title": "Fridays", **chosen})
    page = browser.get("/")
    assert checked(page) == {"match", "30", str(european), "hard"}
    assert 'value="Fridays"' not in page.text
    SiteLimits.objects.update(most_rounds=20)
    assert checked(browser.get("/")) == {"match", "20", str(european), "hard"}


def test_a_match_is_the_first_choice_but_a_post_without_a_format_opens_a_table(db):
    page = browser_of().get("/")
    assert re.search(r'name="format"\s+value="(\w+)"[^>]*about-', page.text)[1] == "match"
    assert "match" in checked(page)
    browser_of().post("/", {"name": "Ann"})
    assert Table.objects.get().format == "table"


def test_a_newcomer_is_offered_a_lesson_and_a_log_in_until_they_have_logged_in(db):
    browser = browser_of(Person("Ann"))
    assert {"/learn/", "/account/log-in/?next=/"} <= links(browser.get("/"))
    password = dict.fromkeys(("password1", "password2"), "soft seventeen")
    browser.post("/account/register/", {"username": "ann", **password})
    assert "Log in" not in words(browser.get("/"))


def links(page):
    return set(re.findall(r'href="([^"]+)"', page.text))


def test_an_error_in_a_folded_choice_unfolds_it(db):
    def unfolded(**data):
        return 'class="fold options" open' in browser_of().post("/", data).text

    assert (unfolded(name=""), unfolded(name="Ann", seats=99)) == (False, True)


def test_games_that_wait_for_me_come_first(db):
    ann, _ = start_match()
    browser_of(ann).post("/play/")
    listed = words(browser_of(ann).get("/")).split("Back to your games")[1]
    assert re.match(r" Casino \w+ Waiting for you Round 1 of 3 as Ann 1,000 chips Casino", listed)


def test_coins_keeps_the_longest_game(db, deck):
    deck("T 9 T 9", *["T 9 7 9"] * 11)
    (ann,) = gather("Ann", **COINS)
    for rounds in (7, 5):
        for _ in range(rounds):
            play_round(ann)
        assert ann.seat.game_over
        assert "Your best is 7 rounds." in words(browser_of(ann).get("/best/"))
        ann.decide(playing.new_game)
    assert "How long can you last? Your best is 7 rounds." in words(browser_of(ann).get("/"))


def test_the_manifest_names_icons_that_are_served_at_their_sizes(db, client):
    address = re.search(r'rel="manifest" href="([^"]+)"', client.get("/").text)[1]
    icons = client.get(address).json()["icons"]
    for icon, size in zip(icons, (192, 512), strict=True):
        picture = b"".join(client.get(icon["src"]).streaming_content)
        assert (icon["sizes"], picture[16:24]) == (f"{size}x{size}", size.to_bytes(4) * 2)


def test_an_ended_challenge_stays_for_a_week(db, clock):
    challenge, ann, bob = start_challenge(title="Fridays")
    play_out(ann)
    play_out(bob)
    challenges.close(challenge.token, player=ann.player)
    for person in (ann, bob):
        page = browser_of(person).get("/")
        assert "Fridays See who won the challenge" in words(page)
        assert f'href="{challenge.get_absolute_url()}"' in page.text
    clock.shift(timedelta(days=8))
    assert "See who won" not in words(browser_of(bob).get("/"))
