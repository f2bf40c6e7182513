"""With stand-ins that print what the real programs do. No other program is on their PATH."""

import re
import signal
import sys
from pathlib import Path

import psutil
import pytest
from django.core.management import CommandError

from tables.management import tunnels

from ..remote import Remote
from ..servers import ProcessServer, blackjack, until

pytestmark = pytest.mark.posix

TAILSCALE = """Available on the internet:

https://den.example.ts.net/
|-- proxy http://127.0.0.1:8000

Press Ctrl+C to exit."""
ADDRESS_ONLY = """2030-06-01T20:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...
2030-06-01T20:00:01Z INF |  https://four-made-up-words.trycloudflare.com  |
2030-06-01T20:00:01Z ERR Unable to establish connection with Cloudflare edge error="i/o timeout\""""
CLOUDFLARED = f"""{ADDRESS_ONLY}
2030-06-01T20:00:02Z INF Registered tunnel connection connIndex=0 protocol=http2
2030-06-01T20:00:03Z ERR Request failed error="context canceled" dest=https://x.example/t/invite
2030-06-01T20:00:04Z ERR Request failed error="EOF" connIndex=0 dest=https://x.example/t/invite
2030-06-01T20:00:05Z ERR Request failed error="EOF" connIndex=1 dest=https://x.example/c/invite?a"""


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("site") / "data"


def stand_in(folder, name, prints, then="time.sleep(300)"):
    program = folder / name
    program.write_text(
        f"#!{sys.executable}\nimport os, sys, time\n"
        f"print(os.getpid(), *sys.argv[1:], file=open('{program}.ran', 'w'), flush=True)\n"
        f"print({prints!r}, file=sys.stderr, flush=True)\n{then}"
    )
    program.chmod(0o755)
    return program.with_suffix(".ran")


def test_the_fixed_address_is_preferred_trusted_and_stopped_on_exit(tmp_path, data_dir):
    ran, other = stand_in(tmp_path, "tailscale", TAILSCALE), stand_in(tmp_path, "cloudflared", "")
    with ProcessServer(data_dir, "--tunnel", "--port={port}", PATH=str(tmp_path)) as server:
        pid, *arguments = ran.read_text().split()
        assert (arguments, other.exists()) == (["funnel", server.url], False)

        def through_it(address):
            public = {"Host": "den.example.ts.net", "Origin": "https://den.example.ts.net"}
            cookie = {"Cookie": f"csrftoken={'c' * 32}", "X-CSRFToken": "c" * 32}
            return Remote(server.url, **public, **cookie, **{"X-Forwarded-For": address}).http

        made = through_it("198.51.100.1").post("/", data={"name": "Ann"})
        assert "Secure" in made.headers["set-cookie"]
        page = through_it("198.51.100.1").get(made.headers["location"]).text
        assert f'"og:url" content="https://den.example.ts.net{made.headers["location"]}"' in page
        wrong = {"username": "owner", "password": "wrong"}
        replies = [
            through_it(f"198.51.100.{n}").post("/account/log-in/", data=wrong).status_code
            for n in (1, 1, 1, 1, 1, 2)
        ]
        assert replies[-2:] == [429, 200]

        server.process.send_signal(signal.SIGTERM)  # to it alone, as a service manager might
        server.process.wait(60)
        until(lambda: not psutil.pid_exists(int(pid)))
    assert "Friends can open https://den.example.ts.net/" in server.output
    assert "█" in server.output
    assert "ten minutes" in server.output
    assert not re.search("changes at each run|Traceback", server.output)
    assert [path.name for path in data_dir.glob("blackjack.*")] == ["blackjack.sqlite3"]


def test_a_quick_tunnel_comes_with_a_warning_and_its_errors_without_invites(tmp_path, data_dir):
    ran = stand_in(tmp_path, "cloudflared", CLOUDFLARED, then="time.sleep(1)")
    stand_in(tmp_path, "tailscale", TAILSCALE)
    args = ("--tunnel=cloudflare", "--port={port}")
    with ProcessServer(data_dir, *args, PATH=str(tmp_path)) as server:
        until(lambda: "cloudflared has stopped" in server.output)
    asked = r"\d+ tunnel --config (.+) --no-autoupdate --protocol http2 --url (.+)\n"
    config, target = re.fullmatch(asked, ran.read_text()).groups()
    assert target == server.url
    assert re.findall("(?m)^[^#].*", Path(config).read_text()) == ["no-autoupdate: true"]
    assert "Friends can open https://four-made-up-words.trycloudflare.com/" in server.output
    assert "changes at each run" in server.output
    assert "invite" not in server.output
    assert re.findall("Request failed.*", server.output) == [
        'Request failed error="EOF" connIndex=0 dest=https://x.example/[hidden]'
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tunnels, "APP_FOLDERS", tunnels.APP_FOLDERS[1:])  # never the real app
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


def test_an_address_that_never_connects_is_not_offered(folder):
    said, cloudflare = [], tunnels.TUNNELS["cloudflare"]
    stand_in(folder, "cloudflared", ADDRESS_ONLY, then="")
    with pytest.raises(CommandError, match=r"stopped before it connected.*TCP port 7844"):
        tunnels.running(cloudflare, "", said.append).__enter__()
    assert "Unable to establish connection" in said[-1]
    stand_in(folder, "cloudflared", ADDRESS_ONLY)
    with pytest.raises(CommandError, match=r"did not connect in 0\.2 s"):
        tunnels.running(cloudflare._replace(patience=0.2), "", said.append).__enter__()


def test_the_macos_app_is_found_and_no_setting_of_another_tunnel_is_passed_on(folder, monkeypatch):
    (app := folder / "Applications/Tailscale.app/Contents/MacOS").mkdir(parents=True)
    show = 'print(f\'https://{os.getenv("TAILSCALE_BE_CLI")}.{os.getenv("TUNNEL_NAME")}.ts.net\')'
    stand_in(app, "Tailscale", "", then=show)
    monkeypatch.setenv("TUNNEL_NAME", "work")
    with tunnels.running(tunnels.find(""), "", print) as address:
        assert address == "https://1.None.ts.net"


def test_a_tunnel_that_fails_is_quoted(tmp_path, data_dir):
    failure = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"'
    stand_in(tmp_path, "cloudflared", failure, then="sys.exit(1)")
    done = blackjack("--tunnel=cloudflare", "--port=0", data_dir=data_dir, PATH=str(tmp_path))
    assert (done.returncode, failure in done.stdout) == (1, True)
    assert "cloudflared stopped before it gave an address" in done.stderr


def test_with_neither_program_it_says_how_to_get_one(folder):
    with pytest.raises(CommandError, match=r"Install Tailscale .*, or cloudflared"):
        tunnels.find("")
