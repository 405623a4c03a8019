"""Rows as an Excel workbook, with numbers and dates typed as such."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import chain, count, islice
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from webmine.export.tables import Rows

MAX_ROWS, MAX_CHARACTERS = 1_048_575, 32_767  # Excel's, under the header and in a cell
_EXACT = 10**15  # Excel rounds a longer number.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CUT = "… [cut]"


def write_workbook(sheets: Iterable[tuple[str, Sequence[str], Rows]], file: IO[bytes]) -> dict[str, int]:
    """Gives each table's number of rows. One that is too long for a sheet goes on in the next."""
    book = Workbook(write_only=True)
    counts = {name: _add(book, name, columns, rows) for name, columns, rows in sheets}
    book.save(file)
    return counts


def _add(book: Workbook, name: str, columns: Sequence[str], rows: Rows) -> int:
    rest, total = iter(rows), 0
    for number in count(1):
        first = list(islice(rest, 1))
        if number > 1 and not first:
            break
        sheet = _sheet(book, name[:26] + (f" {number}" if number > 1 else ""), columns)
        for row in chain(first, islice(rest, MAX_ROWS - 1)):
            sheet.append([_cell(sheet, value) for value in row])
            total += 1
    return total


def _sheet(book: Workbook, title: str, columns: Sequence[str]) -> Any:
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number in range(1, len(columns) + 1):
        sheet.column_dimensions[get_column_letter(number)].width = 20  # or a time shows as ####
    sheet.append([_cell(sheet, column) for column in columns])
    return sheet


def _cell(sheet: Any, value: Any) -> Any:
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
