"""A new site's database is made in one step, and must be what the migrations would make."""

import shutil
from collections import Counter

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tables.management import databases, new_database, postgres_url, preparation
from tables.models import Preset

from ..servers import blackjack, migrated_postgres, migrated_sqlite

# Django makes up the other names, from whatever a table or column was called at the time.
CHOSEN_NAMES = {
    each.name
    for model in apps.get_models()
    for each in (*model._meta.constraints, *model._meta.indexes)
}


def schema():
    """Each table's columns, constraints and indexes, in no order."""
    look, found = connection.introspection, Counter()
    with connection.cursor() as cursor:
        for table in look.table_names():
            found.update((table, column) for column in look.get_table_description(cursor, table))
            for name, constraint in look.get_constraints(cursor, table).items():
                constraint.pop("definition", None)  # which repeats the name
                if constraint["check"]:
                    constraint["columns"].sort()
                found[table, name if name in CHOSEN_NAMES else "", repr(constraint)] += 1
    return found


def contents():
    ours = apps.get_app_config("tables").get_models()
    return {
        "migrations": set(MigrationRecorder(connection).applied_migrations()),
        "permissions": {(*each.natural_key(), each.name) for each in Permission.objects.all()},
        **{model.__name__: list(model._base_manager.values()) for model in ours},
    }


def sqlite_at(path):
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path}


@pytest.fixture(params=["sqlite", "postgresql"])
def new_and_migrated(request, tmp_path):
    """The settings of a new site's database, and of one that has been through every migration."""
    if request.param == "sqlite":
        assert blackjack("migrate", data_dir=tmp_path).returncode == 0
        new = shutil.copy(migrated_sqlite(), tmp_path / "new")
        return sqlite_at(new), sqlite_at(tmp_path / "blackjack.sqlite3")
    url = request.getfixturevalue("empty")
    assert blackjack("migrate", data_dir=tmp_path, DATABASE_URL=url).returncode == 0
    migrated = postgres_url.read(url, "The address")
    return migrated | {"NAME": migrated_postgres(request.getfixturevalue("postgres").url)}, migrated


def test_a_new_database_has_the_schema_and_rows_of_a_migrated_one(
    new_and_migrated, django_db_blocker
):
    new, migrated = new_and_migrated
    with django_db_blocker.unblock():
        with databases.as_default(migrated):
            its_schema, its_contents = schema(), contents()
        with databases.as_default(new):
            assert schema() == its_schema
            assert contents() == its_contents
            assert not preparation.pending_migrations()
    assert {name for _, name, *_ in its_schema} >= CHOSEN_NAMES
    assert its_contents["Preset"]
    assert its_contents["permissions"]


def test_a_first_start_that_is_cut_short_is_made_again(tmp_path, django_db_blocker, monkeypatch):
    def press_ctrl_c():
        raise KeyboardInterrupt

    with django_db_blocker.unblock(), databases.as_default(sqlite_at(tmp_path / "new")):
        with monkeypatch.context() as patch:
            patch.setattr(new_database, "add_first_rows", press_ctrl_c)
            with pytest.raises(KeyboardInterrupt):
                preparation.migrate()
        preparation.migrate()
        assert Preset.objects.count() == len(new_database.PRESETS)
