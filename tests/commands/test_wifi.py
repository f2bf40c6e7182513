"""A site that a person starts at their desktop. 127.0.0.2 stands in for its Wi-Fi address."""

import re
import socket
import sys
from types import SimpleNamespace

import httpx
import pytest
from django.core.management import CommandError

from tables.management import databases, desktop, network
from tables.management.commands import serve

from ..remote import Remote, messages
from ..servers import ProcessServer, until

WIFI = "127.0.0.2"
AT_A_DESKTOP = f"""
import pathlib, sys, webbrowser
from tables.common import invites
from tables.management import network

class Terminal:
    def __init__(self, stream): self.stream = stream
    def __getattr__(self, name): return getattr(self.stream, name)
    def isatty(self): return True

sys.stdin, sys.stdout = Terminal(sys.stdin), Terminal(sys.stdout)
webbrowser.open = lambda url: pathlib.Path("opened").write_text(url)
invites.is_loopback = lambda origin: "{WIFI}" not in origin
network.home_addresses = lambda: pathlib.Path("addresses").read_text().split()

import django
from blackjack_site import cli
cli.os.environ["DJANGO_SETTINGS_MODULE"] = "blackjack_site.settings"
django.setup()
from tables.management import wifi_server
wifi_server.SECONDS_BETWEEN_LOOKS = 0.05
cli.main()
"""


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex((WIFI, port)) == 0


def press(owner, action):
    return owner.http.get(owner.post(f"/wifi/{action}/").headers["location"]).text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has 127.0.0.2")
def test_from_the_browser_opening_to_a_friend_joining_and_the_site_closing_again(tmp_path):
    opened, addresses = tmp_path / "opened", tmp_path / "addresses"
    addresses.write_text("")
    screen = {"DISPLAY": "none", "SSH_CONNECTION": "", "SSH_TTY": ""}
    program = (sys.executable, "-c", AT_A_DESKTOP)
    with ProcessServer(tmp_path / "data", program=program, **screen) as server:
        ann, wifi = Remote(server.url), f"http://{WIFI}:{server.port}"
        ann.http.get(until(lambda: opened.exists() and opened.read_text()))
        ann.create()

        def is_invited_by_wifi():
            return wifi + ann.table in ann.http.get(ann.table).text

        assert "not on a home network" in press(ann, "open")
        addresses.write_text(WIFI)
        with socket.create_server((WIFI, server.port)):
            assert f"Another program is using port {server.port}" in press(ann, "open")
        assert (is_listening(server.port), is_invited_by_wifi()) == (False, False)

        for _ in range(2):
            assert "can join now" in press(ann, "open")
        assert is_invited_by_wifi()
        bob = Remote(wifi, Origin=wifi).join(ann.table)
        assert "Bob" in ann.look()
        assert bob.post("/wifi/close/").status_code == 403

        addresses.write_text("127.0.0.3")  # the laptop has been carried elsewhere
        until(lambda: not is_invited_by_wifi())
        addresses.write_text(WIFI)
        until(is_invited_by_wifi)

        with bob.stream() as stream:
            next(events := messages(stream))
            press(ann, "close")
            with pytest.raises(httpx.TransportError):
                list(events)
        assert (is_listening(server.port), is_invited_by_wifi()) == (False, False)
        press(ann, "open")
        assert "Place bet" in bob.look()
        assert server.stop() == 0
        assert not re.search("ERROR|Traceback", server.output)

        opened.unlink()
        server.args = ("--port={port}", "--no-browser")
        server.start()
        assert (is_listening(server.port), opened.exists()) == (False, False)
        assert ann.post("/wifi/open/").status_code == 403


@pytest.mark.parametrize(
    ("system", "terminals", "variables", "here"),
    [
        ("linux", (True, True), "DISPLAY", True),
        ("linux", (True, True), "WAYLAND_DISPLAY", True),
        ("darwin", (True, True), "", True),
        ("win32", (True, True), "", True),
        ("linux", (True, True), "", False),  # docker run -it
        ("linux", (True, True), "DISPLAY SSH_CONNECTION", False),
        ("darwin", (True, True), "SSH_TTY", False),
        ("linux", (True, False), "DISPLAY", False),  # a pipe
        ("win32", (False, True), "", False),
        ("linux", (False, False), "DISPLAY", False),  # systemd
    ],
)
def test_only_a_person_at_a_desktop_gets_a_browser(monkeypatch, system, terminals, variables, here):
    stdin, stdout = (SimpleNamespace(isatty=lambda answer=answer: answer) for answer in terminals)
    environ = dict.fromkeys(variables.split(), "set")
    monkeypatch.setattr(
        desktop, "sys", SimpleNamespace(platform=system, stdin=stdin, stdout=stdout)
    )
    monkeypatch.setattr(desktop, "os", SimpleNamespace(environ=environ))
    assert desktop.someone_is_here() is here


def test_the_wifi_is_never_the_internet_a_vpn_or_a_container(monkeypatch):
    found = {"eth0": "8.8.8.8", "tun0": "10.8.0.2", "docker0": "172.17.0.1", "wlan0": "10.0.0.9"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.home_addresses() == ["10.0.0.9"]


def test_a_person_at_a_desktop_gets_the_next_port_unless_the_site_is_running(monkeypatch):
    def listen(host, port):
        if port < 8002:
            raise network.PortInUse(f"Port {port}")
        return port

    monkeypatch.setattr(network, "listen", listen)
    monkeypatch.setattr(
        serve, "connection", SimpleNamespace(vendor="sqlite", settings_dict={"NAME": ""})
    )
    monkeypatch.setattr(desktop, "someone_is_here", lambda: True)
    monkeypatch.setattr(databases, "is_in_use", lambda path: False)
    assert serve._listen("127.0.0.1", None) == 8002
    with pytest.raises(CommandError, match="Port 8000"):
        serve._listen("127.0.0.1", 8000)
    monkeypatch.setattr(databases, "is_in_use", lambda path: True)
    with pytest.raises(CommandError, match="already running"):
        serve._listen("127.0.0.1", None)
    monkeypatch.setattr(desktop, "someone_is_here", lambda: False)
    with pytest.raises(CommandError, match="Port 8000"):
        serve._listen("127.0.0.1", None)
