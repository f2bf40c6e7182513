from uuid import uuid4

import psycopg
import pytest

from ..postgres import Postgres, programs


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture
def empty(postgres):
    """The address of a new database."""
    name = f"empty_{uuid4().hex}"
    with psycopg.connect(postgres.url, autocommit=True) as line:
        line.execute(f"CREATE DATABASE {name}")
    return postgres.url.removesuffix("postgres") + name
