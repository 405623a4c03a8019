"""Rows as an Excel workbook, with numbers and dates typed as such."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import IO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from webmine.store.reading.sheets import Sheet

MAX_ROWS, MAX_CHARACTERS = 1_048_575, 32_767  # Excel's, under the header and in a cell
_LONGEST_TITLE = 26  # of Excel's 31, which leaves room for a number
_EXACT = 10**15  # Excel rounds a longer number.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CUT = "… [cut]"


def write_workbook(sheets: Iterable[Sheet], file: IO[bytes]) -> int:
    """Gives the number of rows. A table that is too long for a worksheet goes on in the next."""
    book = Workbook(write_only=True)
    total = sum(_add(book, sheet) for sheet in sheets)
    book.save(file)
    return total


def _add(book: Workbook, sheet: Sheet) -> int:
    title, total = sheet.name[:_LONGEST_TITLE], 0
    worksheet = _worksheet(book, title, sheet.columns)
    for row in sheet.rows:
        if total and not total % MAX_ROWS:
            worksheet = _worksheet(book, f"{title} {total // MAX_ROWS + 1}", sheet.columns)
        worksheet.append([_cell(worksheet, value) for value in row])
        total += 1
    return total


def _worksheet(book: Workbook, title: str, columns: Sequence[str]) -> Worksheet:
    sheet: Worksheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number in range(1, len(columns) + 1):
        sheet.column_dimensions[get_column_letter(number)].width = 20  # or a time shows as ####
    sheet.append([_cell(sheet, column) for column in columns])
    return sheet


def _cell(sheet: Worksheet, value: object) -> object:
    if isinstance(value, datetime):
        return value.replace(tzinfo=None, microsecond=0)
    if (isinstance(value, int) and abs(value) >= _EXACT) or (isinstance(value, date) and value.year < 1900):
        return str(value)
    if not isinstance(value, str):
        return value
    text = _fitted(_UNWRITABLE.sub("", value))
    if not text.startswith(("=", "#")):
        return text
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # not a formula or an error value
    return cell


def _fitted(text: str) -> str:
    """Excel counts in UTF-16."""
    if len(text) <= MAX_CHARACTERS // 2 or len(units := text.encode("utf-16-le")) <= 2 * MAX_CHARACTERS:
        return text
    return units[: 2 * (MAX_CHARACTERS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
