"""A guest who has lost their cookie says "I have played here before"."""

import pytest

from tables.accounts import services as players
from tables.accounts.selectors import COOKIE, player_with
from tables.accounts.site_cookies import marked
from tables.clubs import next_game, services
from tables.clubs.record import record_of
from tables.models import Claim, Player, Setup, Sitting
from tables.play.access import known_in
from tables.play.services import chat, hosting, operator, presence
from tables.upkeep import cleanup

from ..accounts.test_account import register
from ..cast import Person, all_bet, gather, play_round, settle, start_challenge, start_match, sweep
from ..visitors import browser_of, form_on, press, table_page, words

pytestmark = pytest.mark.usefixtures("db", "clock", "audited")

YES, UNDO = "Yes, it is them", "No, undo it"


def lose_touch(clock, *staying):
    clock.shift(61)
    presence.mark_seen(seat_ids=[seat.id for person in staying for seat in person.seats])
    sweep()


def ask(at, name, browser=None):
    """Gives the page that follows, and the person who asked."""
    browser = browser or browser_of()
    page = browser.post(f"/t/{at.token}/claim/", {"name": name}, follow=True)
    person = Person.__new__(Person)
    person.name, person.token, person.key = name, at.token, browser.cookies[marked(COOKIE)].value
    person.player = player_with(person.key)
    return page, person


def answer(person, state):
    claim = Claim.objects.latest("pk")
    return browser_of(person).post(f"/claim/{claim.public_id}/", {"state": state})


def record(person):
    return [(line.latest.name, line.played) for line in record_of(person.row.club).lines]


def test_one_tap_gives_back_the_seat_chips_and_record_and_nothing_else(deck, clock):
    ann, bob = gather(clock_seconds=None)
    settle(deck, (ann, "push"), (bob, "win"))
    (elsewhere,) = gather("Di")
    browser_of(bob).post(f"/t/{elsewhere.token}/sit/", {"name": "Bob"})
    lose_touch(clock, ann)
    page, new = ask(ann, " bob ")
    number = str(Claim.objects.get().number)
    assert (number in words(page), number in words(table_page(ann)), new.seats) == (True, True, [])
    assert YES not in words(table_page(new))
    press(ann, YES)
    waiting = browser_of(new).get(page.redirect_chain[-1][0], follow=True)
    assert "Welcome back, Bob" in words(waiting)
    assert "Bob has their place back" in words(table_page(ann))
    assert (new.seat.view.name, new.chips, bob.seats) == ("Bob", 1010, [])
    assert record(ann) == [("Ann", 0), ("Bob", 0)]
    assert browser_of(new).get("/history/rounds.jsonl").getvalue() == b""
    assert elsewhere.token not in browser_of(new).get("/").text
    old_session = Sitting.objects.filter(player=bob.player).first().get_absolute_url()
    assert [browser_of(one).get(old_session).status_code for one in (new, bob)] == [404, 200]
    play_round(ann, new)
    assert [Player.objects.get(pk=one.player.pk).rounds for one in (bob, new)] == [1, 1]


def test_the_old_browser_can_undo_it_even_in_mid_round(deck, clock):
    ann, bob = gather(clock_seconds=None)
    deck("T T 9 9 9 9")
    all_bet(ann, bob)
    lose_touch(clock, ann)
    _, new = ask(ann, "Bob")
    press(ann, YES)
    assert new.seat.playing
    browser_of(new).post(f"/t/{ann.token}/rename/", {"seat": new.seat.id, "name": "Ha ha"})
    assert answer(new, "accepted").status_code == answer(ann, "undone").status_code == 409
    front = browser_of(bob).get("/")
    for _ in range(2):
        assert browser_of(bob).post(*form_on(front, UNDO)).status_code == 302
    assert (bob.seat.view.name, new.seats) == ("Bob", [])
    assert "Bob took their place back" in words(table_page(ann))
    ann.move("stand")
    bob.move("stand")
    assert [Player.objects.get(pk=one.player.pk).rounds for one in (bob, new)] == [1, 0]


def test_between_nights_the_deputy_confirms_and_the_record_carries_on(deck, clock):
    ann, bob, cy = start_match("Ann Bob Cy")
    for _ in range(3):
        settle(deck, (ann, "lose"), (bob, "win"), (cy, "push"))
    services.name_deputy(club=ann.row.club, player=ann.player, bankroll_id=cy.bankroll.pk)
    lose_touch(clock)
    _, new = ask(ann, "Bob")
    assert answer(bob, "confirmed").status_code == answer(new, "confirmed").status_code == 409
    browser_of(cy).post(*form_on(browser_of(cy).get(f"/t/{cy.token}/club/"), YES))
    ann.token = new.token = next_game.play_next(ann.token, player=new.player).token
    assert new.seat.view.name == "Bob"
    assert record(ann) == [("Bob", 1), ("Ann", 1), ("Cy", 1)]
    assert record_of(ann.row.club).lines[0].first.player == new.player


@pytest.mark.parametrize("penalty", ["muted", "removed"])
@pytest.mark.parametrize("moved_on", [False, True])
def test_a_mute_or_removal_comes_along_and_stays_on_the_old_browser(clock, penalty, moved_on):
    ann, bob = gather()
    service = {"muted": (hosting.mute, {"muted": True}), "removed": (hosting.remove, {})}[penalty]
    ann.call(service[0], seat_id=str(bob.seat.id), **service[1])
    if moved_on:
        ann.token = bob.token = ann.call(next_game.bring_everyone, setup=Setup()).token
    lose_touch(clock, ann)
    new = Person("Robert", ann.token).sit()
    ask(ann, "Bob", browser_of(new))
    press(ann, YES)
    for person in (new, bob):
        assert getattr(known_in(ann.table.club_id, person.player.pk), penalty)
    assert len(new.seats) == (2 if penalty == "muted" else 0)


def test_a_lock_lets_them_in_and_a_shared_device_keeps_its_other_people(clock):
    ann, bob = gather()
    bob.sit("Cy")
    ann.call(hosting.lock, locked=True)
    lose_touch(clock, ann)
    _, new = ask(ann, "Cy")
    press(ann, YES)
    assert [[seat.view.name for seat in one.seats] for one in (bob, new)] == [["Bob"], ["Cy"]]


def test_whose_place_cannot_be_asked_for(clock):
    ann, bob, cy, di, ed = gather("Ann Bob Cy Di Ed")
    register(bob)
    operator.ban(player=di.player, banned=True)
    players.delete(player=ed.player)
    lose_touch(clock, cy)
    refusals = {
        "ANN": "the founder's name",
        "Bob": "has a password",
        "Cy": "is connected",
        "Di": "has barred Di",
        "Ed": "No one else",
        "Former player": "No one else",
    }
    assert {
        name: why for name, why in refusals.items() if why in words(ask(ann, name)[0])
    } == refusals
    assert not Claim.objects.exists()


def test_nor_that_of_someone_in_a_running_contest(clock):
    ann, _ = start_match()
    challenge, _, _ = start_challenge()
    lose_touch(clock)
    assert "is in a match or challenge" in words(ask(ann, "Bob")[0])
    page = browser_of().post(f"/c/{challenge.token}/claim/", {"name": "Bob"})
    assert "No one else has played" in words(page)


def test_it_is_checked_again_when_it_is_confirmed(clock):
    ann, bob = gather()
    lose_touch(clock, ann)
    _, new = ask(ann, "Bob")
    table_page(bob)
    assert "is connected" in press(ann, YES).text
    assert (len(bob.seats), new.seats) == (1, [])


def test_of_two_who_give_one_name_only_one_gets_it_and_a_no_is_told(clock):
    ann, _ = gather()
    lose_touch(clock, ann)
    (page, first), (_, second) = ask(ann, "Bob"), ask(ann, "Bob")
    press(ann, YES)
    assert (len(first.seats), len(second.seats), YES in words(table_page(ann))) == (0, 1, False)
    assert "The answer was no" in words(browser_of(first).get(page.redirect_chain[-1][0]))


def test_an_unanswered_one_lapses_and_a_replaced_link_takes_none(clock):
    ann, _ = gather()
    lose_touch(clock, ann)
    ask(ann, "Bob")
    clock.shift(24 * 3600 + 1)
    cleanup.clean_up()
    assert YES not in words(table_page(ann))
    ann.call(services.replace_link)
    assert "has been replaced" in words(browser_of().get(f"/t/{ann.token}/claim/"))


def test_deleting_the_old_player_removes_their_chat_and_leaves_the_place(clock):
    ann, bob = gather()
    bob.call(chat.say, text="before")
    lose_touch(clock, ann)
    _, new = ask(ann, "Bob")
    press(ann, YES)
    new.call(chat.say, text="after")
    players.delete(player=bob.player)
    clock.shift(8 * 24 * 3600)
    cleanup.clean_up()
    assert [(line.name, line.text) for line in ann.table.feed if not line.notice] == [
        ("Bob", "after")
    ]


def test_a_new_deputy_sees_a_claim_that_is_already_waiting(clock):
    ann, _, cy = gather("Ann Bob Cy")
    lose_touch(clock, ann, cy)
    ask(ann, "Bob")
    assert YES not in words(table_page(cy))
    services.name_deputy(club=ann.row.club, player=ann.player, bankroll_id=cy.bankroll.pk)
    assert YES in words(table_page(cy))
