"""Keeps out features that the oldest browsers in docs/playing.md lack.

This is a list of likely ones, from MDN's compatibility data, and not all that there are."""

import re

import pytest

from ..servers import ROOT

# The first Safari to have any of them, and a use of it that the pattern must catch.
TOO_NEW = {
    ".css": [
        ("16.5", r"&|(?:^|[{};])\s*[^@\s{};][^{};]*\{[^{}]*\{", "a { color: red; b { top: 0 } }"),
        ("17", r":popover-open", "a:popover-open {}"),
        ("17", r"\(scripting", "@media (scripting: none) {}"),
        ("16.4", r"@media[^{]*[<>]", "@media (width < 40rem) {}"),
        ("16", r"@container|container(-type|-name)?:|\dcq[a-z]+\b", "a { width: 5cqi }"),
        ("16", r"\bsubgrid\b|overflow[-a-z]*: *clip", "a { overflow: clip }"),
        (
            "16.2",
            r"color-mix\(|light-dark\(|(rgb|hsl|lch)\(from ",
            "color-mix(in srgb, a, b)",
        ),
        ("16.4", r"@(property|scope|starting-style|view-transition)|\dr?lh\b", "a { top: 1lh }"),
        ("16.4", r":(dir\(|user-(in)?valid|open\b|modal|state\()", "a:dir(rtl) {}"),
        ("17.4", r"text-wrap|field-sizing|anchor-name|scrollbar-(width|color|gutter)", "text-wrap"),
        ("18", r"\{(?![^}]*-webkit-)[^{}]*(backdrop-filter|user-select):", "{ user-select: none }"),
    ],
    ".js": [
        ("16", r"AbortSignal\.(timeout|any)", "AbortSignal.timeout(5)"),
        ("16", r"\.(requestSubmit|showPicker|toSorted|toReversed|toSpliced)\(", "a.toSorted()"),
        ("16.4", r"\(\?<[=!]|\bstatic \{|Array\.fromAsync", "/(?<=a)b/"),
        ("16.4", r"\.(userActivation|wakeLock)\.", "navigator.wakeLock.request()"),
        ("17", r"(show|hide|toggle)Popover|:popover-open", "a.showPopover()"),
        ("17", r"\.(groupBy|withResolvers|canParse|checkVisibility)\(", "Object.groupBy(a, b)"),
        ("17", r"\.(union|intersection|difference|isSubsetOf)\(", "a.union(b)"),
        ("18", r"URL\.parse|startViewTransition|requestIdleCallback", "URL.parse(a)"),
        ("18.2", r"\.(toHex|fromHex|toBase64|fromBase64)\(|RegExp\.escape", "a.toHex()"),
        ("18.4", r"\.(keys|values|entries)\(\)\.(?!next)", "a.values().map(b)"),
        ("15.5", r"\.inert\b", "a.inert = true"),
    ],
    ".html": [
        ("16.4", r'type="importmap"|shadowrootmode', '<script type="importmap">'),
        ("17", r"<search\b|<details[^>]* name=|\scommandfor=", '<details name="a">'),
        ("17", r'<(?![^>]*class="drawer)[^>]*\spopover[\s=>]', "<div popover>"),
        ("15.5", r"<[^>]*\sinert[\s=>]", "<div inert>"),
    ],
}
ASKS_FIRST = {("drawers.js", "a.showPopover()")}  # only where the browser has it
COMMENT = r"/\*.*?\*/|(?<!\S)//[^\n]*"
SUPPORTS = r"@supports[^{]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
RULES = [(kind, *rule) for kind, rules in TOO_NEW.items() for rule in rules]


@pytest.mark.parametrize(("kind", "safari", "pattern", "use"), RULES, ids=[r[3] for r in RULES])
def test_nothing_needs_a_newer_safari_than_15_4(kind, safari, pattern, use):
    assert re.search(pattern, use)
    files = [path for top in ("static", "templates") for path in (ROOT / top).rglob(f"*{kind}")]
    assert files
    for path in files:
        source = re.sub(f"{COMMENT}|{SUPPORTS}", "", path.read_text(), flags=re.S)
        found = re.search(pattern, source)
        if found and (path.name, use) not in ASKS_FIRST:
            pytest.fail(f"{path.name} needs Safari {safari} or later for: {found[0].strip()}")
