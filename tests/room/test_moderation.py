"""Lock, mute, removal and ban hold on every path."""

import pytest

from tables.accounts import services
from tables.clubs import next_game
from tables.common.refusals import Refusal, TooFast
from tables.contests.matches import services as matches
from tables.models import Player, Preset, Seat, Setup, SiteLimits, Table
from tables.play.services import chat, hosting, operator, seating
from tables.play.snapshot import snapshot

from ..cast import Person, gather, sweep
from ..visitors import act, browser_of, form_on, press, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


def mute(host, person, muted=True):
    host.call(hosting.mute, seat_id=str(person.seat.id), muted=muted)


def test_a_locked_table_takes_no_new_name_from_a_device_that_it_knows():
    ann, bob = gather()
    bob.sit("Kid").free("Kid")
    ann.call(hosting.lock, locked=True)
    assert "locked" in words(act(bob, "add-player", name="Cy", holding=1))
    assert "Add a player" not in words(table_page(bob))
    bob.sit("Kid").leave()
    with pytest.raises(Refusal, match="locked"):
        bob.sit("Cy")
    assert [row.name for row in ann.table.leaders] == ["Ann", "Bob", "Kid"]


def test_a_muted_player_puts_no_text_before_the_others():
    ann, bob = gather()
    mute(ann, bob)
    feed = ann.table.feed
    for attempt in (
        lambda: bob.call(chat.say, text="Hear me"),
        lambda: bob.call(seating.rename, seat_id=str(bob.seat.id), name="Hear me"),
        lambda: bob.sit("Hear me"),
        lambda: (bob.leave(), bob.sit("Hear me")),
    ):
        with pytest.raises(Refusal, match="muted"):
            attempt()
    assert (bob.sit("BOB").seat.view.name, ann.table.feed) == ("Bob", feed)
    page = words(table_page(bob))
    assert "The host has muted you" in page
    assert "Rename" not in page
    mute(ann, bob, muted=False)
    assert bob.call(chat.say, text="Thanks").public.feed[0].text == "Thanks"


def test_coming_and_going_cannot_fill_the_chat(clock):
    ann, bob = gather()
    for _ in range(25):
        bob.leave()
        bob.sit()
    assert len(ann.table.feed) == 9
    for turn in range(25):
        ann.call(hosting.lock, locked=not turn % 2)
    assert len(ann.table.feed) == 17


def test_the_hosts_role_passes_over_a_muted_player():
    ann, bob, cy = gather("Ann Bob Cy")
    mute(ann, bob)
    ann.leave()
    assert cy.seat.view.host
    cy.leave()
    assert bob.seat.view.host
    assert ann.sit().seat.view.host


def test_the_lock_mutes_and_removals_follow_everyone_from_table_to_table():
    ann, muted, removed, away, quiet = people = gather("Ann Muted Removed Away Quiet")
    mute(ann, muted)
    mute(ann, quiet)
    ann.call(hosting.remove, seat_id=str(removed.seat.id))
    away.leave()
    quiet.leave()
    ann.call(hosting.lock, locked=True)
    for _ in range(2):
        token = ann.call(next_game.bring_everyone, setup=Setup()).token
        assert "Go to the next game" in words(table_page(away))
        assert token not in table_page(removed).text
        for person in people:
            person.token = token
    away.leave()  # she had the old link open, so a seat waited for her
    for attempt, why in [
        (removed.sit, "removed you"),
        (Person("New", token).sit, "locked"),
        (lambda: away.sit("Not Away"), "locked"),
        (lambda: muted.call(chat.say, text="hi"), "muted"),
        (lambda: quiet.sit().call(chat.say, text="hi"), "muted"),
    ]:
        with pytest.raises(Refusal, match=why):
            attempt()
    assert away.sit().call(chat.say, text="hi").public.feed[0].name == "Away"


@pytest.mark.parametrize("as_drawn", [True, False])
def test_the_next_table_starts_as_this_one(as_drawn):
    browser, classic = browser_of(), Preset.objects.get(name="Classic").pk
    choices = {"level": "hard", "clock": "60", "seats": 3, "decks": 2, "min_bet": 20}
    url = browser.post("/", {"name": "Ann", "preset": classic, **choices}).url + "next/"
    form = browser.get(url).context["form"]
    assert (form.chosen_preset.pk, form["clock"].value()) == (classic, 60)
    drawn = {field.name: field.value() or "" for field in form}
    new_url = browser.post(url, drawn if as_drawn else {}).url
    old, new = (snapshot(table.token).public for table in Table.objects.order_by("pk"))
    assert (new.name, new.level, new.rules, new.limits) == (old.name, "hard", old.rules, old.limits)
    assert browser.post(url, drawn).url == new_url == f"/t/{new.token}/"


@pytest.mark.parametrize(
    "bar",
    [
        lambda player: operator.ban(player=player, banned=True),
        lambda player: services.delete(player=player),
    ],
)
def test_a_request_that_began_before_a_ban_or_deletion_takes_no_seat(bar):
    (ann,) = gather("Ann")
    bob = Person("Bob", ann.token)
    bar(Player.objects.get(pk=bob.player.pk))
    with pytest.raises(Refusal):
        bob.sit()
    with pytest.raises(Refusal):
        next_game.first_game(host=bob.player, name="Bob", setup=Setup())
    assert (Seat.objects.count(), Table.objects.count()) == (1, 1)


def test_a_ban_that_was_cut_short_silences_at_once_and_unseats_at_the_next_sweep():
    ann, bob = gather()
    Player.objects.filter(pk=bob.player.pk).update(banned=True)
    with pytest.raises(Refusal, match="barred"):
        bob.call(chat.say, text="hi")
    ann.call(next_game.bring_everyone, setup=Setup())
    assert ann.table.seats == ()
    assert Seat.objects.get().player_id == ann.player.pk
    Player.objects.update(banned=True)
    sweep()
    assert not Seat.objects.exists()


def test_the_banned_and_the_removed_are_told_and_offered_nothing():
    ann, bob, cy = gather("Ann Bob Cy")
    operator.ban(player=bob.player, banned=True)
    ann.call(hosting.remove, seat_id=str(cy.seat.id))
    for person, news in [(bob, "operator has barred you"), (cy, "The host removed you")]:
        page = table_page(person)
        assert news in words(page)
        assert not any(text in page.text for text in ("a seat for you", "Sit down", 'name="text"'))
        assert "chips stay" not in words(browser_of(person).get(f"/t/{ann.token}/summary/"))


def test_a_page_that_polls_hears_that_chat_is_off():
    ann, _ = gather()
    page = table_page(ann)
    assert form_on(page, "Nice hand!")
    poll = f"/t/{ann.token}/poll/?have={ann.table.version}&who={page.context['who']}"
    assert browser_of(ann).get(poll).status_code == 204
    SiteLimits.objects.update(chat=False)
    assert "turned chat off" in words(browser_of(ann).get(poll))


def test_chat_has_a_rate_limit_and_can_be_muted_or_turned_off(clock):
    ann, bob = gather()
    for _ in range(8):
        bob.call(chat.say, text="hello")
    with pytest.raises(TooFast, match="8 chat lines in 10 seconds"):
        bob.call(chat.say, text="hello")
    clock.shift(10)
    assert bob.call(chat.say, text="again").public.feed[0].text == "again"
    ann.call(hosting.mute, seat_id=str(bob.seat.id), muted=True)
    bob.leave()
    with pytest.raises(Refusal, match="muted"):
        bob.sit().call(chat.say, text="hello")
    SiteLimits.objects.update(chat=False)
    with pytest.raises(Refusal, match="turned chat off"):
        ann.call(chat.say, text="hello")


def test_without_javascript_closing_asks_first():
    ann, _ = gather()
    asked = browser_of(ann).post(*form_on(table_page(ann), "Close table"))
    assert ("Close the table for everyone?" in words(asked), ann.table.closed) == (True, False)
    browser_of(ann).post(*form_on(asked, "Close table"))
    assert ann.table.closed


def test_without_javascript_a_removal_asks_first_and_says_that_it_is_from_the_club():
    ann, bob = gather()
    asked = browser_of(ann).post(*form_on(table_page(ann), "Remove Bob"))
    assert "will not be able to play in any of this club's games" in words(asked)
    assert bob.seats
    browser_of(ann).post(*form_on(asked, "Remove"))
    assert act(bob, "sit", name="Bob", decision="")["X-Refusal"] == "removed"
    assert "removed you from this club" in words(table_page(bob))


def test_only_the_host_is_asked_about_closing():
    _, bob = gather()
    reply = browser_of(bob).post(f"/t/{bob.token}/close/", {"ask": ""})
    assert reply["X-Refusal"] == "not_host"


def test_the_host_frees_the_seat_of_someone_who_has_not_come_and_bars_no_one():
    ann, bob = gather()
    ann.token = bob.token = ann.call(next_game.bring_everyone, setup=Setup(format="match")).token
    assert bob.seat.view.state == "Not here yet"
    assert act(bob, "free", seat=ann.seat.id)["X-Refusal"] == "not_host"
    assert "The host freed Bob's seat" in words(press(ann, "Free seat of Bob"))
    assert not bob.seats
    assert bob.sit().chips == 1000
    assert act(ann, "free", seat=bob.seat.id)["X-Refusal"] == "still_here"
    ann.call(matches.start)
    assert ann.row.contest.entrants.count() == 2
