"""Finding a table's cell by the header above it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from webmine.extraction.labels import bare, texts_with
from webmine.extraction.shown import Element, Node, holder, shown
from webmine.extraction.xpaths import find_elements

_HEADER_ROWS = 5


def cells(row: Element) -> Iterator[tuple[int, Element]]:
    """A row's cells, each with the column where it starts."""
    column = 0
    for cell in row.iterchildren("td", "th"):
        yield column, cell
        column += colspan(cell)


def colspan(cell: Element) -> int:
    count = cell.get("colspan", "").strip()
    return int(count) if count.isdecimal() and len(count) < 5 else 1


def cell_at(row: Element, column: int | None) -> Element | None:
    return _cells_by_column(row).get(column)


def column_of(cell: Element) -> int | None:
    row = cell.getparent()
    return None if row is None else next((start for start, each in cells(row) if each is cell), None)


def top_rows(row: Element) -> Iterator[Element]:
    """The rows of its table that may hold headers."""
    return _top_rows(next(row.iterancestors("table"), row))


def under(header: str, context: Element) -> Iterator[Element]:
    """The cell of a row that is under a header. From anything but a row, the cells just below that header."""
    name = bare(header)
    found: Iterable[Element | None]
    if context.tag == "tr":
        found = [cell_at(context, _headers(next(context.iterancestors("table"), context)).get(name))]
    else:
        found = (_below(node) for node in texts_with(header, context) if bare(node) == name)
    return (cell for cell in found if cell is not None and bare(shown(cell)) != name)


def _top_rows(table: Element) -> Iterator[Element]:
    return islice(table.iter("tr"), _HEADER_ROWS)


@lru_cache(maxsize=4)
def _cells_by_column(row: Element) -> dict[int | None, Element]:
    """Kept for the row's other fields."""
    return dict(reversed(list(cells(row))))


@lru_cache(maxsize=4)
def _headers(table: Element) -> dict[str, int]:
    """Kept for the table's other rows. The first cell with a text gives its column."""
    columns: dict[str, int] = {}
    for row in _top_rows(table):
        for start, cell in cells(row):
            columns.setdefault(bare(shown(cell)), start)
    return columns


def _below(header: Node) -> Element | None:
    if (parent := holder(header)) is None:
        return None
    for cell in find_elements("ancestor-or-self::*[parent::tr][1]", parent):
        for row in find_elements(
            "../following-sibling::tr[1] | ../parent::thead/following-sibling::tbody[1]/tr[1]", cell
        ):
            return cell_at(row, column_of(cell))
    return None
