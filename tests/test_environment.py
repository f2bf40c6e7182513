"""The operator's settings, as they really write them."""

import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from blackjack_site import environment


@pytest.fixture
def read(tmp_path, monkeypatch):
    def settings_in(text, encoding="utf-8", **already):
        path = tmp_path / "settings"
        path.write_bytes(text.encode(encoding))
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"BLACKJACK_ENV_FILE": str(path), **already})
            environment.read_settings_file()
            return {key: text for key, text in os.environ.items() if key != "BLACKJACK_ENV_FILE"}

    return settings_in


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("A=7 # a week", "7"),
        ("A=7\t#a week's", "7"),
        ('A="two words" # why', "two words"),
        ("A='a # b'  # why", "a # b"),
        ("A= # none yet", ""),
        ("A=p#ss$word${HOME}&", "p#ss$word${HOME}&"),
        ("A=#first", "#first"),
        ("A=https://cards.example/#top # ours", "https://cards.example/#top"),
        ("  export A = 7  ", "7"),
        (r"A=C:\new\table", r"C:\new\table"),
        ("A=1\nA=2", "2"),
    ],
)
def test_a_value_is_what_its_writer_meant(read, line, value):
    assert read(f"# mine\n{line}\n") == {"A": value}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_read_and_the_environment_wins(read, encoding):
    assert read("A=1 # für uns\r\nB=2\r\n", encoding, B="3") == {"A": "1", "B": "3"}


@pytest.mark.parametrize(
    "line", ["KEY: hunter2", "hunter2", 'KEY="hunter2', "postgres://hunter2?a=b"]
)
def test_a_line_that_is_no_setting_is_named_and_not_quoted(read, line):
    with pytest.raises(ImproperlyConfigured, match="line 4 must be NAME=value") as refused:
        read(f"A=1\n\n\n{line}\n")
    assert "hunter2" not in str(refused.value)


@pytest.fixture
def few_zones(tmp_path, monkeypatch):
    for name in ("America/New_York", "Asia/Kolkata", "Europe/Kiev"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    monkeypatch.setattr(environment, "SYSTEM_ZONES", tmp_path)


@pytest.mark.parametrize(
    ("chosen", "used"),
    [
        ("US/Eastern", "America/New_York"),
        ("america/new york", "America/New_York"),
        ("Asia/Calcutta", "Asia/Kolkata"),
        ("Europe/Kyiv", "Europe/Kiev"),
    ],
)
def test_a_zone_goes_by_the_name_that_the_system_has(few_zones, monkeypatch, chosen, used):
    monkeypatch.setenv("BLACKJACK_TIME_ZONE", chosen)
    assert environment.time_zone() == used


def test_so_does_this_computers_own(few_zones, monkeypatch):
    monkeypatch.delenv("BLACKJACK_TIME_ZONE")
    monkeypatch.setattr(environment, "get_localzone_name", lambda: "US/Eastern")
    assert environment.time_zone() == "America/New_York"


@pytest.mark.parametrize(
    ("chosen", "cause"), [("Asia/Tokyo", "Update its tzdata"), ("Berlin", "such as Europe/Berlin")]
)
def test_an_unknown_zone_gets_one_line(few_zones, monkeypatch, chosen, cause):
    monkeypatch.setenv("BLACKJACK_TIME_ZONE", chosen)
    with pytest.raises(ImproperlyConfigured, match=cause):
        environment.time_zone()
