import re
import socket
import sys
from types import SimpleNamespace
from urllib.parse import quote, urljoin

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured

from blackjack_site import environment
from tables.management import network
from tables.management.commands import serve

from ..remote import Remote, messages
from ..servers import ProcessServer, blackjack, until


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("site") / "data"


def test_serve_stops_with_a_stream_open_and_keeps_my_seat(data_dir):
    with ProcessServer(data_dir) as server:
        ann = Remote(server.url).create()
        Remote(server.url).join(ann.table)
        ann.bet(25)
        with ann.stream() as stream:
            events = messages(stream)
            next(events)
            assert server.stop() == 0
            assert list(events) == []  # it was ended properly, and not cut off
        assert "ERROR" not in server.output
        server.start()
        assert "Take back 25" in ann.look()


def test_on_a_first_start_every_style_and_script_loads_and_is_cached_for_long(tmp_path):
    with ProcessServer(tmp_path / "data", unaided=True) as server:
        ann = Remote(server.url).create()
        pages = "".join(ann.http.get(path).text for path in ("/", ann.table, "/admin/login/"))
        wanted, files = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', pages)), {}
        while wanted := wanted - files.keys():
            path = wanted.pop()
            files[path] = ann.http.get(path)
            imports = re.findall(r'(?:import|from) ?"(\.[^"]+\.js)"', files[path].text)
            wanted |= {urljoin(path, name) for name in imports}
    assert any("/js/table/connection." in path for path in files)  # which only a script names
    assert {file.status_code for file in files.values()} == {200}
    assert all("immutable" in file.headers["cache-control"] for file in files.values())
    (sheet,) = (file for path, file in files.items() if path.startswith("/static/css/base."))
    assert sheet.headers["content-encoding"] == "gzip"


def test_runserver_has_live_updates(data_dir):
    with ProcessServer(data_dir, "runserver", "{port}") as server:
        ann = Remote(server.url).create()
        with ann.stream() as stream:
            events = messages(stream)
            next(events)
            Remote(server.url).join(ann.table, "Bob")
            assert "Bob" in next(events)
            assert server.stop() == 0


def test_lan_prints_the_network_address_and_invites_with_it(data_dir):
    script = (
        "from tables.management import network; "
        "network.lan_addresses = lambda: ['192.0.2.7', '192.0.2.8'];"
        "from blackjack_site.cli import main; main()"
    )
    args = ("--lan", "--host=127.0.0.1", "--port={port}")
    with ProcessServer(data_dir, *args, program=(sys.executable, "-c", script)) as server:
        lan = f"192.0.2.7:{server.port}"
        ann = Remote(server.url).create()
        assert f"http://{lan}{ann.table}" in ann.http.get(ann.table).text
        assert Remote(server.url, Host=lan).http.get(ann.table).status_code == 200
        stranger = httpx.get(server.url, headers={"Host": "other.example"}, trust_env=False)
        assert "does not answer to that address" in stranger.text
    assert re.search(f"open http://{lan}/\n  or, if that fails, http://192.0.2.8:", server.output)
    assert "█" in server.output
    assert "Traceback" not in server.output


def test_the_home_network_is_preferred_to_a_virtual_one(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.1.1", "wlan0": "10.0.0.9"}
    found |= {"bridge100": "192.168.64.1", "lxdbr0": "10.0.0.1"}
    adapters = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))]
        )
        for name, ip in found.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.0.0.9", "192.168.64.1", "10.0.0.1", "172.17.0.1"]


def test_the_terminals_qr_code_brings_its_own_colours():
    plain, coloured = (serve._qr_code("http://192.0.2.7/", in_colour=on) for on in (False, True))
    assert coloured.splitlines() == [f"\033[97;40m{line}\033[0m" for line in plain.splitlines()]
    assert set(plain.splitlines()[0]) == {"█"}  # the quiet zone, which must be light


@pytest.mark.parametrize("dual", [True, False])
def test_every_interface_of_ipv6_serves_the_address_that_it_prints(monkeypatch, dual):
    asked = {}
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: dual)
    monkeypatch.setattr(socket, "create_server", lambda *args, **options: asked.update(options))
    network.listen("::", 8000)
    own = network.origins("::", 8000, lan=False)[0]
    assert (asked["dualstack_ipv6"], own) == (
        dual,
        f"http://{'127.0.0.1' if dual else '[::1]'}:8000",
    )


def refusal(*args, **options):
    done = blackjack(*args, **options)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_clear_line(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in refusal("serve", "--port", port, data_dir=data_dir)


@pytest.mark.parametrize("key", ["", "given"])
def test_an_unwritable_data_directory_gets_one_clear_line(tmp_path, key):
    (tmp_path / "file").touch()
    line = refusal("--port=0", data_dir=tmp_path / "file/data", BLACKJACK_SECRET_KEY=key)
    assert "Set BLACKJACK_DATA_DIR" in line


@pytest.mark.parametrize("name", ["BLACKJACK_URL", "DATABASE_URL", "BLACKJACK_TRUSTED_PROXIES"])
def test_a_bad_setting_is_named(data_dir, name):
    assert name in refusal("--port=0", data_dir=data_dir, **{name: "ftp://x/y"})


@pytest.mark.parametrize("password", ["a/b", "12/b", "a#b", "a?b"])
def test_a_password_that_breaks_the_database_address_is_explained_and_not_shown(
    monkeypatch, tmp_path, password
):
    monkeypatch.setenv("DATABASE_URL", f"postgres://ann:{password}@localhost/cards")
    with pytest.raises(ImproperlyConfigured, match="write / as %2F") as refused:
        environment.database(tmp_path)
    assert password not in str(refused.value)
    escaped = quote(password, safe="")
    monkeypatch.setenv("DATABASE_URL", f"postgres://ann:{escaped}@localhost:5432/cards?user=a@b")
    assert environment.database(tmp_path)["PASSWORD"] == password


def test_a_settings_file_is_read_as_it_stands(tmp_path):
    url = "postgres://ann:p$w@/cards?host=/nowhere&sslmode=disable"
    (tmp_path / "settings").write_text(f"# mine\r\nDATABASE_URL={url}\r\n")
    show = "from django.conf import settings as s; print(s.DATABASES['default'])"
    options = {"data_dir": tmp_path, "BLACKJACK_ENV_FILE": str(tmp_path / "settings")}
    shown = blackjack("shell", "--no-imports", "-c", show, **options).stdout
    assert re.search(r"'p\$w'.*'sslmode': 'disable'", shown)
    assert "'options'" not in shown  # which PgBouncer refuses
    assert "BLACKJACK_ENV_FILE" in refusal("audit", **options | {"BLACKJACK_ENV_FILE": "nope"})


def test_a_damaged_database_gets_one_clear_line(tmp_path):
    (tmp_path / "blackjack.sqlite3").write_text("not a database, but long enough to be read")
    assert "file is not a database" in refusal("--port=0", data_dir=tmp_path)


def test_several_workers_on_sqlite_are_refused(data_dir):
    assert "need PostgreSQL" in refusal("serve", "--workers=2", data_dir=data_dir)


def test_the_deployment_checks_are_clean_with_an_https_address(data_dir):
    args = ("check", "--deploy", "--fail-level=WARNING")
    done = blackjack(*args, data_dir=data_dir, BLACKJACK_URL="https://cards.example")
    assert "no issues (0 silenced)" in done.stdout


def test_the_owners_link_is_printed_at_a_terminal_and_nowhere_else(data_dir):
    at_a_terminal = (
        "import sys; sys.stdout = type('T', (), {'isatty': lambda s: True, "
        "'__getattr__': lambda s, name: getattr(sys.__stdout__, name)})();"
        "from blackjack_site.cli import main; main()"
    )
    with ProcessServer(data_dir, program=(sys.executable, "-c", at_a_terminal)) as server:
        link = until(lambda: re.search(r"http\S+/owner/\w+/", server.output))[0]
        assert [Remote(server.url).http.get(link).status_code for _ in range(2)] == [302, 404]
    with ProcessServer(data_dir) as server:
        assert "/owner/" not in server.output
