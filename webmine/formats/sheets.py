"""Read XLSX, XLS and CSV files. Hidden sheets are left out, and a formula gives its saved result."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from typing import Any

from webmine.formats.errors import encrypted, too_large
from webmine.formats.numbers import as_shown
from webmine.formats.parts import Part, SheetName
from webmine.formats.tables import MAX_CELLS, Cell, Row, tables_in
from webmine.formats.webtables import grid_of
from webmine.page.markup.tidy import tidy

Range = tuple[int, int, int, int]  # the first row, the row after the last, and the same for columns
_MERGE = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNNAMED = re.compile(r"(?:sheet|工作表)\s*\d*", re.IGNORECASE)


class Workbook:
    """Keeps all of a file's sheets within the limit."""

    def __init__(self) -> None:
        self._room = MAX_CELLS

    def sheet(self, name: str, rows: Iterable[list[str]], merges: Iterable[Range] = ()) -> Iterator[Part]:
        grid = [self._row(texts) for texts in rows]
        self._spend(max(map(len, grid), default=0) * sum(map(bool, grid)) - sum(map(len, grid)))
        for merge in merges:
            self._merge(grid, *merge)
        parts = list(tables_in(grid))
        if parts and name and not _UNNAMED.fullmatch(name):
            yield SheetName(name)
        yield from parts

    def _row(self, texts: list[str]) -> Row:
        self._spend(len(texts))
        while texts and not texts[-1]:
            texts.pop()
        return [Cell(text) for text in texts]

    def _merge(self, grid: list[Row], top: int, bottom: int, left: int, right: int) -> None:
        if top < len(grid) and left < len(grid[top]) and (cell := grid[top][left]).text:
            for row in grid[top:bottom]:
                self._spend(right - left + max(0, left - len(row)))
                row += [Cell() for _ in range(left - len(row))]
                row[left:right] = [cell] * (right - left)

    def _spend(self, cells: int) -> None:
        self._room -= cells
        if self._room < 0:
            raise too_large(f"{MAX_CELLS:,} cells")


def in_xlsx(body: bytes) -> Iterator[Part]:
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries

    book, workbook = load_workbook(BytesIO(body), read_only=True, data_only=True, keep_links=False), Workbook()
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # which many writers state wrongly
        # Read-only sheets know no merged cells, and the other kind makes an object for each cell that one covers.
        bounds: list[Any] = [range_boundaries(each.decode()) for each in _MERGE.findall(sheet._get_source().read())]
        merges = [(top - 1, bottom, left - 1, right) for left, top, right, bottom in bounds]
        rows = ([_shown(cell) for cell in row] for row in sheet.iter_rows())
        yield from workbook.sheet(sheet.title, rows, merges)


def _shown(cell: Any) -> str:
    value = cell.value
    return "" if value is None else value.strip() if isinstance(value, str) else as_shown(value, cell.number_format)


def in_xls(body: bytes) -> Iterator[Part]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=body, formatting_info=True, ragged_rows=True, logfile=StringIO())
    except xlrd.XLRDError as error:
        raise (encrypted() if "encrypted" in str(error) else error) from None

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_958_466:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return as_shown(moment.time() if cell.value < 1 else moment, "")
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, ""))
        style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return as_shown(
            bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value, style and style.format_str
        )

    workbook = Workbook()
    for sheet in (sheet for sheet in book.sheets() if not sheet.visibility):
        yield from workbook.sheet(sheet.name, (list(map(shown, row)) for row in sheet.get_rows()), sheet.merged_cells)


def in_csv(text: str) -> Iterator[Part]:
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text).rstrip("\x1a")
    separator = max(",\t;|", key=lambda each: _regularity(text[:20_000], each))
    return Workbook().sheet("", ([_unwrapped(cell.strip()) for cell in row] for row in _rows(text, separator)))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """How many rows the separator cuts into the same number of cells, and that number."""
    widths = [len(row) for row in _rows(text, separator) if len(row) > 1]
    return max(((widths.count(width), width) for width in set(widths)), default=(0, 0))


def _unwrapped(text: str) -> str:
    """Exports write ="007" to keep a spreadsheet from dropping the zeros."""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def in_html(text: str) -> Iterator[Part]:
    for table in tidy(text).iter("table"):
        if table.find(".//table") is None:
            yield from tables_in(grid_of(table))
