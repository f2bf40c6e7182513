"""Installed outside the checkout, `blackjack` serves the same site."""

import re
import shutil
import subprocess
import sys

import pytest

from ..remote import Remote
from ..servers import ROOT, ProcessServer


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_site(tmp_path, source):
    copy, target = tmp_path / "copy", tmp_path / "installed"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    pip = (sys.executable, "-m", "pip")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        identity = ("-c", "user.name=Test", "-c", "user.email=test@cards.example")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
            run("git", *identity, *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(*pip, "install", "--no-deps", "--no-build-isolation", "--target", target, package)
    shutil.rmtree(copy)
    (target / "blackjack_site/static/installed.txt").write_text("not the checkout")

    program = [target / "bin/blackjack"]
    alone = {"PYTHONPATH": str(target), "PATH": str(target)}  # so with no gettext programs
    with ProcessServer(tmp_path / "data", program=program, unaided=True, **alone) as server:
        ann = Remote(server.url).create()
        page = ann.http.get(ann.table).text
        files = ["/static/installed.txt", *re.findall(r'"(/static/[^"]+)"', page)]
        assert "Place bet" in page
        assert {ann.http.get(file).status_code for file in files} == {200}
        assert "Setzen" in ann.http.get(ann.table, headers={"Accept-Language": "de"}).text
