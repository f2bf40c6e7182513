"""Every page and phase in a made-up language. The players' names have no Latin letters."""

import ast
import re

import pytest
from django.template.base import Template
from django.utils import timezone, translation

from tables.accounts import services as players
from tables.clubs import next_game, one_tap
from tables.coach import services as grading
from tables.coach.practice.selectors import DRILLS
from tables.coach.solutions import Solver, indices_for
from tables.common.html_cache import forget
from tables.contests.daily import services as daily
from tables.contests.matches import services as matches
from tables.contests.tournaments import services as tournaments
from tables.engine.rules import Rules
from tables.models import Bankroll, Message, Preset, Setup, SiteLimits, SiteProfile, Table
from tables.models.notices import Notice, worded
from tables.play.services import bots, hosting, operator, playing, seating
from tables.words.rules import lettering, rule_lines

from ..accounts.test_account import SECRET
from ..accounts.test_passphrase import ask_for
from ..cast import Person, all_bet, finish_review, gather, grade_all, play_round, settle, sweep
from ..coach.puzzling import first_puzzle, solver_catches_up
from ..coach.test_practice import hidden_fields
from ..contests.tournaments import Night
from ..pseudo import misspelt_numbers, outside_brackets, unmarked
from ..remote import Remote, messages
from ..servers import ROOT
from ..site.owners import owners_browser, started_at_a_terminal
from ..visitors import act, browser_of, table_page, words


class Reader:
    """Reads pages in the made-up language, and notes what is left in English."""

    def __init__(self, language):
        self.language, self.english, self.templates = language, {}, set()

    def read(self, person, path, data=None, **headers):
        browser = person if hasattr(person, "cookies") else browser_of(person)
        send = browser.get if data is None else browser.post
        page = send(path, data, headers={"Accept-Language": self.language, **headers}, follow=True)
        if found := unmarked(page.text) | misspelt_numbers(page.text):
            self.english.setdefault(path, set()).update(found)
        return page

    def look(self, *people):
        for person in people:
            self.read(person, f"/t/{person.token}/")


def at_the_table(reader, deck, clock):
    deck("8 A T A 8 K 6 9 3 T T T")
    ann, bob, cy = gather(
        "Аня Боря Сеня", starting_chips=35, rebuys=False, seats=4, clock_seconds=120
    )
    path, watcher = f"/t/{ann.token}/", Person("Зоя", ann.token)
    reader.look(ann, watcher)
    reader.read(watcher, f"{path}sit/", {"name": bob.name, "ask": ""})
    for action, data in [
        *(("bet", {"bet": typed}) for typed in ("", "?", "1", "50%", "7.5", "99")),
        ("say", {"text": "Ouch."}),
        ("say", {"text": ""}),
        ("move", {"move": "hit"}),
        ("rename", {"seat": ann.seat.id, "name": "Анна"}),
        ("counting", {"on": ""}),
        ("corrections", {"on": ""}),
        ("give-count", {"count": "?"}),
        ("mute", {"seat": cy.seat.id, "on": ""}),
        ("lock", {"on": ""}),
    ]:
        reader.read(ann, f"{path}{action}/", {"decision": ann.seat.decision, **data})
    all_bet(ann, bob)
    reader.look(ann, cy, watcher)
    cy.bet(20)
    reader.look(ann, bob)
    reader.read(ann, f"{path}hint/")
    reader.read(ann, f"{path}leave/", {"ask": ""})
    ann.move("insure")
    bob.move("even_money")
    cy.move("decline")
    reader.read(ann, f"{path}hint/")
    ann.move("split")
    reader.look(ann, bob)
    ann.move("double" if "double" in ann.seat.moves else "stand", "hit")
    reader.look(cy)
    clock.shift(61)
    sweep()
    reader.look(ann)
    clock.shift(61)
    sweep()
    bob.call(seating.sit_out, seat_id="", out=True)
    operator.change_limits(ann.token, min_bet=30, max_bet=30, seat_count=3)
    reader.look(ann, bob, cy)
    ann.call(hosting.lock, locked=False)
    reader.look(watcher)
    ann.call(hosting.remove, seat_id=str(cy.seat.id))
    operator.ban(player=watcher.player, banned=True)
    ann.call(bots.fill_seats)
    reader.look(cy, watcher)
    players.delete(player=cy.player)
    reader.look(cy)
    reader.read(ann, f"{path}next/")
    ann.call(next_game.bring_everyone, setup=Setup())
    reader.look(ann)
    return ann


def on_a_shared_device(reader, deck):
    deck("T T 9 9 7 9")
    (phone,) = gather("Оля", starting_chips=10, level="hard", rules={"decks": 1, "penetration": 0})
    phone.sit("Коля").bet()
    reader.look(phone)
    phone.bet()
    phone.move("stand", "stand")
    reader.look(phone)
    phone.decide(playing.rebuy)
    phone.call(seating.sit_out, seat_id=str(phone.seat.id), out=True)
    reader.look(phone)
    phone.leave()
    reader.look(phone)
    return phone


def with_side_bets(reader, deck):
    deck("8h 6c 8d T K")
    (ann,) = gather("Аня", Preset.objects.get(key="vegas").rules)
    ann.bet(side_bets={"pairs": 5, "three_card": 5, "dealer_bust": 5})
    reader.read(ann, f"/t/{ann.token}/")
    ann.move("stand")
    for path in (f"/t/{ann.token}/", ann.player.sittings.get().get_absolute_url()):
        reader.read(ann, path)


def with_the_coach(reader, deck):
    deck(*["T 4 2 T 9"] * 3)
    (ann,) = gather("Аня")
    path = f"/t/{ann.token}/"
    reader.read(ann, f"{path}quiz/", {"on": ""})
    for _ in range(3):
        play_round(ann)
    reader.look(ann)
    reader.read(ann, f"{path}give-count/", {"round": 3, "count": 9})
    reader.read(ann, "/trainer/mistakes/")
    reader.read(ann, "/trainer/", {"cards": "4c Th 2d", "move": "stand"})


def with_a_beginner(reader):
    ann, bob = gather("Аня Боря", format="match")
    reader.read(ann, f"/t/{ann.token}/give-hints/", {"seat": bob.seat.id, "on": ""})
    reader.look(ann, bob)


def in_a_match(reader, deck):
    ann, bob, cy = gather(
        "Аня Боря Сеня", format="match", rounds=3, seats=3, title="Клуб", hints=True
    )
    path, watcher = f"/t/{ann.token}/", Person("Зоя", ann.token)
    reader.look(ann, bob, watcher)
    reader.read(watcher, f"{path}watch/", {"name": "Зоя", "queue": ""})
    ann.call(matches.start)
    Table.objects.update(first_seat=1)
    Bankroll.objects.filter(pk=cy.bankroll.pk).update(balance=1000)  # one bet from going out
    deck("T T T 9 8 8 7 9")
    ann.bet()
    reader.look(ann, bob)
    all_bet(bob, cy)
    reader.look(bob, watcher)
    reader.read(None, f"{path}screen/")
    for person in (ann, bob, cy):
        person.move("stand")
    reader.look(ann, cy)
    settle(deck, (ann, "push"), (bob, "push"))
    reader.look(ann, cy)
    deck("T T 9 8 8 9")
    reader.read(ann, f"{path}hint/")
    all_bet(ann, bob)
    reader.look(ann, cy)
    while ann.table.in_play:
        next(person for person in (ann, bob) if person.seat.moves).move("stand")
    reader.look(ann, cy)
    settle(deck, (ann, "win"), (bob, "push"))
    reader.look(ann, watcher)
    reader.read(ann, f"{path}club/join/", {"kept": bob.bankroll.pk, "joined": cy.bankroll.pk})
    reader.read(ann, ann.row.contest.result_url)
    finish_review(ann)
    for person in (ann, bob, cy, watcher):
        reader.read(person, ann.row.review_url)
    for page in (ann.row.contest.result_url, "/history/", f"{path}club/"):
        reader.read(bob, page)
    return ann, bob


def on_the_next_night(reader, clock, ann, bob):
    first, newcomer = f"/t/{ann.token}/", Person("Зоя")
    held = ann.call(next_game.play_next, setup=Setup(format="challenge", rounds=3, held=True))
    path = held.get_absolute_url()
    reader.look(bob)
    reader.look(bob.enter(held))
    reader.read(newcomer, f"{path}enter/", {"name": newcomer.name})
    for page in ("", "screen/"):
        reader.read(ann, path + page)
    reader.read(ann, f"{path}let-in/", {"member": newcomer.player.memberships.get().pk})
    reader.read(ann, f"{path}start/", {})
    for action in ("lock", "close", "drop"):
        reader.read(ann, f"{path}{action}/", {"ask": "", "on": ""})
    play_round(bob)
    reader.read(ann, f"{path}close/", {})
    clock.shift(301)
    sweep()
    reader.read(ann, path)
    table = next_game.play_next(held.token, player=ann.player, setup=Setup())
    reader.read(ann, f"{table.get_absolute_url()}close/", {})
    clock.shift(61)
    for data in (None, {"name": bob.name}):
        reader.read(Person("Борис"), f"{first}claim/", data)
    reader.read(ann, first)


def in_a_tournament(reader, deck):
    SiteLimits.objects.update(max_seats=2)
    night, late = Night(called=["Аня", "Боря", "Сеня", "Зоя"], rounds=1), Person("Яна")

    def look_everywhere():
        for person in (night.host, night.people[1], late):
            reader.read(person, night.url)
            reader.read(person, f"{night.url}table/")
        reader.read(None, f"{night.url}screen/")
        reader.read(late, f"{night.url}board/")

    reader.read(late, Night(called=["Юля"]).url)  # which has room
    look_everywhere()
    night.start().by_host(tournaments.pause)
    look_everywhere()
    night.by_host(tournaments.pause)
    one, two = night.heats
    level = night.at(one)
    for _ in range(4):  # and then by lot
        night.play(deck, one)
    reader.look(*level)
    *_, fan = night.play_out(deck, two)
    reader.read(fan, night.url)
    look_everywhere()
    night.start()
    reader.read(fan, f"{night.url}table/")
    winner, _ = night.play_out(deck, night.final)
    look_everywhere()
    grade_all()  # two graded games make a chart
    reader.read(winner, "/history/")


def in_a_challenge(reader, clock):
    ann, bob = Person("Аня"), Person("Боря")
    made = next_game.first_game(host=ann.player, name="Аня", setup=Setup("challenge", rounds=3))
    for challenge in (made, daily.todays()):
        path = challenge.get_absolute_url()
        for person in (ann, bob):
            reader.read(person, path)
            entered = reader.read(person, f"{path}enter/", {"name": person.name})
            person.token = entered.request["PATH_INFO"].split("/")[2]
        reader.read(bob, f"{path}rounds/")
        reader.read(bob, f"/t/{ann.token}/")
        reader.read(None, f"{path}screen/")
        while ann.seats:
            play_round(ann)
        play_round(bob)
        reader.read(ann, path)
        reader.read(ann, f"{path}lock/", {"race": ""})
        clock.shift(121)
        for page in ("", "screen/", "board/?upto=1", "rounds/", "proof.json"):
            reader.read(ann, path + page)
        reader.look(ann, bob)
        reader.read(bob, "/")
        while bob.seats:
            play_round(bob)
        sweep()
        for page in ("", "screen/", "club/"):
            reader.read(ann, path + page)
    late = Person("Яна").enter(daily.todays())
    clock.shift(daily.end_of(daily.today()) - timezone.now())
    reader.read(late, "/daily/")


def against_bots(reader):
    ann = Person("Аня")
    reader.read(ann, "/play/", {"format": "match", "level": "?"})
    ann.token = one_tap.play_bots(player=ann.player, usual=Setup()).token
    reader.look(ann)
    ann.bet()
    ann.call(hosting.close)
    reader.look(ann)
    reader.read(ann, "/")


def on_the_path(reader):
    assert indices_for(Rules(), wait=120)
    browser = browser_of()
    first_puzzle(browser)
    for name in DRILLS:
        path = f"/practice/{name}/"
        fields = hidden_fields(reader.read(browser, path))
        for given in ({"count": "?"}, {"count": 1}, {"move": "hit"}, {"move": "stand"}):
            reader.read(browser, path, fields | given)
    reader.read(browser, "/practice/")
    for given in ({"move": 10}, {"move": "hit"}):
        solver_catches_up()
        fields = hidden_fields(reader.read(browser, "/practice/last-round/"))
        reader.read(browser, "/practice/last-round/", fields | given)


def as_the_owner(reader):
    SiteProfile(pk=1, name="Клуб", operator="Аня", contact="Аня", notice="Пятница").save()
    with started_at_a_terminal():
        browser = owners_browser()
        for path in ("/about/", "/owner/"):
            reader.read(browser, path)
            reader.read(None, path)
        reader.read(browser, "/owner/", {"username": "", "password1": "1", "password2": "1"})
        reader.read(browser, "/wifi/close/", {"ask": ""})
    SiteProfile.objects.all().delete()


def elsewhere(reader, ann):
    grading.grade_some()
    assert indices_for(Rules(), wait=120)
    table, browser = f"/t/{ann.token}/", browser_of(ann)
    replay = ann.row.round.get_absolute_url()
    for path in [
        *("/", "/rules/", "/strategy/", "/edge/", "/trainer/", "/trainer/mistakes/", "/history/"),
        *("/open/", f"{table}learn/", "/learn/?hand=0"),
        *(f"/learn/?hand={step}" for step in ("1&moves=stand", "2&moves=stand", "3", "4")),
        *(table + page for page in ("history/", "shoes/", "shoes/9.json", "summary/")),
        *(sitting.get_absolute_url() for sitting in ann.player.sittings.all()),
        *(f"{replay}?step={step}" for step in range(1, 16)),
        *(f"/account/{page}" for page in ("", "log-in/", "register/", "delete/")),
        *("/t/nope/", "/nope/", "/carry/nope/", "/history/?since=x", "/strategy/?hole_card=false"),
    ]:
        reader.read(browser, path)
    reader.read(None, "/history/")
    reader.read(None, "/", {"name": "", "seats": 9, "min_bet": "x", "max_bet": 0, "preset": 0})
    reader.read(browser, "/trainer/", {"cards": "6c 8h 8d", "move": "hit"})
    reader.read(None, re.search(r"/carry/\w+/", reader.read(browser, "/carry/", {}).text)[0])
    for password in ("1", SECRET):
        new = {"username": "аня", "password1": password, "password2": password}
        reader.read(browser, "/account/register/", new)
    reader.read(browser, "/account/password/")
    reader.read(browser, "/account/log-out/", {})
    ask_for("soft seventeen")
    for typed in ("", "нет"):
        reader.read(None, "/", {"passphrase": typed})
    SiteLimits.objects.update(passphrase="")


@pytest.mark.usefixtures("answers")
@pytest.mark.first
def test_no_page_or_phase_has_unmarked_text(db, solved, made_up_language, deck, clock, monkeypatch):
    reader, render = Reader(made_up_language), Template._render
    monkeypatch.setattr(
        Template, "_render", lambda self, c: reader.templates.add(self.name) or render(self, c)
    )
    forget()
    SiteLimits.objects.update(highest_bet=400)
    ann = at_the_table(reader, deck, clock)
    elsewhere(reader, ann)
    as_the_owner(reader)
    on_a_shared_device(reader, deck)
    on_the_path(reader)
    with_side_bets(reader, deck)
    with_the_coach(reader, deck)
    on_the_next_night(reader, clock, *in_a_match(reader, deck))
    against_bots(reader)
    with_a_beginner(reader)
    in_a_challenge(reader, clock)
    in_a_tournament(reader, deck)
    monkeypatch.setattr(Solver, "_find", lambda *args: None)
    monkeypatch.setattr(Solver, "_ask", lambda *args: None)
    for path in (
        "/strategy/",
        "/edge/",
        (newcomer := gather("Яна")[0]).player.sittings.get().get_absolute_url(),
    ):
        play_round(newcomer)
        reader.read(newcomer, path)
    assert reader.english == {}
    ours = {str(p.relative_to(ROOT / "templates")) for p in (ROOT / "templates").rglob("*.html")}
    assert {name for name in ours - reader.templates if not name.startswith("admin/")} == set()


def test_the_check_finds_unmarked_text():
    page = '<p title="Oops">⟦Bet ⟦10⟧ <b>now</b>⟧ or never</p>'
    assert unmarked(page) == {"Oops", "or", "never"}
    page = '<rect x="1,5%" y="1.5%"/>7.50 1,000 7,50'
    assert misspelt_numbers(page) == {"1,5%", "7.50", "1,000"}


def test_every_notice_and_rule_is_marked(db, made_up_language):
    values = {"old": "Я", "chips": 5, "seats": 2, "lowest": 1, "highest": 2, "amount": 1}
    with translation.override(made_up_language):
        phrases = [worded(notice, "Я", values) for notice in Notice]
        for rules in (Rules(**preset.rules).hard() for preset in Preset.objects.all()):
            phrases += [*rule_lines(rules), *lettering(rules)]
        assert {outside_brackets(str(phrase)).strip() for phrase in phrases} == {""}


def test_every_refusal_has_a_code_and_is_marked_unless_it_is_the_operators():
    faults = []
    for path in (ROOT / "tables").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("Refusal", "Stale"):
                plain = isinstance(call.args[0], ast.Constant | ast.JoinedStr)
                if not call.keywords or (plain and path.name != "operator.py"):
                    faults.append(f"{path.name}:{call.lineno}")
    assert faults == []


def test_a_refusal_sends_its_code(db):
    _, bob = gather()
    assert act(bob, "close")["X-Refusal"] == "not_host"


def test_a_notice_is_stored_as_data_and_one_stored_as_text_still_shows(db):
    (ann,) = gather("Ann")
    assert list(Message.objects.values_list("code", "text")) == [("sat", "")]
    Message.objects.create(table=ann.row, bankroll=ann.bankroll, notice=True, text="rebought for 9")
    assert "Ann sat down Ann rebought for 9" in words(table_page(ann))
    assert [line.words for line in ann.table.feed] == ["rebought for 9", "Ann sat down"]


def test_downloads_stay_in_english(db, made_up_language, deck):
    deck("A 9 7 9")
    (ann,) = gather("Ann")
    play_round(ann)
    csv = browser_of(ann).get("/history/hands.csv", headers={"Accept-Language": made_up_language})
    assert ",soft 18,Stand," in csv.getvalue().decode()


def test_two_people_at_one_table_each_read_their_own_language(made_up_language, server):
    ann = Remote(server.url).create()
    bob = Remote(server.url, **{"Accept-Language": made_up_language}).join(ann.table)
    with ann.stream() as hers, bob.stream() as his:
        streams = messages(hers), messages(his)
        assert ["⟦Place your bet⟧" in next(stream) for stream in streams] == [False, True]
        ann.act("lock", on="")
        assert ["⟦The table is locked" in next(stream) for stream in streams] == [False, True]
    assert ("⟦" in ann.look(), "⟦" in bob.look()) == (False, True)
