"""The shipped catalogues say everything that the source marks, and nothing else."""

import gettext
import re
import shutil
from contextlib import chdir

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings
from django.utils import translation

from tables.models.base import NAME_LENGTH
from tables.words.made_up_names import NAMES

from ..servers import ROOT

LANGUAGES = [code for code, name in settings.LANGUAGES if code != "en"]


def folder(language):
    return ROOT / "tables" / "locale" / translation.to_locale(language) / "LC_MESSAGES"


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def fixed_parts(text):
    """Named values, and tags. A percent sign that is neither would fail when shown."""
    values = set(re.findall(r"%\(\w+\)[sd]", text))
    stray = bool(values) and "%" in re.sub(r"%%|%\(\w+\)[sd]", "", text)
    return values, sorted(re.findall(r"<[^>]*>", text)), stray


def faults(catalogue, marked):
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    for missing in marked - set(map(key, catalogue)):
        yield "missing", missing[1]
    for entry in catalogue:
        given = list(entry.msgstr_plural.values()) or [entry.msgstr]
        wanted = [fixed_parts(entry.msgid_plural or entry.msgid)]
        singular = [*wanted, fixed_parts(entry.msgid)]  # which may leave out the number
        if entry.obsolete or key(entry) not in marked:
            yield "stale", entry.msgid
        elif entry.fuzzy:
            yield "fuzzy", entry.msgid
        elif not all(given) or len(given) != (forms if entry.msgid_plural else 1):
            yield "missing", entry.msgid
        elif fixed_parts(given[0]) not in singular or fixed_parts(given[-1]) not in wanted:
            yield "differs", entry.msgid


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    copy = tmp_path_factory.mktemp("source")
    for name in ("blackjack_site", "tables", "templates"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("locale", "*.pyc"))
    with chdir(copy), override_settings(LOCALE_PATHS=[copy / "locale"]):
        call_command("makemessages", locale=["de"], verbosity=0)
    return set(map(key, polib.pofile(copy / "locale" / "de" / "LC_MESSAGES" / "django.po")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_matches_the_source(language, marked):
    assert list(faults(polib.pofile(folder(language) / "django.po"), marked)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_compiled_catalogue_is_up_to_date(language):
    with (folder(language) / "django.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    written = polib.pofile(folder(language) / "django.po")
    assert compiled.info()["plural-forms"] == written.metadata["Plural-Forms"]
    entries = [
        {key(entry): entry.msgstr_plural or entry.msgstr for entry in catalogue}
        for catalogue in (written, polib.mofile(str(folder(language) / "django.mo")))
    ]
    assert entries[0] == entries[1], "run make messages"


@pytest.mark.parametrize("language", LANGUAGES)
def test_made_up_names_fit_and_differ(language):
    with translation.override(language):
        assert len({str(name) for name in NAMES if len(str(name)) <= NAME_LENGTH}) == len(NAMES)


def test_the_check_finds_each_kind_of_fault():
    catalogue = polib.POFile()
    catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    catalogue.extend(
        [
            polib.POEntry(msgid="Hit", msgstr="Ziehen"),
            polib.POEntry(msgid="Stand"),
            polib.POEntry(msgid="Fold", msgstr="Passen"),
            polib.POEntry(msgid="Split", msgstr="Teilen", flags=["fuzzy"]),
            polib.POEntry(msgid="%(name)s wins", msgstr="%(Name)s gewinnt"),
        ]
    )
    marked = {(None, text, "") for text in ("Hit", "Stand", "Split", "%(name)s wins", "Double")}
    assert list(faults(catalogue, marked)) == [
        ("missing", "Double"),
        ("missing", "Stand"),
        ("stale", "Fold"),
        ("fuzzy", "Split"),
        ("differs", "%(name)s wins"),
    ]
