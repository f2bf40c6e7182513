"""The site behind a proxy, and whom it trusts."""

import shutil
import subprocess

import httpx
import pytest
from django.test import Client

from tables.services import rates

from ..postgres import free_port
from ..remote import Remote
from ..servers import ROOT, ProcessServer, until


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


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_the_site_and_its_stream_work_through_nginx_as_documented(tmp_path):
    port = free_port()
    public = {"BLACKJACK_URL": f"http://127.0.0.1:{port}", "BLACKJACK_TRUSTED_PROXIES": "127.0.0.1"}
    guide = (ROOT / "docs/hosting.md").read_text()
    location = guide[guide.index("location / {") :].partition("}")[0] + "}"
    folders = "".join(
        f"{n}_temp_path {n};" for n in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    with ProcessServer(tmp_path / "data", **public) as server:
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port};"
            f"{location.replace('8000', str(server.port))} }} }}"
        )
        nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            until(lambda: (tmp_path / "nginx.pid").exists())
            ann = Remote(public["BLACKJACK_URL"], Origin=public["BLACKJACK_URL"]).create()
            with ann.stream() as live:
                lines = live.iter_lines()
                Remote(public["BLACKJACK_URL"]).join(ann.table, "Bob")
                assert any("Bob" in line for line in lines)
                assert "event: ping" in lines
        finally:
            nginx.terminate()
            nginx.wait()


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
