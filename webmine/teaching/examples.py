"""Examples as a user gives them, on the command line or in a spreadsheet: a page, and the values wanted from it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from webmine.errors import InputError
from webmine.extraction.names import field_name
from webmine.extraction.template import Record
from webmine.teaching.sheets import Row, read_rows

_MOST_ROWS = 1000
_PAGE_COLUMNS = ("page", "url", "page_url", "页面", "网址")


class Example(NamedTuple):
    page: str
    """A URL, or the path of a file."""
    records: list[Record]
    """None says that a field is absent. No records at all says that the page is of another kind."""
    from_sheet: bool = False


def gather(pages: list[list[str]], loose: list[str], sheet: Path | None, refused: list[str]) -> list[Example]:
    """The examples of a command line. Each of `pages` is a page and its values; `loose` values follow no page."""
    if loose and len(pages) != 1:
        raise InputError(f"It is unclear which page {loose[0]!r} is on. Put each page's values right after its --page.")
    examples = [Example(page, records_from([*values, *loose])) for page, *values in pages]
    bare = [example.page for example in examples if not example.records]
    if len(bare) > bool(sheet):
        raise InputError(
            f"No values follow --page {bare[-1]}. Add some, as title=..., or use --not if it holds no record."
        )
    rows = read_examples(sheet, next(iter(bare), None)) if sheet else []
    return [*(example for example in examples if example.records), *rows, *(Example(page, []) for page in refused)]


def records_from(pairs: Iterable[str]) -> list[Record]:
    """`title=A city=合肥 title=B city=`: a repeated field starts the next record. An empty value is absent."""
    records: list[Record] = []
    for pair in pairs:
        name, equals, value = (pair if "=" in pair.partition("＝")[0] else pair.replace("＝", "=", 1)).partition("=")
        if not equals or not (name := name.strip()):
            raise InputError(f'{pair!r} is not field=value. Quote a value that has spaces: title="Data Engineer".')
        if not records or name in records[-1]:
            records.append({})
        records[-1][name] = value.strip() or None
    return records


def read_examples(path: Path, page: str | None = None) -> list[Example]:
    """A row with no page of its own is on the page of the row above, and the first such on `page`."""
    rows = [(line, [cell.strip() for cell in cells]) for line, cells in read_rows(path, 2 * _MOST_ROWS)]
    header, *body = _from_header(path, [row for row in rows if any(row[1])])
    names = _names(path, header)
    source = next((name for name in _PAGE_COLUMNS if name in names), None)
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


def _from_header(path: Path, rows: list[Row]) -> list[Row]:
    """A title above the table is narrower than the header."""
    widths = [sum(map(bool, cells)) for _, cells in rows]
    starts = [n for n, (_, cells) in enumerate(rows) if any(cell.lower() in _PAGE_COLUMNS for cell in cells)]
    start = starts[0] if starts else next((n for n, width in enumerate(widths) if width > 1), 0)
    if len(rows) < start + 2:
        raise InputError(f"{path}: no examples. Put the field names in the first row, and a record in each row below.")
    if len(rows) - start - 1 > _MOST_ROWS:
        raise InputError(f"{path}: more than {_MOST_ROWS:,} rows. A few examples are enough: keep two or three a page.")
    return rows[start:]


def _names(path: Path, header: Row) -> list[str]:
    """`Job Title` names the field job_title."""
    line, cells = header
    names = [cell.lower() if cell.lower() in _PAGE_COLUMNS else cell and field_name(cell, "text", {}) for cell in cells]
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
