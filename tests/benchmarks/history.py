"""Each history page for a player with 100 rounds, and for ones with 100,000."""

import statistics
import time

from ..long_history import history_pages, veteran
from ..visitors import browser_of


def median_ms(person, url):
    browser, times = browser_of(person), []
    for _ in range(31):
        start = time.perf_counter()
        assert browser.get(url).status_code == 200
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def test_history_pages(db, deck):
    print()
    base = {}
    for rounds, sessions in [(100, 1), (100_000, 1), (100_000, 1000), (100_000, 10_000)]:
        person = veteran(deck, rounds, sessions)
        for name, url in history_pages(person).items():
            ms = median_ms(person, url)
            ratio = ms / base.setdefault(name, ms)
            print(
                f"{rounds:>7} rounds, {sessions:>5} sessions, {name:22}{ms:6.1f} ms  ×{ratio:.2f}"
            )
