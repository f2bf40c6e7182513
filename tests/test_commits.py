"""The rolled-back database must treat `on_commit` as a real one does."""

from contextlib import suppress

import pytest
from django.db import transaction

pytestmark = pytest.mark.parametrize(
    "database",
    [
        pytest.param("rolled back", marks=pytest.mark.django_db),
        pytest.param("real", marks=pytest.mark.django_db(transaction=True)),
    ],
)


def test_a_callback_outside_any_block_runs_at_once(database):
    ran = []
    transaction.on_commit(lambda: ran.append("now"))
    assert ran == ["now"]


def test_callbacks_wait_for_the_outermost_block_and_go_with_a_rollback(database):
    ran = []
    with transaction.atomic():
        with transaction.atomic():
            transaction.on_commit(lambda: ran.append("kept"))
        with suppress(ValueError), transaction.atomic():
            transaction.on_commit(lambda: ran.append("inner rollback"))
            raise ValueError
        assert ran == []
    with suppress(ValueError), transaction.atomic():
        transaction.on_commit(lambda: ran.append("outer rollback"))
        raise ValueError
    assert ran == ["kept"]


def test_a_callback_may_commit_in_its_turn(database):
    ran = []

    def first():
        with transaction.atomic():
            transaction.on_commit(lambda: ran.append("first's own"))

    with transaction.atomic():
        transaction.on_commit(first)
        transaction.on_commit(lambda: ran.append("second"))
    assert ran == ["first's own", "second"]
