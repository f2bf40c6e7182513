"""Installed outside the checkout, `blackjack` serves the same site."""

import re
import shutil
import subprocess
import sys

import pytest

from ..remote import Remote
from ..servers import ROOT, ProcessServer, environment

PIP = (sys.executable, "-m", "pip")
ALONE = ("--no-deps", "--no-build-isolation")
NOT_SHIPPED = shutil.ignore_patterns(".*", "__pycache__", "tests")


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def install(package, target):
    run(*PIP, "install", *ALONE, "--no-compile", "--target", target, package)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds a copy of the checkout as `source`, and what its wheel installs as `from-wheel`."""
    folder = tmp_path_factory.mktemp("installing")
    for name in ("source", "build"):
        shutil.copytree(ROOT, folder / name, ignore=NOT_SHIPPED)
    run(*PIP, "wheel", *ALONE, "--wheel-dir", folder, folder / "build")
    shutil.rmtree(folder / "build")
    install(*folder.glob("*.whl"), folder / "from-wheel")
    return folder


def files_in(target):
    """But for pip's notes on where they came from."""
    files = (path for path in target.rglob("*") if path.is_file())
    notes = ("direct_url.json", "RECORD")
    return {path.relative_to(target): path.read_bytes() for path in files if path.name not in notes}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_installs_the_same_files_as_the_wheel(folder):
    source = folder / "source"
    identity = ("-c", "user.name=Test", "-c", "user.email=test@cards.example")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        run("git", *identity, *step, cwd=source)
    install(f"git+{source.as_uri()}", folder / "from-git")
    assert files_in(folder / "from-git") == files_in(folder / "from-wheel")


@pytest.mark.posix
def test_an_installed_copy_makes_the_operator_first_and_then_serves_the_site(folder, tmp_path):
    target = shutil.copytree(folder / "from-wheel", tmp_path / "installed")
    (target / "blackjack_site/static/installed.txt").write_text("not the checkout")

    program = [target / "bin/blackjack"]
    alone = {"PYTHONPATH": str(target), "PATH": str(target)}  # so with no gettext programs
    operator = ("createsuperuser", "--noinput", "--username=op", "--email=op@cards.example")
    made = subprocess.check_output(
        [*program, *operator], env=environment(tmp_path / "data", **alone), cwd=tmp_path, text=True
    )
    assert "successfully" in made
    with ProcessServer(tmp_path / "data", program=program, unaided=True, **alone) as server:
        ann = Remote(server.url).create()
        page = ann.http.get(ann.table).text
        files = ["/static/installed.txt", *re.findall(r'"(/static/[^"]+)"', page)]
        assert "Place bet" in page
        assert {ann.http.get(file).status_code for file in files} == {200}
        assert "Setzen" in ann.http.get(ann.table, headers={"Accept-Language": "de"}).text
