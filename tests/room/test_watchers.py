"""Room for everyone: more seats, and a place for those without one."""

from importlib import import_module

import pytest
from django.apps import apps

from tables.accounts import services
from tables.common.refusals import Refusal, Stale
from tables.models import Message, Preset, SiteLimits
from tables.play.services import bots, chat, hosting, presence, watching
from tables.play.snapshot import snapshot

from ..cast import Person, gather, sweep
from ..visitors import browser_of, form_on, press, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


def watcher(name, token, queued=True):
    person = Person(name, token)
    person.call(watching.watch, name=name, queued=queued)
    return person


def seated(person):
    return [seat.view.name for seat in person.table.seats]


@pytest.mark.parametrize(("has_tables", "seats"), [(False, 7), (True, 5)])
def test_a_new_site_has_seven_seats_and_an_old_one_keeps_its_limit(has_tables, seats):
    SiteLimits.objects.update(max_seats=5)
    Preset.objects.update(seats=5)
    if has_tables:
        gather()
    import_module("tables.migrations.0007_clubs_and_seven_seats").seven_seats(apps, None)
    assert SiteLimits.current().max_seats == seats
    first_five = Preset.objects.order_by("pk").values_list("seats", flat=True)[:5]
    assert list(first_five) == [seats, seats, seats, 5, seats]


def test_a_stranger_gives_a_name_chats_and_is_seated_when_the_host_adds_a_seat():
    (ann,) = gather("Ann", seats=1)
    browser, page = browser_of(), f"/t/{ann.token}/"
    url, fields = form_on(browser.get(page), "Queue for a seat")
    queued = browser.post(url, fields | {"name": "Ann", "told": ""}, follow=True)
    assert "You are 1st in the queue" in words(queued)
    browser.post(f"{page}say/", {"text": "Room for me?"})
    assert "Ann (2) : Room for me?" in words(table_page(ann))
    press(ann, "Add a seat")
    with pytest.raises(Stale):
        ann.call(hosting.add_seat, seats_wanted=2)
    sweep()
    assert (seated(ann), ann.table.watchers) == (["Ann", "Ann (2)"], ())
    assert "Place bet" in words(browser.get(page))


def test_no_seat_is_added_past_the_sites_limit():
    SiteLimits.objects.update(max_seats=2)
    with pytest.raises(Refusal, match="allows 2 seats"):
        gather()[0].call(hosting.add_seat, seats_wanted=3)


def test_the_queue_is_in_order_passes_over_the_absent_and_cannot_be_jumped(clock):
    ann, bob = gather(seats=2)
    gone, *here = (watcher(name, ann.token) for name in ("Gone", "Cy", "Dee"))
    clock.shift(61)
    for person in (ann, bob, *here):
        presence.note_visit(snapshot(person.token), person.player.pk)
    sweep()
    bob.leave()
    with pytest.raises(Refusal, match="Every seat is taken"):
        Person("Quick", ann.token).sit()
    sweep()
    assert seated(ann) == ["Ann", "Cy"]
    assert "1st in the queue" in words(table_page(gone))
    press(gone, "Leave the queue")
    here[0].leave()
    sweep()
    assert seated(ann) == ["Ann", "Dee"]


def test_the_lock_mutes_and_removals_hold_for_watchers():
    ann, bob = gather(seats=2)
    cy, dee = watcher("Cy", ann.token), watcher("Dee", ann.token)
    press(ann, "Mute Cy")
    press(ann, "Remove Dee")
    ann.call(hosting.lock, locked=True)
    for attempt, why in [
        (lambda: cy.call(chat.say, text="hi"), "muted"),
        (lambda: dee.call(chat.say, text="hi"), "removed you"),
        (lambda: watcher("Eve", ann.token), "locked"),
    ]:
        with pytest.raises(Refusal, match=why):
            attempt()
    bob.leave()
    sweep()
    assert seated(ann) == ["Ann"]
    ann.call(hosting.lock, locked=False)
    with pytest.raises(Refusal, match="muted"):
        cy.call(watching.watch, name="Hear me", queued=False)
    assert cy.sit().seat.muted
    press(ann, "Lift removal of Dee")
    assert dee.call(chat.say, text="hi").public.feed[0].name == "Dee"


def test_a_deleted_watchers_name_and_chat_go():
    cy = watcher("Cy", gather()[0].token, queued=False)
    cy.call(chat.say, text="hello")
    services.delete(player=cy.player)
    assert (cy.table.watchers, Message.objects.filter(notice=False).count()) == ((), 0)


def test_the_host_puts_one_bot_on_an_empty_seat_and_a_repeat_adds_none():
    ann, bob = gather(seats=4)
    assert "Add a bot" not in words(table_page(bob))
    press(ann, "Add a bot")
    with pytest.raises(Stale):
        ann.call(bots.fill_seats, position=4)
    assert seated(ann) == ["Ann", "Bob", "Ace (bot)"]
