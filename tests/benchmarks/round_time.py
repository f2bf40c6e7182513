"""How long five people take over a round, in real browsers. See docs/measurements.md.
It also runs in a checkout of 1.0.0, which has neither plans nor a quick deal."""

import time

from tables.models import Round
from tables.play.services.opening import Setup

from ..browser.conftest import browser, browsers  # noqa: F401
from ..browser.driving import PHONE, streaming
from ..cast import gather

ROUNDS = 4
# Thinks for three seconds from when a choice is first offered, and then taps until it is taken.
PLAYER = """() => {
  let offered, since;
  setInterval(() => {
    const button = document.querySelector("#place-bet, #stand:not([aria-pressed=true])");
    if (button?.id !== offered) [offered, since] = [button?.id, performance.now()];
    if (button && performance.now() - since >= 3000) button.click();
  }, 50);
}"""


def test_five_players_who_each_take_three_seconds(browsers, deck, settings):  # noqa: F811
    settings.PACE = 1
    deck(*["T T T T T 9 9 9 9 9 9 9"] * (ROUNDS + 2))
    people = gather("A B C D E", **{"quick": True} if hasattr(Setup, "quick") else {})
    pages = [browsers.of(person, **PHONE) for person in people]
    for page in pages:
        streaming(page)
        page.evaluate(PLAYER)
    deadline = time.monotonic() + 60 * ROUNDS
    while Round.objects.count() <= ROUNDS and time.monotonic() < deadline:
        pages[0].wait_for_timeout(500)
    first, *_, last = rounds = list(Round.objects.order_by("number"))
    assert {mover for row in rounds for mover in row.movers} == {"player"}
    seconds = (last.dealt_at - first.dealt_at).total_seconds() / (len(rounds) - 1)
    print(f"\nFrom deal to deal: {seconds:.1f} s")
