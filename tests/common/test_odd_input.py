"""Whatever is sent to whatever route, the answer is never a 500."""

import re
from functools import partial
from urllib.parse import quote

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from tables import urls
from tables.coach import solutions
from tables.contests.challenges import services
from tables.engine.rules import KEYS
from tables.play.services.opening import Setup

from ..cast import all_bet, gather, play_out, play_round, start_challenge
from ..visitors import browser_of

pytestmark = pytest.mark.usefixtures("transactional_db")  # so that tables are cached

WORST = ["", "a\0b", "-1", "0", "٣", "²", "NaN", "9" * 20, "[]", "😀" * 30, "0001-01-01"]
ODD = [*WORST, " ", "\0", "\r\n", "\u202e", "9" * 15, "9" * 5000]
ODD += "1 ① 1e999 null true <b> '-- % 9999-12-31".split()
FIELDS = [
    *"name bet decision move seat holding text on seed commitment preset level seats clock".split(),
    *"starting_chips rebuys min_bet max_bet page step since until table have cards asked".split(),
    *"right mistake username password password1 password2 old_password sure q".split(),
    *"fact turn time count".split(),
    *"once ask earlier tried upto round via entrant race format rounds hours title".split(),
    *KEYS,
]
odd = st.one_of(st.sampled_from(ODD), st.text(max_size=30))
ROUTES = [f"t/<slug:token>/{route.pattern}" for route in urls.at_table]
ROUTES += [f"c/<slug:token>/{route.pattern}" for route in urls.at_challenge]
ROUTES += [str(route.pattern) for route in urls.urlpatterns[2:]] + ["admin/login/"]


@pytest.fixture
def ann(deck, monkeypatch):
    # Odd input is the subject here, and not the solving of whatever rules it happens to spell.
    monkeypatch.setattr(solutions.Solver, "_ask", lambda *args: None)
    deck("T T 9 9 9 9", "8 T 9 8 9 9" + " 5" * 40)
    ann, bob = gather()
    play_round(ann, bob)
    return ann, bob


def check(send):
    with transaction.atomic():
        response = send()
        transaction.set_rollback(True)
    assert response.status_code < 500 or response.request["PATH_INFO"] == "/healthz"  # no sweeper


@pytest.mark.parametrize("route", ROUTES)
def test_a_route(route, ann):
    ann, bob = ann
    if any(word in route for word in ("move", "hint", "stand", "leave", "close")):
        all_bet(ann, bob)
    real = {
        "token": ann.token,
        "public_id": ann.row.round.public_id,
        "number": "1",
        "key": "k",
        "name": "running",
    }
    if route.startswith("history"):
        real["public_id"] = ann.player.sittings.get().public_id
    sound = {"name": "Ann", "decision": ann.seat.decision, "seat": ann.seat.id, "holding": 1}
    sound |= {"bet": 10, "text": "hi", "username": "ann", "password": "secret", "cards": "6c 8h 8d"}
    if route.startswith("c/"):
        setup = Setup(format="challenge", rounds=3)
        challenge = services.create(host=ann.player, name="Ann", setup=setup)
        real["token"] = challenge.token
        bob.enter(challenge)
        play_out(ann.enter(challenge))
        services.lock(challenge.token, player=ann.player, locked=False, racing="drop" in route)
    browsers = [browser_of(ann), browser_of()]

    def send(browser, method, parts, data, **headers):
        path = re.sub(
            r"<\w+:(\w+)>", lambda found: quote(parts.get(found[1], real[found[1]])), route
        )
        browser.cookies = (browser_of(ann) if browser is browsers[0] else Client()).cookies
        browser.cookies["tz"] = quote(str(data.get("since", "UTC")))
        check(lambda: getattr(browser, method)(f"/{path}", sound | data, headers=headers))

    for value in WORST:  # every field at once, and then every field but those that let the post in
        data = dict.fromkeys(FIELDS, value[:20])
        send(browsers[0], "get", {}, data, HX_Request="true")
        keep = {key: sound[key] for key in ("decision", "seat", "holding")}
        send(browsers[0], "post", {}, data | keep, HX_Request="true")

    @settings(max_examples=12)
    @given(
        st.sampled_from(browsers),
        st.sampled_from(["get", "post"]),
        st.dictionaries(st.sampled_from(list(real)), odd, max_size=1),
        st.dictionaries(st.sampled_from(FIELDS), odd, max_size=4),
    )
    def any_request(browser, method, parts, data):
        send(browser, method, parts, data)

    any_request()


@pytest.mark.parametrize("finished", [False, True])
def test_every_route_of_a_table_at_an_entrants_own(finished):
    _, ann = start_challenge("Ann")
    sound = {"name": "Cy", "decision": ann.seat.decision, "seat": ann.seat.id, "holding": 1}
    if finished:
        play_out(ann)
    for route in urls.at_table:
        path = f"/t/{ann.token}/{route.pattern}".replace("<int:number>", "1")
        check(partial(browser_of(ann).get, path))
        check(partial(browser_of(ann).post, path, sound))


@pytest.mark.parametrize("path", ["sitelimits/1/change/", "preset/add/", "table/{}/change/"])
def test_an_admin_form(path, ann, admin_client):
    url = f"/admin/tables/{path.format(ann[0].row.pk)}"
    fields = admin_client.get(url).context["adminform"].form.fields
    for value in ODD:
        check(partial(admin_client.post, url, dict.fromkeys(fields, value[:99])))


def test_the_admins_adjustment_and_search(ann, admin_client):
    adjust = {"action": "adjust", "_selected_action": ann[0].bankroll.pk, "apply": 1}
    for value in ODD:
        data = adjust | {"amount": value, "reason": value}
        check(partial(admin_client.post, "/admin/tables/bankroll/", data))
        search = dict.fromkeys(("q", "p", "state"), value)
        check(partial(admin_client.get, "/admin/tables/table/", search))


def test_every_write_needs_the_csrf_token(ann):
    ann, _ = ann
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = browser_of(ann).cookies
    for route in ROUTES:
        path = re.sub(r"<\w+:\w+>", "1", route.replace("<slug:token>", ann.token))
        assert browser.post(f"/{path}").status_code == 403
