import pytest

from tables.upkeep import audit


@pytest.fixture
def audited(committed):
    yield
    assert list(audit.faults(shuffles=False)) == []
