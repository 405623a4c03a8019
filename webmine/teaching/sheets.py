"""Examples in a CSV or XLSX file: a column for each field, a row for each record, and a column that names the page."""

import csv
import re
from datetime import datetime, time
from io import StringIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from webmine.errors import InputError
from webmine.extraction.names import field_name
from webmine.extraction.template import Record
from webmine.teaching.examples import Example
from webmine.userfile import read_text

Row = tuple[int, list[str]]
"""A line's number, and its cells."""

MOST_ROWS = 1000
PAGE_COLUMNS = ("page", "url", "page_url", "页面", "网址")


def read_examples(path: Path, page: str | None = None) -> list[Example]:
    """A row with no page of its own is on the page of the row above, and the first such on `page`."""
    rows = [(line, [cell.strip() for cell in cells]) for line, cells in read_rows(path)]
    header, *body = _from_header(path, [row for row in rows if any(row[1])])
    names = _names(path, header)
    source = next((name for name in PAGE_COLUMNS if name in names), None)
    pages: dict[str, list[Record]] = {}
    for row in (row for row in body if row[1] != header[1]):
        record = _record(path, row, names)
        if source and (own := record.pop(source)):
            page = own if "://" in own or not (path.parent / own).exists() else str(path.parent / own)
        if not page:
            raise InputError(
                f"{path}:{row[0]}: this row names no page. Add a column 'page' with its URL, or give --page."
            )
        pages.setdefault(page, []).extend([record] if any(record.values()) else [])
    return [Example(page, records, from_sheet=True) for page, records in pages.items()]


def read_rows(path: Path, most: int = 2 * MOST_ROWS) -> list[Row]:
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
    widths = [
        len(cells) for cells in csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    ]
    return max(
        (widths.count(width) * 100 + width for width in set(widths) if width > 1 and widths.count(width) > 1), default=0
    )


def _workbook_rows(path: Path, most: int) -> list[Row]:
    from openpyxl import load_workbook
    from openpyxl.utils.exceptions import InvalidFileException

    try:
        with path.open("rb") as file:
            sheets = load_workbook(file, read_only=True, data_only=True).worksheets
            tables = [
                list(enumerate(([_text(cell) for cell in row] for row in sheet.iter_rows(1, most, 1, 200)), 1))
                for sheet in sheets
                if sheet.sheet_state == "visible"
            ]
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except (BadZipFile, InvalidFileException, KeyError, SyntaxError, ValueError):
        raise InputError(f"{path}: not an XLSX workbook. Save it again as .xlsx, with no password.") from None
    # Notes may come first, on a sheet of their own.
    return next((rows for rows in tables if sum(sum(map(bool, cells)) > 1 for _, cells in rows) > 1), tables[0])


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if isinstance(value, float | int) and "%" in cell.number_format:
        return f"{value * 100:.12g}%"
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _from_header(path: Path, rows: list[Row]) -> list[Row]:
    """A title above the table is narrower than the header."""
    if len(rows) > MOST_ROWS:
        raise InputError(f"{path}: more than {MOST_ROWS:,} rows. A few examples are enough: keep two or three a page.")
    widths = [sum(map(bool, cells)) for _, cells in rows]
    starts = [n for n, (_, cells) in enumerate(rows) if any(cell.lower() in PAGE_COLUMNS for cell in cells)]
    start = starts[0] if starts else next((n for n, width in enumerate(widths) if width >= min(2, max(widths))), 0)
    if len(rows) < start + 2:
        raise InputError(f"{path}: no examples. Put the field names in the first row, and a record in each row below.")
    return rows[start:]


def _names(path: Path, header: Row) -> list[str]:
    """`Job Title` names the field job_title."""
    line, cells = header
    names = [cell.lower() if cell.lower() in PAGE_COLUMNS else cell and field_name(cell, "text", {}) for cell in cells]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"{path}:{line}: two columns are named '{twice[0]}'. Rename or remove one.")
    if any("://" in cell for cell in cells):
        raise InputError(f"{path}:{line}: this looks like a record. Put a row of field names above it.")
    return names


def _record(path: Path, row: Row, names: list[str]) -> Record:
    line, cells = row
    if stray := [cell for n, cell in enumerate(cells) if cell and not any(names[n : n + 1])]:
        raise InputError(
            f"{path}:{line}: {stray[0]!r} is under no field name. Name its column, or quote a value with commas."
        )
    return {name: "".join(cells[n : n + 1]) or None for n, name in enumerate(names) if name}
