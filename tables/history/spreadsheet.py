"""A player's hands as an Excel workbook. Unlike a CSV, its cells have types, so it opens the same
whatever separators the reader's country uses."""

from datetime import datetime, tzinfo
from itertools import chain
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from xlsxwriter import Workbook

from .downloads import COLUMNS, Cell, hands
from .people import History

TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ROWS_A_SHEET = 1_000_000  # Excel's limit is a little over
WIDTHS = {"time": 20, "table": 18, "name": 20, "cards": 16, "moves": 24, "dealer_cards": 16}


def hands_xlsx(history: History, zone: tzinfo) -> IO[bytes]:
    """Rows go to disk as they are written, so memory stays flat. Closing the file deletes it."""
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    rows = chain.from_iterable(hands(history, zone))
    with TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        with Workbook(file, options | {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
            sheet = _add_sheet(book)
            for count, row in enumerate(rows):
                if count and not count % ROWS_A_SHEET:
                    sheet = _add_sheet(book)
                _write(sheet, count % ROWS_A_SHEET + 1, row)
    file.seek(0)
    return file


def _add_sheet(book: Workbook) -> Any:
    earlier = len(book.worksheets())
    sheet = book.add_worksheet(f"hands {earlier + 1}" if earlier else "hands")
    for column, heading in enumerate(COLUMNS):
        sheet.set_column(column, column, WIDTHS.get(heading, 14))
    sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    return sheet


def _write(sheet: Any, number: int, row: list[Cell]) -> None:
    """By type, since `write` would take a name for a formula or a link if it looked like one."""
    for column, cell in enumerate(row):
        if isinstance(cell, str):
            sheet.write_string(number, column, cell)
        elif isinstance(cell, datetime):
            sheet.write_datetime(number, column, cell)
        else:
            sheet.write_number(number, column, cell)
