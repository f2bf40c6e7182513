"""Numbers follow the reader's country, as well as their language."""

import pytest

from tables.models import Seat

from ..cast import gather
from ..remote import Remote, messages
from ..visitors import browser_of


def test_each_country_sees_its_own_numbers_at_one_table(db):
    (ann,) = gather("Ann", starting_chips=5000)
    written = {
        "es-MX,es;q=0.9": "5,000",
        "es-419,es-MX;q=0.9": "5,000",
        "es-AR": "5.000",
        "es-ES,es-MX;q=0.5": "5\xa0000",
        "es-ZZ": "5\xa0000",
        "de-CH": "5\xa0000",
        "de-DE": "5.000",
        "fr-CA": "5\xa0000",
        "en-CA": "5\xa0000",
        "en-GB": "5,000",
        "ja,es-mx;q=0.5": "5,000",
    }
    for asked, chips in written.items():
        page = browser_of(ann).get(f"/t/{ann.token}/", headers={"Accept-Language": asked}).text
        assert {way for way in written.values() if way in page} == {chips}, asked


@pytest.mark.parametrize(
    ("asked", "typed", "bet"),
    [("es-MX", "1,000", 1000), ("es-MX", "1.000", 0), ("es-AR", "1.000", 1000), ("es", "1,000", 0)],
)
def test_a_bet_is_read_as_the_country_writes_it(db, asked, typed, bet):
    ann, _ = gather(starting_chips=5000, max_bet=2000)
    data = {"decision": ann.seat.decision, "bet": typed}
    browser_of(ann).post(f"/t/{ann.token}/bet/", data, headers={"Accept-Language": asked})
    assert Seat.objects.get(bankroll=ann.bankroll).bet == 100 * bet


def test_the_switch_chooses_the_language_and_the_browser_the_country(db):
    browser = browser_of()
    browser.post("/language/", {"language": "es"})
    page = browser.get("/rules/", headers={"Accept-Language": "en-US,es-MX;q=0.8"}).text
    assert '<html lang="es-mx"' in page
    assert 'lang="es" aria-current="true"' in page


def test_a_stream_follows_the_country(server):
    ann = Remote(server.url, **{"Accept-Language": "es-MX"}).create()
    bob = Remote(server.url, **{"Accept-Language": "es-AR"}).join(ann.table)
    with ann.stream() as hers, bob.stream() as his:
        mexican, argentine = next(messages(hers)), next(messages(his))
    assert "Apuesta" in mexican
    assert ("1,000" in mexican, "1.000" in mexican) == (True, False)
    assert ("1,000" in argentine, "1.000" in argentine) == (False, True)
