import csv
import io
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from tables.history import downloads, spreadsheet

from ..cast import gather, play_round
from ..visitors import browser_of

pytestmark = pytest.mark.usefixtures("db")


def workbook(browser, **headers):
    reply = browser.get("/history/hands.xlsx", headers=headers)
    assert reply["Content-Disposition"] == 'attachment; filename="blackjack-hands.xlsx"'
    return load_workbook(io.BytesIO(reply.getvalue()))


def test_it_has_the_csvs_rows_with_times_as_times_and_numbers_as_numbers(deck, clock):
    clock.move_to(datetime(2031, 3, 4, 12, tzinfo=UTC))
    deck("A 9 K 9")
    (ann,) = gather("Ann")
    ann.bet(5)
    browser = browser_of(ann)
    browser.cookies["tz"] = "Asia/Tokyo"
    row = dict(zip(*workbook(browser, accept_language="de").active.values, strict=True))
    assert row["time"].replace(second=0).isoformat() == "2031-03-04T21:00:00"
    assert (row["stake"], row["net"], row["chips_after"]) == (5, 7.5, 1007.5)
    (as_text,) = csv.DictReader(
        io.StringIO(browser.get("/history/hands.csv").getvalue().decode("utf-8-sig"))
    )
    assert list(as_text) == [column for column in row if column != "win_chance_given_up"]
    for column in ("table", "name", "cards", "total", "dealer_total", "outcome"):
        assert row[column] == as_text[column]
    assert "/history/hands.xlsx" in browser.get("/history/").text


@pytest.mark.parametrize(
    "name", ["=1+1", "{=A1}", "007", "1/2", "http://a.test", "李 😀", "<r>&</r>"]
)
def test_a_name_stays_text(deck, name):
    deck("A 9 K 9")
    (ann,) = gather([name])
    ann.bet(5)
    cell = workbook(browser_of(ann)).active["D2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)


def test_a_full_sheet_goes_on_in_the_next(monkeypatch):
    monkeypatch.setattr(spreadsheet, "ROWS_A_SHEET", 2)
    (ann,) = gather("Ann")
    for _ in range(3):
        play_round(ann)
    sheets = workbook(browser_of(ann))
    assert [[cell.value for cell in sheet["C"]] for sheet in sheets] == [
        ["round", 1, 2],
        ["round", 3],
    ]


def test_a_stranger_gets_only_the_headings():
    assert list(workbook(browser_of()).active.values) == [tuple(downloads.COLUMNS)]
