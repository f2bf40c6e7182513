"""Whatever is sent to whatever route, the answer is never a 500.

No route or field is listed here. Routes come from the URLconf, and fields from the forms that the
pages show and from whatever else each view reads, such as the fields that scripts add.
"""

import random
import re
from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from itertools import product
from urllib.parse import quote

import pytest
from django.db import connection, transaction
from django.http import QueryDict
from django.test import Client
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from tables.clubs.forms import NewTableForm
from tables.coach import solutions
from tables.engine.rules import Rules
from tables.play.snapshot import snapshots
from tables.room.scene import _scenes

from .. import commits
from ..accounts.test_passphrase import ask_for
from ..cast import gather, play_out, play_round, start_challenge
from ..servers import ROOT
from ..visitors import browser_of
from .crawling import Form, Page, crawl, routes
from .scenes import SCENES

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.postgres]

HARSHEST = ["a\0b", "-1", "²", "9" * 20]
WORST = [*HARSHEST, "", "0", "٣", "NaN", "[]", "😀" * 30, "0001-01-01"]
ODD = [*WORST, " ", "\0", "\r\n", "\u202e", "9" * 15, "9" * 5000]
ODD += "1 ① 1e999 null true <b> '-- % 9999-12-31".split()
if connection.vendor == "postgresql":
    # The run on SQLite shows what forms and views make of each. These are what a database may
    # refuse: a NUL, a number out of a column's range, a long text and an early date.
    HARSHEST = ["a\0b", "9" * 20]
    WORST = [*HARSHEST, "-1", "😀" * 30, "0001-01-01"]
SOUND_TEXT = "25"  # which will do for a name, an amount or a line of chat
CSRF_FIELD, CSRF_TOKEN = "csrfmiddlewaretoken", "c" * 32
DJANGOS_WORDS = re.compile(
    rb"Select a valid|Enter a (valid|whole|number)|field is required|Ensure this|Null characters"
)
PARAMETER = re.compile(r"<\w+:(\w+)>")


class AtTheView(MiddlewareMixin):
    """The last middleware, so it sees only the requests that every other let through."""

    def process_view(self, request, *view):
        request.fields_read = {}  # true where the value was read, and not only its presence
        request.GET, request.POST = (
            Noting.over(data, request.fields_read) for data in (request.GET, request.POST)
        )


class Noting(QueryDict):
    @classmethod
    def over(cls, data, read):
        noting = cls()
        dict.update(noting, data.lists())
        noting.read = read
        return noting

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.read = {}

    def __getitem__(self, name):
        self.read[name] = True
        return super().__getitem__(name)

    def __contains__(self, name):
        self.read.setdefault(name, False)
        return super().__contains__(name)


def reached_its_view(response):
    return hasattr(response.wsgi_request, "fields_read")


@pytest.fixture(autouse=True)
def _watched(settings, monkeypatch):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.AtTheView"]
    assert solutions.solution(Rules(), for_play=True, wait=120)
    assert solutions.indices_for(Rules(), wait=120)  # some drills have no form without them
    # Odd input is the subject here, and not the solving of whatever rules it happens to spell.
    monkeypatch.setattr(solutions.Solver, "_ask", lambda *args: None)


@contextmanager
def undone():
    before = {recent: recent._kept.copy() for recent in (snapshots, _scenes)}
    with transaction.atomic():
        with commits.imitated(transaction.get_connection()):
            yield
        transaction.set_rollback(True)
    commits.forget_cached_tables()
    for recent, kept in before.items():
        recent._kept.update(kept)  # which are true again, and slow to make


def check(send):
    with undone():
        response = send()
    assert response.status_code < 500 or response.request["PATH_INFO"] == "/healthz"  # no sweeper
    if not (response.streaming or response.request["PATH_INFO"].startswith("/admin/")):
        assert not DJANGOS_WORDS.search(response.content)
    return response


class Sender:
    """Sends odd values once to each field of each route, from a browser that passes for real."""

    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)
        self.tried = {}  # the fields, by method and route
        self.choices = set()  # fields that some form has shown as a list or a box to tick
        self.not_allowed = set()  # methods and routes

    def send(self, browser, form, changes, *, htmx=False, path=None):
        self.client.cookies = deepcopy(browser.cookies)
        self.client.cookies["csrftoken"] = CSRF_TOKEN
        self.client.cookies["tz"] = quote(next(iter(changes.values()), "UTC"))
        blank = {name: SOUND_TEXT for name in form.typed if not form.values[name]}
        data = form.values | blank | dict(list(form.buttons.items())[:1]) | changes
        data |= {CSRF_FIELD: CSRF_TOKEN} if form.method == "post" else {}
        headers = {"HX-Request": "true"} if htmx else {}
        request = getattr(self.client, form.method)
        try:
            return check(partial(request, path or form.url, data, headers=headers))
        except Exception as error:
            error.add_note(f"{form.method} {path or form.url} {data!r:.2000} {headers}")
            raise

    def fields_read(self, browser, form):
        """None if the form, as it stands, does not get through to a view that takes it."""
        response = self.send(browser, form, {})
        if response.status_code == 405:
            self.not_allowed.add((form.method, form.match.route))
        stopped = response.status_code in (403, 404, 405) or response.get("X-Refusal") == "stale"
        if stopped or not reached_its_view(response):
            return None
        return response.wsgi_request.fields_read

    def try_form(self, browser, form):
        """False if it does not get through."""
        key, shown = (form.method, form.match.route), {*form.values, *form.buttons, *form.chosen}
        if key in self.tried and shown - {CSRF_FIELD} <= self.tried[key]:
            return True
        if (read := self.fields_read(browser, form)) is None:
            return False
        fields = {*shown, *read} - {CSRF_FIELD, ""}
        known = key in self.tried
        new = fields - self.tried.setdefault(key, set())
        self.tried[key] |= fields
        self.choices |= form.chosen
        valued = {name for name in new if read.get(name)}
        entered = valued & (form.typed | self.choices)
        trials = [({name}, "") for name in sorted(new - valued)]
        for group in filter(None, (entered, valued - entered)):
            trials += [(group, value) for value in WORST]
            # One field's error may hide another's. Django checks every choice, whatever the rest.
            alone = sorted(group - self.choices) if len(group) > 1 else []
            trials += [({name}, value) for name in alone for value in HARSHEST]
        for turn, (group, value) in enumerate(trials):
            response = self.send(browser, form, dict.fromkeys(group, value), htmx=turn % 4 > 0)
            if form.method == "post":
                assert reached_its_view(response), (form, group, value)
            if form.method == "post" and group <= form.typed | form.chosen:
                assert response.status_code != 404, (form, group, value)
                assert response.get("X-Refusal") != "stale", (form, group, value)
        if new or not known:
            self.try_anything(browser, form, sorted(fields))
        return True

    def try_anything(self, browser, form, fields):
        """From a stranger, with odd parts in its address, and with odd values mixed."""
        route, parts, dice = form.match.route, form.match.kwargs, random.Random(form.match.route)
        self.send(Client(), form, {})
        for name, value in product(parts, ["a\0b", "9" * 20, odd_text(dice)]):
            self.send(browser, form, {}, path=filled(route, parts | {name: value}))
        for visitor in (Client(), browser, browser) if fields else ():
            some = dice.sample(fields, dice.randint(1, min(len(fields), 4)))
            self.send(visitor, form, {name: odd_text(dice) for name in some})


def odd_text(dice):
    if dice.random() < 0.6:
        return dice.choice(ODD)
    last = dice.choice([0x7F, 0x2FF, 0xD7FF, 0x10FFFF])
    text = "".join(chr(dice.randint(0, last)) for _ in range(dice.randint(1, 30)))
    return text.encode(errors="ignore").decode()  # no browser can send half of a surrogate pair


def filled(route, parts):
    return "/" + PARAMETER.sub(lambda found: quote(str(parts[found[1]])), route)


def unlinked(sender, parts):
    """Requests that no page has led to, made from the parts of an address that one has."""
    for route, method in product(routes(), ("get", "post")):
        known = dict.fromkeys(re.findall(r"<int:(\w+)>", route), 1) | parts
        wanted = (method, route) not in {*sender.tried, *sender.not_allowed}
        if wanted and set(known) == set(PARAMETER.findall(route)):
            yield Form(method, filled(route, known))


def fields_in_templates():
    control = re.compile(r'<(?:input|select|textarea|button)\b[^<]*?\sname="(\w+)"')
    pages = (path for path in (ROOT / "templates").rglob("*.html") if path.parent.name != "admin")
    return {name for path in pages for name in control.findall(path.read_text())}


def fields_in_views():
    read = re.compile(r'request\.(?:GET|POST)(?:\.get\(|\[|, )"(\w+)"')
    return {
        name for path in (ROOT / "tables").rglob("*.py") for name in read.findall(path.read_text())
    }


def try_the_passphrase_page(sender, browser):
    """It stands in front of the views, so the proof that it was reached is its own refusal."""
    ask_for("soft seventeen")
    asking = browser.post("/", {"name": "Ann"})
    (form,) = (form for form in Page(asking).forms if form.typed)
    for name, value in product(form.values.keys() - {CSRF_FIELD}, WORST):
        reply = sender.send(browser, form, {name: value})
        assert reply["X-Refusal"] == asking["X-Refusal"]
    sender.tried["post", "the passphrase page"] = set(form.values)


@pytest.mark.first
@pytest.mark.slow
def test_every_field_of_every_route(deck, seeded_shoes, clock):
    sender, visited, addresses = Sender(), set(), {}
    for scene in SCENES:
        for browser, start in scene(deck, clock):
            for form in crawl(browser, start, visited):
                assert sender.try_form(browser, form) or form.method == "get", form
                addresses.setdefault(tuple(form.match.kwargs.items()), []).append(browser)
    for parts, browsers in addresses.items():
        for browser in (browsers[0], browsers[-1]):
            for form in unlinked(sender, dict(parts)):
                sender.try_form(browser, form)
    try_the_passphrase_page(sender, browser_of())

    missed = set(routes()) - {route for _, route in sender.tried}
    fields = {*fields_in_templates(), *fields_in_views(), *NewTableForm(None).fields}
    missed |= fields.difference(*sender.tried.values())
    assert not missed, "scenes.py needs a scene that shows these"


@pytest.mark.parametrize("finished", [False, True])
def test_every_route_of_a_table_at_an_entrants_own(finished):
    _, ann = start_challenge("Ann")
    sound = {"name": "Cy", "decision": ann.seat.decision, "seat": ann.seat.id, "holding": 1}
    if finished:
        play_out(ann)
    browser = browser_of(ann)
    paths = [filled(route, defaultdict(lambda: 1, token=ann.token)) for route in routes()]
    for path in (path for path in paths if path.startswith(f"/t/{ann.token}/")):
        check(partial(browser.get, path))
        reply = check(partial(browser.post, path, sound))
        assert reached_its_view(reply) or path.endswith("/screen/")  # which an entry never has


@pytest.fixture
def ann():
    ann, bob = gather()
    play_round(ann, bob)
    return ann


@pytest.mark.parametrize(
    "path", ["sitelimits/1/change/", "siteprofile/1/change/", "preset/add/", "table/{}/change/"]
)
def test_an_admin_form(path, ann, admin_client):
    url = f"/admin/tables/{path.format(ann.row.pk)}"
    fields = admin_client.get(url).context["adminform"].form.fields
    for value in ODD:
        reply = check(partial(admin_client.post, url, dict.fromkeys(fields, value[:99])))
        assert reply.wsgi_request.fields_read.keys() & fields


def test_the_admins_log_in():
    browser, sender = browser_of(), Sender()
    forms = Page(browser.get("/admin/", follow=True)).forms
    assert forms
    assert all(sender.try_form(browser, form) for form in forms)


def test_the_admins_adjustment_and_search(ann, admin_client):
    adjust = {"action": "adjust", "_selected_action": ann.bankroll.pk, "apply": 1}
    for value in ODD:
        data = adjust | {"amount": value, "reason": value}
        reply = check(partial(admin_client.post, "/admin/tables/bankroll/", data))
        assert "amount" in reply.wsgi_request.fields_read
        search = dict.fromkeys(("q", "p", "state"), value)
        check(partial(admin_client.get, "/admin/tables/table/", search))


def test_every_write_but_the_choice_of_language_needs_the_csrf_token(ann):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = browser_of(ann).cookies
    paths = [filled(route, defaultdict(lambda: 1, token=ann.token)) for route in routes()]
    let_in = [path for path in (*paths, "/admin/login/") if browser.post(path).status_code != 403]
    assert let_in == [reverse("language")]
