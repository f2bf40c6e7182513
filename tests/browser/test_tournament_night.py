"""A whole tournament: two phones and a television, among scripted players. No one is told where
to go."""

from playwright.sync_api import expect

from tables.models import SiteLimits

from ..cast import Person
from ..contests.tournaments import Night
from .driving import PHONE, button, field, press, shows
from .test_look import violations

QUIET = {"reduced_motion": "reduce", **PHONE}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "reduced_motion": "reduce"}
CUT_OFF = "ns => ns.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.innerText)"


def test_phones_and_the_television_move_from_the_gathering_to_the_podium(browsers, deck):
    SiteLimits.objects.update(max_seats=3)
    night = Night(called=["Annabelle", "Maximilian", "Christopher", "Evangeline"], rounds=2)
    television = browsers.open(f"{night.url}screen/", **TELEVISION)
    host = browsers.open(night.url, key=night.host.key, **QUIET)
    guest = Person("Oluwaseun")
    phone = browsers.open(night.url, key=guest.key, **QUIET)
    field(phone, "Your name").fill("Oluwas")
    night.enter(Person("Katarzyna"))
    shows(phone, "Katarzyna", "#people")
    expect(field(phone, "Your name")).to_have_value("Oluwas")
    field(phone, "Your name").fill(guest.name)
    button(phone, "Enter").dblclick()
    shows(television, "6 players have entered", "#race")
    found = violations(host) + violations(television)
    night.people.append(guest)

    button(host, "Start").dblclick()
    for page in (host, phone):
        shows(page, "Winner goes through", "#score")
    shows(television, "The draw", "#race")
    night.follow()
    mine, other = sorted(night.heats, key=lambda heat: guest not in night.at(heat))
    night.play(
        deck, mine, *(-50 if one is guest else 10 * n + 10 for n, one in enumerate(night.at(mine)))
    )
    shows(phone, "To go through, pass")
    shows(television, "Last round", "#score")
    assert television.eval_on_selector_all(".name, .places span", CUT_OFF) == []
    night.play(deck, mine)
    shows(phone, "Into the final", "#summaries")
    found += violations(phone)
    night.play_out(deck, other)

    shows(phone, "You came 3rd", "main")
    shows(television, "The finalists", "#race")
    found += violations(phone)
    press(host, "Start the final")
    shows(phone, "Who will win?")
    night.follow()
    winner = night.at(night.final)[0]
    press(phone, winner.name)
    expect(button(phone, winner.name)).to_have_attribute("aria-pressed", "true")
    shows(television, "Final", "#heading")
    night.play_out(deck, night.final)
    for page in (phone, host, television):
        shows(page, f"{winner.name} wins", "#summaries")
    shows(television, "Picked the winner: Oluwaseun", "#summaries")
    assert television.eval_on_selector_all(".podium bdi, .places span", CUT_OFF) == []
    assert found == []
