"""An open table follows what happens to its browser's player."""

from django.contrib.auth.models import User
from playwright.sync_api import expect

from tables.accounts import services
from tables.models import SiteLimits
from tables.play.services import hosting, operator

from ..cast import Person, gather
from .driving import PHONE, bet, button, field, press, shows, streaming

SECRET = "soft seventeen"


def log_in_beside(page):
    window = page.context.new_page()
    window.goto("/account/log-in/")
    field(window, "Username").fill("ann")
    window.get_by_label("Password").fill(SECRET)
    press(window, "Log in")
    shows(window, "You are logged in", "main")
    return window


def test_a_log_in_from_another_window_keeps_the_hand_on_every_device(browsers, deck):
    deck("2 9 3 9 2")
    User.objects.create_user("ann", password=SECRET)
    (guest,) = gather("Guest")
    guest.bet()
    _, key = services.finish_handover(
        key=services.start_handover(player=guest.player), visitor=None
    )
    laptop, phone = browsers.of(guest), browsers.open(f"/t/{guest.token}/", key=key, **PHONE)
    streaming(laptop)
    window = log_in_beside(laptop)
    press(phone, "Hit")
    shows(laptop, "Your turn: 7")
    press(laptop, "Stand")
    shows(phone, "you lose 10")
    window.goto("/account/")
    press(window, "Log out")
    shows(laptop, "no longer has that seat", "#toast")
    log_in_beside(laptop)
    expect(button(laptop, "Place bet")).to_be_visible()
    user = User.objects.get()
    user.set_password("hard twelve")
    user.save()
    shows(phone, "This browser has been logged out")


def test_a_ban_a_removal_and_the_chat_switch_reach_open_pages(browsers):
    ann, bob, cy = gather("Ann Bob Cy")
    watcher = Person("Dee", ann.token)
    pages = {person: browsers.of(person) for person in (ann, bob, cy, watcher)}
    for person in (bob, watcher):
        operator.ban(player=person.player, banned=True)
        shows(pages[person], "operator has barred you")
    ann.call(hosting.remove, seat_id=str(cy.seat.id))
    shows(pages[cy], "The host removed you")
    expect(field(pages[cy], "Message")).to_have_count(0)
    SiteLimits.objects.update(chat=False)
    shows(pages[ann], "turned chat off", "#talk")
    SiteLimits.objects.update(chat=True)
    expect(field(pages[ann], "Message")).to_be_visible()


def test_one_persons_bet_is_not_left_in_the_next_ones_box(browsers, deck, settings):
    settings.PACE = 0.2
    deck("9 9 K 9 9 A")
    page = browsers.of(gather("Ann")[0].sit("Bob"), **PHONE)
    bet(page, 10)
    shows(page, "Bob, place your bet")
    bet(page, 500)
    shows(page, "Ann, place your bet")
    expect(field(page, "Bet")).to_have_value("10")


def test_a_draft_keeps_its_speaker_and_a_name_goes_once_it_is_seated(browsers):
    phone = gather("Ann")[0].sit("Bob")
    page = browsers.of(phone)
    page.get_by_label("Who is speaking").select_option("Speak as Bob")
    field(page, "Message").fill("hello")
    page.get_by_text("Your seat", exact=True).click()
    field(page, "Their name").fill("Cy")
    phone.sit("Cy")  # as when the reply to Add a player is lost
    expect(field(page, "New name for Cy")).to_be_visible()
    expect(field(page, "Their name")).to_have_value("")
    press(page, "Send")
    shows(page, "Bob: hello", "#feed")
