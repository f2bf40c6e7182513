import gc
import tracemalloc

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach.solutions import solution, solver
from tables.engine.rules import Rules

from ..long_history import history_pages, veteran
from ..servers import until
from ..visitors import browser_of

pytestmark = pytest.mark.usefixtures("db")


def queries_for_each_page(person):
    counts, pages = {}, history_pages(person)
    person.sit("Kid")
    for name, url in (pages | {"one of two people": "/history/?person=Ann"}).items():
        with CaptureQueriesContext(connection) as queries:
            assert browser_of(person).get(url).status_code == 200
        counts[name] = len(queries)
    return counts


def test_5_000_rounds_take_as_many_queries_as_100(deck):
    assert solution(Rules(), for_play=True, wait=120)
    few = queries_for_each_page(veteran(deck, 100))
    assert queries_for_each_page(veteran(deck, 5_000, sessions=50)) == few


@pytest.mark.parametrize("name", ["hands.csv", "rounds.jsonl"])
def test_a_download_streams_in_constant_memory(deck, name):
    def peak(rounds):
        chunks = browser_of(veteran(deck, rounds)).get(f"/history/{name}").streaming_content
        until(lambda: not solver.busy)  # its thread's memory would be counted too
        gc.freeze()  # so that the collections below go through the download's objects only
        tracemalloc.start()
        lines = 0
        for chunk in chunks:
            lines += chunk.count(b"\n")
            gc.collect()  # or the peak would depend on when the collector happens to run
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert lines == rounds + name.endswith("csv")
        return most

    assert peak(1500) < 1.5 * peak(300)
