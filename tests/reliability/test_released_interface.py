"""A program written against a release keeps working."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest

from .releases import interface

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.interface.json"))
POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
GATHERING = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def released(request):
    return json.loads(request.param.read_text())


def takes_every_call(then, now):
    old, new = (inspect.signature(eval(f"lambda {text}: 0")).parameters for text in (then, now))
    order = [[name for name, p in each.items() if p.kind in POSITIONAL] for each in (old, new)]
    added = [p for name, p in new.items() if name not in old and p.kind not in GATHERING]
    return (
        order[1][: len(order[0])] == order[0]
        and all(p.default is not p.empty for p in added)
        and all(
            name in new
            and new[name].kind in (p.kind, p.POSITIONAL_OR_KEYWORD)
            and p.default in (p.empty, new[name].default)
            for name, p in old.items()
        )
    )


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("a, b=1, *, c", True),
        ("a, b=1, d=2, *, c=3, e=4", True),
        ("a, d=2, b=1, *, c", False),
        ("a, b=2, *, c", False),
        ("a, b, *, c", False),
        ("a, *, b=1, c", False),
        ("a, b=1, *, c, d", False),
        ("a, b=1", False),
    ],
)
def test_which_changes_of_parameters_count_as_a_break(now, kept):
    assert takes_every_call("a, b=1, *, c", now) is kept


def test_every_released_name_still_takes_its_arguments(released):
    broken = {}
    for name, then in released["names"].items():
        try:
            now = interface.parameters(resolve_name(name))
        except (ImportError, AttributeError):
            broken[name] = "is gone"
            continue
        if then is not None and (now is None or not takes_every_call(then, now)):
            broken[name] = f"took ({then}), and takes ({now})"
    assert broken == {}


def test_every_released_command_flag_setting_and_route_is_still_there(released):
    assert set(released["commands"]) - set(interface.commands()) == set()
    assert set(released["settings"]) - set(interface.variables()) == set()
    assert set(released["routes"]) - set(interface.routes()) == set()
