"""The files to double-click, and start.py. Stand-ins take the place of uv and of its download."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from ..servers import ROOT

pytestmark = pytest.mark.posix

SCRIPTS = ("Start-Linux.sh", "Start-Mac.command")
NOTES_ITS_CALL = 'echo "$PWD: $*" >> "$HOME/calls"'


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Ann's cards (1)"
    folder.mkdir()
    for name in (*SCRIPTS, "start.py"):
        shutil.copy(ROOT / name, folder)
    (tmp_path / "bin").mkdir()
    for name in ("sh", "dirname", "mkdir", "cp", "ln"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    # A real uv must not be found where the script looks for one.
    script = folder / SCRIPTS[0]
    script.write_text(script.read_text().replace(":/opt/homebrew/bin:/usr/local/bin", ""))
    return folder


def stand_in(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def run(folder, *command, typed="", **env):
    home = folder.parent
    env |= {"HOME": str(home), "PATH": str(home / "bin")}
    return subprocess.run(command, cwd=home, env=env, input=typed, capture_output=True, text=True)


def calls(folder):
    return (folder.parent / "calls").read_text().splitlines()


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_launcher_runs_the_one_command_in_its_own_folder(folder, name):
    stand_in(folder.parent / "bin/uv", NOTES_ITS_CALL)
    assert run(folder, folder / name, "--lan").returncode == 0
    assert calls(folder) == [f"{folder}: run start.py --lan"]


def test_uv_is_fetched_only_after_a_yes_and_only_once(folder):
    home, launcher = folder.parent, folder / SCRIPTS[0]
    stand_in(home / "uv", NOTES_ITS_CALL)
    installer = 'mkdir -p "$UV_UNMANAGED_INSTALL"; cp "$HOME/uv" "$UV_UNMANAGED_INSTALL"'
    stand_in(home / "bin/curl", f"echo '{installer}'")
    for typed in ("", "n\n"):
        assert "To install uv yourself" in run(folder, launcher, typed=typed).stdout
    assert not (folder / ".uv").exists()
    assert [run(folder, launcher, typed=typed).returncode for typed in ("\n", "")] == [0, 0]
    assert calls(folder) == [f"{folder}: run start.py"] * 2


def test_a_failed_download_is_explained(folder):
    stand_in(folder.parent / "bin/curl", "exit 6")
    done = run(folder, folder / SCRIPTS[0], typed="y\n")
    assert (done.returncode, "Is this computer online?" in done.stdout) == (1, True)


def test_a_file_manager_that_gives_no_window_gets_one(folder):
    stand_in(folder.parent / "bin/konsole", NOTES_ITS_CALL)
    run(folder, folder / SCRIPTS[0], DISPLAY="none")
    assert calls(folder) == [f"{folder}: -e sh {folder / SCRIPTS[0]}"]


def test_start_installs_the_pinned_versions_apart_from_makes_and_passes_its_arguments_on(folder):
    version = "{}.{}".format(*sys.version_info)
    python, uv = folder / f".uv/python{version}/bin/python", folder.parent / "bin/uv"
    (folder / "manage.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")
    start = (sys.executable, folder / "start.py", "odds", "a b")
    stand_in(uv, "exit 1")
    assert "The set-up did not finish" in run(folder, *start, UV=str(uv)).stderr
    makes_python = f'mkdir -p "{python.parent}"; ln -sf "{sys.executable}" "{python}"'
    stand_in(uv, f"{NOTES_ITS_CALL}; {makes_python}")
    for _ in range(2):
        done = run(folder, *start, UV=str(uv))
        assert (done.returncode, done.stdout.splitlines()[-1]) == (3, "['odds', 'a b']")
    _create, *installs = calls(folder)
    pinned = f"--python {python} -r pyproject.toml -c constraints.txt"
    assert installs == [f"{folder}: --quiet pip install {pinned}"] * 2


def test_each_launcher_can_be_run_by_its_system():
    assert all(os.access(ROOT / name, os.X_OK) for name in SCRIPTS)
    batch = (ROOT / "Start-Windows.bat").read_bytes().decode("ascii")
    assert batch.count("\n") == batch.count("\r\n")
    assert set(re.findall(r"goto (\w+)", batch)) == set(re.findall(r"(?m)^:(\w+)", batch))
