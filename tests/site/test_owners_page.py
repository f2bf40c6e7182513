import pytest
from django.contrib.auth.models import User

from tables.accounts import services as accounts
from tables.accounts.owner import OWNER_COOKIE, owners_proof
from tables.common.refusals import Refusal
from tables.site import services, wifi

from ..accounts.test_account import SECRET, who
from ..cast import gather
from ..visitors import browser_of, form_on, words
from .owners import owners_browser, started_at_a_terminal

pytestmark = pytest.mark.django_db

LET_IN = "Let in friends on this Wi-Fi"
NEW = {"username": "ann", "password1": SECRET, "password2": SECRET}


@pytest.fixture(autouse=True)
def switch():
    with started_at_a_terminal() as switch:
        yield switch


def answers_to(browser):
    replies = [browser.get("/owner/"), browser.post("/owner/", NEW)]
    replies += [browser.post(f"/wifi/{action}/") for action in ("close", "open")]
    return {reply.status_code for reply in replies}


def test_the_owner_makes_the_admins_log_in_once_and_is_taken_there():
    browser = owners_browser()
    path, fields = form_on(browser.get("/owner/"), "Create the admin's log-in")
    assert "The site today" in words(browser.post(path, fields | NEW, follow=True))
    again = browser.post(path, fields | NEW | {"username": "bob"}, follow=True)
    assert "already has an admin log-in" in words(again)
    user = User.objects.get()
    assert (user.username, user.is_superuser, user.check_password(SECRET)) == ("ann", True, True)
    assert who(browser).user is None


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"password2": "something else"}, "match"),
        ({"username": "BOB"}, "already exists"),
    ],
)
def test_a_poor_log_in_is_refused_and_no_players_account_is_taken_over(changes, reason):
    User.objects.create_user("bob")
    assert reason in words(owners_browser().post("/owner/", NEW | changes))
    assert not User.objects.filter(is_staff=True).exists()


@pytest.mark.parametrize("rights", [{"is_staff": True}, {"is_superuser": True, "is_active": False}])
def test_a_site_that_has_an_operator_gets_no_second(rights):
    User.objects.create_user("first", **rights)
    browser = owners_browser()
    assert "password" not in browser.get("/owner/").text
    browser.post("/owner/", NEW)
    with pytest.raises(Refusal, match="already has"):  # as when two posts come together
        services.make_first_operator(user=User(username="second"))
    assert User.objects.count() == 1


def test_neither_this_computers_address_nor_the_owners_player_makes_an_owner(switch):
    phone = browser_of()  # which calls from 127.0.0.1, as a tunnel or a proxy does
    phone.post(f"/carry/{accounts.start_handover(player=who(owners_browser()))}/")
    guesser = browser_of()
    guesser.cookies[OWNER_COOKIE] = "0" * 64
    for browser in (browser_of(), phone, guesser):
        assert answers_to(browser) == {403}
        assert "Your site" not in words(browser.get("/"))
    assert (User.objects.count(), switch.origins) == (0, [])


@pytest.mark.parametrize("next_run", ["at a terminal", ""])
def test_a_restart_ends_it(settings, next_run):
    browser = owners_browser()
    settings.RUN_ID = next_run
    assert answers_to(browser) == {403}


def test_a_site_that_runs_as_a_service_has_no_owner(settings):
    settings.RUN_ID, browser = "", browser_of()
    browser.cookies[OWNER_COOKIE] = owners_proof()
    assert answers_to(browser) == {403}


def test_it_stays_with_the_browser_through_a_log_in_and_goes_to_no_account():
    User.objects.create_user("eve", password=SECRET)
    here, elsewhere = owners_browser(), browser_of()
    for browser in (here, elsewhere):
        browser.post("/account/log-in/", {"username": "eve", "password": SECRET})
    assert [one.get("/owner/").status_code for one in (here, elsewhere)] == [200, 403]


def test_the_invite_lets_friends_in_and_closing_asks_first(switch):
    ann, bob = gather()
    browser, table = owners_browser(ann), f"/t/{ann.token}/"
    guests = words(browser_of(bob).get(table, headers={"Host": "localhost"}))
    assert (LET_IN in guests, "use the browser that the site opened" in guests) == (False, True)
    assert "Copy link" not in words(closed := browser.get(table))
    assert browser.post(*form_on(closed, LET_IN)).url == table
    asking = browser.post(*form_on(browser.get("/owner/"), "Close to the Wi-Fi"))
    assert switch.origins
    browser.post(*form_on(asking, "Close to the Wi-Fi"))
    assert not switch.origins


def test_a_tables_big_screen_offers_to_let_friends_in_before_it_shows_a_qr_code(settings, switch):
    ann, _bob = gather()
    browser, screen = owners_browser(ann), f"/t/{ann.token}/screen/"
    assert "Scan to join" not in words(closed := browser.get(screen))
    assert browser.post(*form_on(closed, LET_IN)).url == screen
    settings.LOCAL_URLS = switch.origins
    assert "Scan to join" in words(browser.get(screen))


@pytest.mark.parametrize("kind", ["challenge", "tournament"])
def test_a_contests_big_screen_gets_a_new_qr_code_when_friends_are_let_in(settings, kind):
    browser = owners_browser()
    screen = browser.post("/", {"name": "Ann", "format": kind}).url + "screen/"
    have = {"have": browser.get(screen).context["signature"]}
    assert browser.get(screen, have, headers={"HX-Request": "true"}).status_code == 204
    settings.LOCAL_URLS = ["http://192.168.1.5:8000"]
    redrawn = browser.get(screen, have, headers={"HX-Request": "true"})
    assert redrawn.context["link"].url.startswith("http://192.168.1.5:8000/c/")


@pytest.mark.parametrize("back", ["//cards.example/", "https://cards.example/", "/a\nb", "home"])
def test_letting_friends_in_leads_only_to_this_site(back):
    assert owners_browser().post("/wifi/open/", {"next": back}).url == "/owner/"


def test_a_site_that_cannot_be_opened_says_why(switch, monkeypatch):
    browser, switch.refusal = owners_browser(), "No Wi-Fi."
    assert "No Wi-Fi." in words(browser.post("/wifi/open/", follow=True))
    monkeypatch.setattr(wifi, "switch", None)  # as with several workers
    page = words(browser.post("/wifi/open/", follow=True))
    assert ("was set when it started" in page, LET_IN in page) == (True, False)
