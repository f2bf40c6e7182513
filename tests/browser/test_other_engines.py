import pytest

from tables.play.services import hosting

from ..cast import gather
from ..servers import until
from .engines import ENTER, ESCAPE, firefox, webkit

NOT_IN_SAFARI_15 = ("PopoverAttribute", "ScreenWakeLockAPI", "UserActivationAPI")
NOTE_ERRORS = """(() => {
  const note = (words) => (document.body.dataset.errors += words);
  document.body.dataset.errors = "";
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
})()"""


@pytest.fixture(autouse=True)
def _kept_to_itself(monkeypatch, tmp_path, solved):
    settings = {"HOME": str(tmp_path), "no_proxy": "*", "SE_OFFLINE": "true"}
    for name, value in (settings | {"SE_AVOID_STATS": "true"}).items():
        monkeypatch.setenv(name, value)


def join(window, server, host):
    window.visit(f"{server.url}/t/{host.token}/")
    window.type("#name", "Bob")
    window.press("#sit-down")
    window.wait_for("#room[data-link=stream] #place-bet")
    window.ask(NOTE_ERRORS)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_friend_joins_by_link_and_plays_a_round(engine, server, deck, tmp_path):
    deck("T 5 9 2 6 9 7 T")
    (ann,) = gather("Ann", clock_seconds=None)
    with engine(tmp_path) as window:
        join(window, server, ann)
        window.type("#bet", "25")
        window.press("#place-bet")
        window.wait_for("#dock", "Waiting for Ann to bet")
        ann.bet()
        window.wait_for(".seat:not(.seat--mine) .total", "12")
        ann.move("hit")
        window.wait_for(".seat:not(.seat--mine) .total", "19")
        ann.move("stand")
        window.wait_for("#dock", "Your turn")
        window.press(".pad--moves:not(.pad--plan) #double")
        window.wait_for("#dock", "21 beats 18: you win 50")
        assert window.ask("document.querySelector('.seat--mine .card use').getBBox().width") > 0

        assert not window.sees(".drawer")
        window.press("#open-panel")
        window.wait_for("#panel", "+50")
        window.press("#panel .drawer-head button")
        until(lambda: not window.sees(".drawer"))
        assert window.ask("document.documentElement.scrollWidth <= innerWidth")
        assert window.ask("document.body.dataset.errors") == ""


def test_the_drawers_work_where_there_is_no_popover(server, tmp_path):
    (ann,) = gather("Ann", clock_seconds=None)
    with webkit(tmp_path, without=NOT_IN_SAFARI_15) as window:

        def shows(*open_ones):
            until(lambda: open_ones == tuple(filter(window.sees, ("#invite", "#panel", "#menu"))))

        join(window, server, ann)
        assert not window.ask(
            "'popover' in document.body || CSS.supports('selector(:popover-open)')"
        )
        shows()

        window.wait_for("#open-panel:not([aria-disabled])")
        window.find("#open-panel").send_keys(ENTER)
        shows("#panel")
        assert window.ask("document.activeElement.matches('#panel *')")
        assert window.sees("#open-panel[aria-expanded=true]")
        window.ask("document.activeElement").send_keys(ESCAPE)
        shows()
        assert window.ask("document.activeElement.id") == "open-panel"

        window.press("#open-panel")
        window.press("#open-menu")
        shows("#menu")
        window.press("#menu [popovertarget=invite]")
        shows("#invite")
        window.press("#invite .drawer-head button")
        shows()

        window.press("#open-panel")
        window.press(".bar h1")
        shows()

        window.press("#open-panel")
        window.press("#say button")
        window.wait_for("#panel .toast", "Type something to say.")
        ann.call(hosting.close)
        shows()
        assert window.ask("document.body.dataset.errors") == ""
