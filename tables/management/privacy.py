"""Keep the site's files from this computer's other users: they hold live seeds and invites."""

import os
import stat
from contextlib import suppress
from pathlib import Path

OTHER_USERS = stat.S_IRWXG | stat.S_IRWXO
# What the site keeps in its data directory, apart from the two folders.
OWN_FILES = (
    "blackjack.sqlite3*",
    "before-upgrade-*.sqlite3*",
    "before-restore-*.sqlite3*",
    "backup-failure.txt",
    "ended-and-deleted.txt",
    "secret_key",
)
DAILY_BACKUPS = "daily-????-??-??.sqlite3"


def make_new_files_private() -> None:
    os.umask(OTHER_USERS)


def make_existing_files_private(data_dir: Path) -> None:
    """The operator may keep other things there. Those, and a folder that has any, stay as is."""
    backups, static = data_dir / "backups", data_dir / "static"
    with suppress(OSError):  # a command that needs the folder says what is wrong with it
        own = {path for pattern in OWN_FILES for path in data_dir.glob(pattern)}
        own |= set(backups.glob(DAILY_BACKUPS))
        if holds_our_static_files(static):
            own |= {static, *(path for path in static.rglob("*") if not path.is_symlink())}
        for path in own:
            _close_to_others(path)
        for folder in (backups, data_dir):
            if _holds_only(folder, own):
                _close_to_others(folder)
                own.add(folder)


def holds_our_static_files(folder: Path) -> bool:
    return (folder / "collected").exists() or (folder / "css/felt.css").exists()


def _holds_only(folder: Path, own: set[Path]) -> bool:
    try:
        others = set(folder.iterdir()) - own
        meant_for_sharing = folder.stat().st_mode & stat.S_ISVTX  # as /tmp is
    except OSError:
        return False
    # `useradd` puts hidden files in a home, and a disk of its own has a lost+found.
    return not meant_for_sharing and all(
        path.name.startswith((".", "lost+found")) for path in others
    )


def _close_to_others(path: Path) -> None:
    with suppress(OSError):  # it is gone, or someone else's, or on a disk with no permissions
        if (mode := path.stat().st_mode) & OTHER_USERS:
            path.chmod(stat.S_IMODE(mode) & ~OTHER_USERS)
