"""The site behind a proxy, and whom it trusts."""

import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from django.test import Client

from tables.common import rates

from ..postgres import free_port
from ..remote import Remote
from ..servers import PATIENCE, ROOT, ProcessServer, until


@pytest.mark.parametrize(("proxies", "limited"), [([], True), (["127.0.0.1"], False)])
def test_forwarded_headers_count_only_from_a_configured_proxy(
    request, transactional_db, settings, monkeypatch, proxies, limited
):
    settings.TRUSTED_PROXIES = proxies
    monkeypatch.setattr(rates, "PLAYERS", rates.PLAYERS._replace(most=1))
    url = request.getfixturevalue("server").url
    for address in ("198.51.100.1", "198.51.100.2"):
        reply = Remote(url, **{"X-Forwarded-For": address}).post("/", name="Ann")
    assert ("new players from one address" in reply.text) is limited


@contextmanager
def nginx_as_documented(folder, port, upstream):
    site, events = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    site = site.replace(":8000;", f":{upstream};").replace(
        "listen 80;", f"listen 127.0.0.1:{port};"
    )
    folders = "".join(
        f"{n}_temp_path {n};" for n in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(  # it logs and compresses, as Debian's does
        f"daemon off; master_process off; pid nginx.pid; error_log error.log; {events}"
        f"http {{ access_log access.log; gzip on; gzip_types *; {folders} {site} }}"
    )
    nginx = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        until(lambda: (folder / "nginx.pid").exists())
        yield
    finally:
        nginx.terminate()
        nginx.wait()


def open_a_stream(port, table):
    line = socket.create_connection(("127.0.0.1", port), PATIENCE)
    line.sendall(f"GET {table}stream/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return line


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_nginx_as_documented_carries_many_streams_and_logs_no_invite(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    public = {"BLACKJACK_URL": url}
    with (
        ProcessServer(tmp_path / "data", BLACKJACK_ADDRESS_ALLOWANCE="3", **public) as server,
        nginx_as_documented(tmp_path, port, server.port),
        ExitStack() as crowd,
    ):
        ann = Remote(url, Origin=url).create()
        with ann.stream() as live:
            lines = live.iter_lines()
            Remote(url).join(ann.table, "Bob")
            assert any("Bob" in line for line in lines)
            assert "event: ping" in lines
            assert live.headers["content-encoding"] == "identity"  # which Caddy 2.6 needs
        for _ in range(400):  # more than Debian's own settings allow
            assert crowd.enter_context(open_a_stream(port, ann.table)).recv(12) == b"HTTP/1.1 200"
        server.stop()
        assert ann.http.get(ann.table).status_code == 502
    logs = (tmp_path / "error.log").read_text() + (tmp_path / "access.log").read_text()
    assert ann.table not in logs


def test_behind_tls_cookies_are_secure_and_nothing_redirects_in_a_loop(tmp_path):
    with ProcessServer(tmp_path / "data", BLACKJACK_URL="cards.example") as server:
        page = httpx.get(server.url, headers={"Host": "cards.example"}, trust_env=False)
    assert (page.status_code, "Secure" in page.headers["set-cookie"]) == (200, True)
    assert page.headers["referrer-policy"] == "same-origin"
    assert page.headers["content-security-policy"].startswith("default-src 'self';")


def test_a_proxy_that_drops_the_port_is_named_as_the_cause(db):
    browser = Client(enforce_csrf_checks=True)
    page = browser.post("/", headers={"Host": "localhost", "Origin": "http://localhost:8080"})
    assert "came from http://localhost:8080" in page.text
    assert "dropping the port. Whoever runs it can set BLACKJACK_URL" in page.text
