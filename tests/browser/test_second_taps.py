"""Double taps on a slow line, and requests that fail."""

import pytest
from playwright.sync_api import expect

from tables.models import Message, Transfer

from ..cast import gather, play_round
from .driving import NO_NETWORK, PHONE, button, field, press, shows, streaming

# Taps again as soon as the first tap's answer is on the page, with the clock held still.
TAP_TWICE = """([first, second]) => new Promise((done, fail) => {
  setTimeout(fail, 30000, "the first tap got no answer");
  const now = Date.now();
  Date.now = () => now;
  window.posts = 0;
  document.addEventListener("htmx:beforeSend", () => posts++);
  document.addEventListener("htmx:afterRequest", () => setTimeout(() => {
    document.getElementById(second).click();
    done(posts);
  }), { once: true });
  document.getElementById(first).click();
})"""
SUBMITS = """(button) => {
  let sent = 0;
  addEventListener("submit", (event) => {
    sent += !event.defaultPrevented;
    event.preventDefault();
  });
  button.click();
  button.click();
  button.form.requestSubmit();
  return sent;
}"""


def test_the_trainer_never_answers_a_hand_unseen(browsers):
    page = browsers.open("/trainer/", **PHONE)
    press(page, "Stand")
    shows(page, "of 1 right", "#drill")
    expect(page.locator("#next")).not_to_have_attribute("aria-disabled", "true")
    assert page.evaluate(TAP_TWICE, ["next", "say-stand"]) == 1
    shows(page, "of 1 right", "#drill")
    press(page, "Stand")
    shows(page, "of 2 right", "#drill")


@pytest.mark.parametrize(
    ("path", "name"),
    [("/", "Create match"), ("/account/register/", "Create account"), ("/admin/login/", "Log in")],
)
def test_a_plain_form_is_sent_once(browsers, path, name):
    page = browsers.open(path)
    page.evaluate("document.forms[0].noValidate = true")
    assert button(page, name).evaluate(SUBMITS) == 1


def test_a_double_click_in_the_admin_pays_once(browsers, admin_user):
    (ann,) = gather("Ann")
    page = browsers.open("/admin/tables/bankroll/")
    page.get_by_label("Username").fill("Admin")
    page.get_by_label("Password").fill("password")
    press(page, "Log in")
    page.locator(".action-select").check()
    page.locator("[name=action]").select_option("adjust")
    press(page, "Go")
    page.get_by_label("Amount").fill("50")
    page.get_by_label("Reason").fill("A prize")
    button(page, "Adjust").dblclick()
    shows(page, "+50", ".messagelist")
    assert (ann.chips, Transfer.objects.filter(kind="credit").count()) == (1050, 1)


def test_a_line_whose_reply_was_lost_is_said_once_when_sent_again(browsers):
    browsers.excuse(NO_NETWORK)
    page = browsers.of(gather()[0])
    page.route("**/say/", lambda route: (route.fetch(), route.abort()), times=1)
    field(page, "Message").fill("hello")
    for news, where in [("may not have got through", "#toast"), ("Ann: hello", "#feed")]:
        press(page, "Send")
        shows(page, news, where)
    expect(field(page, "Message")).to_have_value("")
    for _ in range(2):
        press(page, "Ouch.")
    expect(page.locator(".said")).to_have_count(3)
    assert Message.objects.filter(text="hello").count() == 1


def test_every_page_says_when_it_is_offline(browsers):
    browsers.excuse(NO_NETWORK)
    (ann,) = gather("Ann")
    play_round(ann)
    page = browsers.open(**PHONE)
    for path, control in [
        ("/trainer/", button(page, "Stand")),
        ("/strategy/", page.get_by_text("European")),
        (ann.row.round.get_absolute_url(), page.get_by_role("link", name="Forward")),
        ("/account/log-in/", button(page, "Log in")),
    ]:
        page.context.set_offline(False)
        page.goto(path)
        page.context.set_offline(True)
        control.click()
        shows(page, "again", "#toast")


def test_back_returns_to_the_one_time_link_and_past_a_refused_form(browsers):
    (ann,) = gather("Ann")
    page = browsers.open("/account/", key=ann.key)
    press(page, "Continue on another device")
    link = field(page, "One-time link").input_value()
    page.get_by_role("link", name="Back to the table").click()
    streaming(page)
    page.go_back()
    expect(field(page, "One-time link")).to_have_value(link)
    page.goto("/")
    field(page, "Your name").fill("")
    press(page, "Create match")
    shows(page, "Type a name", "#friends")
    page.get_by_role("link", name="Rules").click()
    page.wait_for_url("**/rules/")
    page.go_back()
    expect(button(page, "Create match")).to_be_visible()


def test_a_replay_counts_every_quick_press(browsers, deck):
    deck("2 9 2 9 2 2 2 2")
    (ann,) = gather("Ann")
    ann.bet()
    ann.move("hit", "hit", "hit", "hit", "stand")
    page = browsers.open(ann.row.round.get_absolute_url())
    presses = ["forward", "forward", "forward", "back", "forward"]
    page.evaluate("(ids) => ids.forEach((id) => document.getElementById(id).click())", presses)
    shows(page, "4 of 8", "#told")
