"""What Safari allows only after a tap, by the rules in WebKit's source, and plain HTTP."""

import pytest
from playwright.sync_api import expect

from ..cast import all_bet, gather, start_challenge
from .driving import button, press, shows, streaming

SAFARIS_LOCK = """
window.locks = [];
let tapped = false;
addEventListener("click", () => (tapped = true), true);
navigator.wakeLock.request = async () => {
  if (!tapped) throw new DOMException("Permission was denied", "NotAllowedError");
  return locks[locks.push({ released: false }) - 1];
};"""
SAFARIS_AUDIO = """
localStorage.sound = "true";
window.tones = 0;
let allowed = false;
const { resume } = AudioContext.prototype, { start } = OscillatorNode.prototype;
AudioContext.prototype.resume = function () {
  allowed ||= window.event?.type === "click";
  return allowed ? resume.call(this) : new Promise(() => {});
};
OscillatorNode.prototype.start = function (when) {
  window.tones += allowed;
  start.call(this, when);
};"""


@pytest.fixture(params=["table", "challenge"])
def screen(request, server):
    if request.param == "table":
        return f"/t/{gather()[0].token}/screen/"
    return f"/c/{start_challenge()[0].token}/screen/"


def with_script(script):
    return lambda page: page.add_init_script(script)


def test_a_big_screen_asks_for_the_tap_that_its_lock_needs(browsers, screen):
    page = browsers.open(screen, before=with_script(SAFARIS_LOCK))
    expect(button(page, "Keep this screen on")).to_be_in_viewport(ratio=1)
    press(page, "Keep this screen on")
    expect(button(page, "Keep this screen on")).to_be_hidden()
    page.mouse.click(5, 5)
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2


def test_with_no_lock_a_big_screen_plays_a_video_unasked(browsers, screen):
    page = browsers.open(screen, before=with_script("delete Navigator.prototype.wakeLock"))
    expect(page.locator("video")).to_have_js_property("videoWidth", 16)
    expect(page.locator("video")).to_have_js_property("paused", False)
    expect(page.locator("video")).to_be_in_viewport(ratio=1)
    expect(button(page, "Keep this screen on")).to_be_hidden()


def test_sound_that_was_left_on_starts_at_any_tap(browsers, deck):
    deck("T T 9 9 9 9")
    ann, bob = gather()
    page = browsers.of(ann, before=with_script(SAFARIS_AUDIO))
    streaming(page)
    page.click(".bar h1")
    all_bet(ann, bob)
    shows(page, "Your turn")
    page.wait_for_function("() => tones > 0")
