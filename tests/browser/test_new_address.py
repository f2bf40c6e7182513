"""The site's address has changed, so a friend's browser has no cookie for it."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tables.models import Seat

from ..cast import gather, play_round
from .driving import PHONE, button, field, press, shows, streaming


def test_a_friend_asks_for_their_place_and_the_founder_confirms_it_at_the_table(browsers):
    ann, bob = gather(clock_seconds=None)
    play_round(ann, bob)
    Seat.objects.filter(pk=bob.seat.id).update(seen_at=timezone.now() - timedelta(minutes=2))
    founder, friend = browsers.of(ann, **PHONE), browsers.open(f"/t/{ann.token}/", **PHONE)
    streaming(founder)
    friend.get_by_role("link", name="I have played here before").click()
    field(friend, "The name that you played under").fill("bob")
    button(friend, "Ask for my place").dblclick()
    shows(founder, friend.locator(".claim-number").inner_text(), where="#questions")
    founder.wait_for_timeout(500)
    press(founder, "Yes, it is them")
    expect(button(friend, "Place bet")).to_be_visible()
    expect(button(founder, "Yes, it is them")).to_have_count(0)
    old = browsers.of(bob)
    press(old, "No, undo it")
    expect(button(old, "Place bet")).to_be_visible()
    expect(button(friend, "Sit down")).to_be_visible()
