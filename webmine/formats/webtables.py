"""HTML tables as grids, and with their merged cells undone."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby

from lxml import etree

from webmine.formats.made import Element
from webmine.formats.tables import MAX_CELLS, Cell, Row, filled, find_header, is_note, names_of

FLATTENED = "data-flattened"
_SPANNING = etree.XPath("boolean((*/tr/td | */tr/th)[@rowspan > 1] | thead/tr[2])")
_LINES = ("br", "div", "li", "p")
_MOST_COLUMNS = 1000  # as in browsers
_MOST_COPIED = 50_000_000  # characters


def merged_tables(root: Element) -> Iterator[tuple[Element, list[Row]]]:
    """The tables of records that cannot be read a row at a time. Tables that lay out a page or a form are not."""
    for table in list(root.iter("table")):
        if _SPANNING(table) and table.find(".//table") is None and _holds_records(grid := grid_of(table)):
            yield table, grid


def grid_of(table: Element) -> list[Row]:
    """Empty for a table past the limits."""
    grid: list[Row] = []
    hanging: dict[int, tuple[Cell, int]] = {}  # by column: a cell from above, and the row where it ends
    size = width = 0
    for number, row in enumerate(_rows(table)):
        is_first = row.getprevious() is None  # no cell reaches into another section
        hanging = {column: each for column, each in hanging.items() if each[1] > number and not is_first}
        grid.append(_places(row, number, hanging))
        size, width = size + sum(len(cell.text) for cell in grid[-1]), max(width, len(grid[-1]))
        if size > _MOST_COPIED or width * len(grid) > MAX_CELLS:
            return []
    return [row + [Cell() for _ in range(width - len(row))] for row in grid]


def flatten(table: Element, grid: list[Row]) -> None:
    """Give each record its own copy of the cells that reach into it, and leave <td> only in records."""
    rows, (start, end) = _rows(table), find_header(grid)
    for number, (element, row) in enumerate(zip(rows, grid, strict=True)):
        if number < start or (number >= end and filled(row) and is_note(row, is_below=False)):
            for cell in element.iterchildren("td"):
                cell.tag = "th"
        elif number >= end:
            element[:] = [_copy(cell, element) for cell in dict.fromkeys(row)]
    names = zip(grid[end - 1], names_of(grid[start:end]), strict=True)
    rows[start][:] = [_heading(name, len(list(same))) for (_, name), same in groupby(names)]
    for element in rows[start + 1 : end]:
        next(element.iterancestors()).remove(element)
    etree.strip_attributes(table, "rowspan")
    table.set(FLATTENED, "")


def _rows(table: Element) -> list[Element]:
    return table.findall("*/tr")


def _places(row: Element, number: int, hanging: dict[int, tuple[Cell, int]]) -> Row:
    places = {column: cell for column, (cell, _) in hanging.items()}
    column = 0
    for element in row.iterchildren("td", "th"):
        while column in places:
            column += 1
        cell, end = Cell(_text(element), element), number + _span(element, "rowspan")
        for place in range(column, min(column + _span(element, "colspan"), _MOST_COLUMNS)):
            places[place], hanging[place] = cell, (cell, end)
    return [places.get(column) or Cell() for column in range(max(places, default=-1) + 1)]


def _text(cell: Element) -> str:
    return " ".join("".join(_pieces(cell)).split())


def _pieces(element: Element) -> Iterator[str]:
    """Lines stay apart."""
    yield element.text or ""
    for child in element:
        gap = " " * (child.tag in _LINES)
        yield from (gap, *_pieces(child), gap, child.tail or "")


def _span(cell: Element, attribute: str) -> int:
    value = cell.get(attribute, "").strip()
    return max(1, int(value)) if value.isdecimal() and len(value) < 7 else 1


def _holds_records(grid: list[Row]) -> bool:
    start, end = find_header(grid)
    header, body = grid[start:end], grid[end:]
    if not header or not body or len(filled(header[-1])) < 2:
        return False
    columns = len(set(header[-1]))
    return 2 * sum(len(set(row)) >= columns for row in body) > len(body)


def _copy(cell: Cell, row: Element) -> Element:
    if cell.source is None:
        return etree.Element("td")
    return cell.source if cell.source.getparent() is row else deepcopy(cell.source)


def _heading(text: str, width: int) -> Element:
    cell = etree.Element("th", {"colspan": str(width)} if width > 1 else None)
    cell.text = text
    return cell
