import gc
import os
import random
import secrets
import shutil
import sys
from contextlib import ExitStack, nullcontext
from functools import partial

import pytest
import time_machine
from django.db import connection, transaction
from django.db.models.signals import post_migrate
from django.utils import translation
from django.utils.translation import trans_real
from hypothesis import HealthCheck, settings

from tables.coach.solutions import solution
from tables.common import rates
from tables.engine.rules import Rules
from tables.management import new_database
from tables.models import Preset
from tables.play.services import changes
from tables.play.steps import shoes
from tables.room import late_answers
from tables.upkeep import audit

from . import cache_check, commits, prepared, pseudo, roomy_stack
from .engine.hands import stack
from .servers import ThreadServer, migrated_postgres, migrated_sqlite
from .solver_at_once import SolverAtOnce

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SLOW_FOLDERS = {"browser", "commands", "odds", "reliability"}
PAGE_FOLDERS = {"room", "lobby", "coach", "words"}  # whose queries other folders make too
MARKERS = [
    "slow: left out of `make test-quick`",
    "first: takes so long that it starts first, or the run would end with one core waiting for it",
    "postgres: run again by `make test-postgres`",
    "sqlite: about SQLite's own files, so never run on PostgreSQL",
    "posix: needs signals, file modes, links or a shell, so is skipped on Windows",
]


def pytest_configure(config):
    stack = ExitStack()
    stack.enter_context(prepared.for_this_run())
    config.add_cleanup(stack.close)
    for marker in MARKERS:
        config.addinivalue_line("markers", marker)


def pytest_xdist_auto_num_workers():
    return 2 * (os.cpu_count() or 1)  # a browser's test spends about half its time waiting


def pytest_itemcollected(item):
    folder, fixtures = item.path.parent.name, set(item.fixturenames)
    if folder in SLOW_FOLDERS or "server" in fixtures:
        item.add_marker("slow")
    depends = fixtures & {"committed", "transactional_db"} or item.path.stem == "test_history"
    depends = depends and folder not in PAGE_FOLDERS
    if depends and "server" not in fixtures and not item.get_closest_marker("sqlite"):
        item.add_marker("postgres")


@pytest.hookimpl(trylast=True)  # after pytest-django has put them in its order
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("first"))


def pytest_collection_finish():
    # Or the collector walks every loaded module again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # Only superusers are tested, and Django would make every permission again after each test.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("it needs a POSIX system")
    item.runtest = partial(roomy_stack.call, item.runtest)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_keepdb():
    return connection.vendor == "sqlite"  # or Django would delete the copy that is made below


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """Each worker's database starts as a copy of one that is already migrated."""
    test = connection.settings_dict["TEST"]
    if connection.vendor == "sqlite":
        shutil.copy(migrated_sqlite(), test["NAME"])
    else:
        test["TEMPLATE"] = migrated_postgres(os.environ["TEST_DATABASE_URL"])


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """PostgreSQL deletes a test's few rows far sooner than it truncates every table."""

    def delete_all(style, tables, **options):
        return [f'DELETE FROM "{table}"' for table in tables]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(connection.ops), "sql_flush", staticmethod(delete_all))
        yield


@pytest.fixture(autouse=True)
def _database(request):
    """Whether or not its commits are real, a test has the presets, and `on_commit` works."""
    asked = {"db", "transactional_db"} & set(request.fixturenames)
    if not (asked or request.node.get_closest_marker("django_db")):
        yield
        return
    request.getfixturevalue("db")
    if not Preset.objects.exists():  # real commits end with every table being emptied
        new_database.add_first_rows()
    rolled_back = connection.in_atomic_block
    with commits.imitated(transaction.get_connection()) if rolled_back else nullcontext():
        yield
    commits.forget_cached_tables()  # the next test may use the same tokens


@pytest.fixture(autouse=True)
def _no_actions_yet():
    """Tests reuse players' ids, and many stop the clock at the same minute."""
    rates._actions_in.cache_clear()


@pytest.fixture(autouse=True)
def _english_again():
    """The test client leaves its last request's language active."""
    yield
    translation.deactivate()


@pytest.fixture
def committed(db):
    """After each service, the caches must agree with the database."""
    changes.table_changed.connect(cache_check.compare)
    yield
    changes.table_changed.disconnect(cache_check.compare)


@pytest.fixture
def made_up_language(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Made-up")]
    trans_real._translations[pseudo.CODE] = pseudo.MadeUp(pseudo.CODE)
    return pseudo.CODE


@pytest.fixture
def solved():
    """The usual rules. No page waits for the solver, so a test must."""
    assert solution(Rules(), for_play=True, wait=120)


@pytest.fixture(autouse=True)
def _no_late_answers(request, monkeypatch):
    """With no server to send them on, win chances would show on a page or not by luck."""
    if not {"server", "solvers_process"} & set(request.fixturenames):
        monkeypatch.setattr(late_answers, "work_out", lambda *args, **options: None)


@pytest.fixture
def solvers_process():
    """Win chances are worked out in the background, as on a real site."""


@pytest.fixture
def answers(monkeypatch):
    """Win chances and a match's hints come with the page that asks for them."""
    monkeypatch.setattr(late_answers, "work_out", solver := SolverAtOnce())
    return solver


@pytest.fixture
def server(transactional_db):
    running = ThreadServer().start()
    yield running
    running.stop()


@pytest.fixture
def deck(monkeypatch):
    """deck("T 9 6 8") stacks the cards of the next round that has none stacked."""
    waiting, rounds, shuffled = [], {}, shoes.supply

    def supply(shoe):
        key = shoe.pk, shoe.dealt
        if key not in rounds and waiting:
            rounds[key] = waiting.pop(0)
        return rounds.get(key) or shuffled(shoe)

    monkeypatch.setattr(shoes, "supply", supply)
    return lambda *each: waiting.extend(map(stack, each))


@pytest.fixture
def clock():
    """Stopped time: clock.shift(30) moves it on."""
    with time_machine.travel("2030-06-01T20:00:00+00:00", tick=False) as traveller:
        yield traveller


@pytest.fixture
def seeded_shoes(monkeypatch):
    """Real shuffles, the same in every run."""
    source = random.Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size: source.randbytes(size).hex())
    monkeypatch.setattr(secrets, "choice", source.choice)
    monkeypatch.setattr(secrets, "randbits", source.getrandbits)
    monkeypatch.setattr(secrets, "SystemRandom", lambda: source)


@pytest.fixture
def audited(db):
    """Whatever the test leaves in the database must pass the audit."""
    yield
    assert list(audit.faults(shuffles=False)) == []
