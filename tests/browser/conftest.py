import pytest

from tables.coach.solutions import solution
from tables.engine.rules import Rules

from .driving import Browsers, chromium, find_chromium


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("no Chromium on PATH: install it, or set CHROMIUM to its program")
    assert solution(Rules(), for_play=True, wait=120)  # so that no page waits for the solver
    with pytest.MonkeyPatch.context() as patch, chromium() as running:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs a loop in this thread
        yield running


@pytest.fixture
def browsers(browser, server):
    """Fails the test if any page logs an error, such as a breach of the content policy."""
    opened = Browsers(browser, server.url)
    yield opened
    opened.close()
    assert opened.errors == []
