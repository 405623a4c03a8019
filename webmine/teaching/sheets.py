"""The rows of a CSV or XLSX file, as people save them."""

import csv
import re
from collections import Counter
from datetime import datetime, time
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from webmine.errors import InputError
from webmine.userfile import read_text

if TYPE_CHECKING:
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def read_rows(path: Path, most: int) -> list[Row]:
    """Of a workbook, only the first `most` are read."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers", ".et"):
        raise InputError(f"{path}: this format cannot be read. Save it as .xlsx, or as CSV in UTF-8.")
    return _workbook_rows(path, most) if path.suffix.lower() in (".xlsx", ".xlsm") else _text_rows(path)


def _text_rows(path: Path) -> list[Row]:
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", read_text(path)).rstrip("\x1a")
    # The separator is the one that cuts the first rows most evenly, into the most cells.
    separator = max(",\t;|，", key=lambda each: _evenness(text[:20_000], each))
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: not valid CSV ({error}). Check its quotation marks.") from None


def _evenness(text: str, separator: str) -> int:
    widths = Counter(map(len, csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)))
    return max((100 * count + width for width, count in widths.items() if width > 1 and count > 1), default=0)


def _workbook_rows(path: Path, most: int) -> list[Row]:
    from openpyxl import load_workbook
    from openpyxl.utils.exceptions import InvalidFileException

    try:
        with path.open("rb") as file:
            sheets = load_workbook(file, read_only=True, data_only=True).worksheets
            tables = [_sheet_rows(sheet, most) for sheet in sheets if sheet.sheet_state == "visible"] or [[]]
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except (BadZipFile, InvalidFileException, KeyError, SyntaxError, ValueError):
        raise InputError(f"{path}: not an XLSX workbook. Save it again as .xlsx, with no password.") from None
    # Notes may come first, on a sheet of their own.
    return next((rows for rows in tables if sum(sum(map(bool, cells)) > 1 for _, cells in rows) > 1), tables[0])


def _sheet_rows(sheet: "ReadOnlyWorksheet", most: int) -> list[Row]:
    rows = enumerate(sheet.iter_rows(max_row=most, max_col=200), 1)
    return [(line, [_text(cell.value, cell.number_format) for cell in row]) for line, row in rows]


def _text(value: object, number_format: str | None) -> str:
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if isinstance(value, float | int) and "%" in (number_format or ""):
        return f"{value * 100:.12g}%"
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
