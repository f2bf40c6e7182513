from playwright.sync_api import expect

from tables.engine.side_bets import USUAL_PAYS
from tables.models import SiteLimits

from ..cast import all_bet, gather
from .driving import PHONE, at_rest, press, shows, streaming
from .test_look import NAMES, layout_faults, violations

OFFERED = {"side_bets": USUAL_PAYS}


def test_a_tap_stakes_a_side_bet_and_the_whole_table_sees_it_win(browsers, deck):
    deck("8h T 6c 8d 9 T")
    ann, bob = gather(rules=OFFERED, clock_seconds=None)
    page, television = browsers.of(ann, **PHONE), browsers.open(f"/t/{ann.token}/screen/")
    streaming(page)
    streaming(television)
    expect(browsers.of(bob).locator("#pay-tables")).to_be_hidden()  # on a wide screen too
    pairs = page.get_by_role("textbox", name="Pairs")
    for stake in ("1", "5", "", "1", "5"):  # as far as the bet of 5, and then off
        pairs.tap()
        expect(pairs).to_have_value(stake)
    press(page, "Place bet")
    press(page, "Take back 10")
    press(page, "Clear")
    expect(pairs).to_have_value("")
    press(page, "Same")
    expect(pairs).to_have_value("5")

    at_rest(page)
    page.locator("#pays-dealer_bust").tap()
    expect(page.get_by_text("250 to 1")).to_be_in_viewport()
    assert violations(page) == []
    page.keyboard.press("Escape")

    press(page, "Place bet")
    shows(page, "Take back 10")
    television.evaluate("""new MutationObserver(() => (window.told ||= moment.textContent))
        .observe(moment, { childList: true })""")
    bob.bet()
    told = television.wait_for_function("() => window.told").json_value()
    assert told == "A pair in one colour! \u2068Ann\u2069\u00a0+60"


def test_seven_seats_with_splits_and_side_bets_fit_every_screen(browsers, deck):
    SiteLimits.objects.update(max_seats=7)
    people = gather(NAMES, OFFERED, seats=7, starting_chips=9000, clock_seconds=None)
    deck("8 A T 9 5 T 8  6  8 A Q 9 6 6 8  T  8 3 K 2 T 9  K")
    all_bet(*people, amount=500, side_bets=dict.fromkeys(dict(USUAL_PAYS), 250))
    people[0].move("split", "split", "stand", "stand", "stand")
    people[1].move("split")
    while mover := next((person for person in people if person.seat.moves), None):
        mover.move("stand")
    assert layout_faults(browsers, people[0]) == {}
