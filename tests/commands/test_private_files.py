"""No other user of the computer can read the site's files, and the site harms no one else's."""

import os

import pytest
from django.core.management import CommandError

from tables.management import preparation, privacy

from ..remote import Remote
from ..servers import ProcessServer

pytestmark = pytest.mark.posix


def open_to_others(folder):
    paths = [folder, *folder.rglob("*")]
    return {str(path.relative_to(folder)) for path in paths if path.stat().st_mode & 0o077}


@pytest.fixture
def lay_out(tmp_path):
    """Makes files in a data directory, with the most careless umask."""

    def make(*names):
        for path in (tmp_path / "data" / name for name in names):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        return tmp_path / "data"

    usual = os.umask(0)
    yield make
    os.umask(usual)


def test_serve_sets_itself_up_with_old_and_new_files_private_in_a_home_that_useradd_made(lay_out):
    data_dir = lay_out(
        ".profile",
        "secret_key",
        "backups/daily-2030-06-01.sqlite3",
        "before-upgrade-1.sqlite3",
        "before-restore-1.sqlite3-wal",
        "static/collected",
        "static/css/old.css",
    )
    with ProcessServer(data_dir, unaided=True) as server:
        Remote(server.url).create()
        assert (data_dir / "blackjack.sqlite3-wal").exists()
        assert open_to_others(data_dir) == {".profile"}
    assert "ERROR" not in server.output
    assert not (data_dir / "static/css/old.css").exists()


def test_other_things_in_the_data_directory_are_left_as_they_are(lay_out, settings):
    theirs = {"letter.txt", "backups/photos.zip", "static/index.html"}
    ours = {"blackjack.sqlite3", "blackjack.sqlite3-shm", "backups/daily-2030-06-01.sqlite3"}
    settings.DATA_DIR = data_dir = lay_out(*theirs, *ours)
    privacy.make_existing_files_private(data_dir)
    with pytest.raises(CommandError, match="static holds files that are not the site's"):
        preparation.collect_static()
    assert open_to_others(data_dir) == {".", "backups", "static", *theirs}
