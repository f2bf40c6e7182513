"""A program that follows a release's user docs keeps working. Each release adds to these lists."""

import re

import pytest
from django.core.management import load_command_class
from django.urls import resolve

from ..servers import ROOT

COMMANDS = [
    "chances FILE --json",
    "arena A B --matches 1 --rounds 3 --rules {} --seed 1 --json",
    "serve --host H --port 1 --lan --workers 2",
    "serve --no-browser",
    "serve --tunnel",
    "serve --tunnel tailscale",
    "serve --tunnel cloudflare",
    "runserver 127.0.0.1:8000",
    "createsuperuser",
    "replay FILE --json --check",
    "odds --rules {} --shoe 1 --hand 10,6 --up 10 --json",
    "indices --rules {} --json",
    "simulate --rounds 2 --rules {} --seed 1",
    "verify FILE",
    "audit",
    "backup FILE",
    "restore FILE",
    "copydb URL",
]
MAKE_TARGETS = "run share online test test-quick test-postgres lint bench messages screenshots"
SETTINGS = """
    BLACKJACK_ENV_FILE BLACKJACK_DATA_DIR BLACKJACK_DAILY_BACKUPS BLACKJACK_URL
    BLACKJACK_TRUSTED_PROXIES BLACKJACK_ADDRESS_ALLOWANCE BLACKJACK_TIME_ZONE
    BLACKJACK_SECRET_KEY BLACKJACK_DEBUG DATABASE_URL
"""
ROUTES = """
    / /admin/ /healthz /rules/ /strategy/ /trainer/ /trainer/mistakes/ /practice/ /daily/
    /practice/last-round/ /learn/ /t/x/learn/ /t/x/give-hints/
    /history/ /history/hands.csv /history/rounds.jsonl /round/x/ /result/x/ /carry/x/
    /result/x/review/
    /t/x/ /t/x/screen/ /t/x/club/ /t/x/results.json /t/x/shoes/ /t/x/shoes/1.json /t/x/history/
    /c/x/ /c/x/screen/ /c/x/results.json /c/x/proof.json /c/x/let-in/ /c/x/start/
    /c/x/enter/ /c/x/close/ /c/x/pause/ /c/x/table/ /admin/tables/tournament/
    /admin/tables/contest/ /play/ /t/x/bots/
    /about/ /robots.txt /owner/ /admin/tables/siteprofile/
"""


@pytest.mark.parametrize("line", COMMANDS)
def test_a_documented_command_takes_its_flags(line):
    name, *arguments = line.split()
    parser = load_command_class("tables", name).create_parser("blackjack", name)
    assert parser.parse_known_args(arguments)[1] == []


def test_the_documented_make_targets_are_there():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(MAKE_TARGETS.split()) <= set(targets)


def test_the_documented_settings_are_read():
    source = "".join(path.read_text() for path in (ROOT / "blackjack_site").glob("*.py"))
    assert [name for name in SETTINGS.split() if f'"{name}"' not in source] == []


@pytest.mark.parametrize("path", ROUTES.split())
def test_a_documented_address_has_a_view(path):
    assert resolve(path).func.__name__ != "catch_all_view"
