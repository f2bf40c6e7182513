"""The manual's links lead somewhere, and its tables agree with the code."""

import json
import re

import pytest

from tables.engine.rules import DEFAULTS, KEYS
from tables.models import Preset

from .servers import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "tests/data/README.md"])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def rows_under(header):
    """The cells of the table in docs/rules.md that starts so."""
    table = prose(ROOT / "docs/rules.md").partition(header)[2].partition("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_picture_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_the_rule_keys_have_their_documented_defaults():
    rows = rows_under("| key | default |")
    stated = {key.strip("`"): json.loads(default.strip("`")) for key, default, *_ in rows}
    assert stated == {key: getattr(DEFAULTS, key) for key in KEYS} | {"side_bets": {}}


def test_the_presets_have_their_documented_seats_and_chips(db):
    presets = Preset.offered()
    assert [row[0] for row in rows_under("| preset | how")] == [one.name for one in presets]
    stated = {name: cells for name, *cells in rows_under("| preset | seats |")}
    for one in presets:
        seats, chips, _, rebuys = stated.get(one.name, stated["all the others"])
        assert (seats, chips) == (str(one.seats), f"{one.starting_chips:,}"), one.name
        assert (rebuys == "yes") == one.rebuys, one.name
