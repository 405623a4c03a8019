"""The header of a list, which labels its columns."""

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.lists.tables import Table
from webmine.extraction.discovery.tree import Node
from webmine.extraction.discovery.wording import flavour


def headers(table: Table) -> list[str]:
    return [cell.text for cell in _header_cells(table)]


def with_headers(table: Table) -> list[Column]:
    """The columns, each labelled by the header above it."""
    header = headers(table)
    for column in table.columns if header else ():
        number, node = next(iter(column.nodes.items()))
        row = _cells(table.blocks[number][0])
        place = next((row.index(each) for each in node.lineage() if each in row), None)
        if place is not None and len(row) == len(header) and column.is_text:
            column.label = column.label or header[place]
    return table.columns


def _header_cells(table: Table) -> list[Node]:
    """The row of short words just above the records, in their table or in one of its own."""
    if table.header:
        return _cells(table.header[0])
    first = table.blocks[0][0]
    for node in first.nearby(4):
        earlier = node.parent.children[: node.parent.children.index(node)] if node.parent else []
        for cells in map(_cells, reversed(earlier[-2:])):
            if 1 < len(cells) == len(_cells(first)) and _are_headers(cells):
                return cells
    return []


def _cells(row: Node) -> list[Node]:
    while len(row.children) == 1 and row.leaves > 1:
        row = row.children[0]
    return row.children


def _are_headers(cells: list[Node]) -> bool:
    if all(cell.tag == "th" for cell in cells):
        return True
    return all(map(_is_plain_word, cells)) and sum(cell.leaves for cell in cells) >= (2 if cells[0].tag == "td" else 3)


def _is_plain_word(cell: Node) -> bool:
    is_short = cell.size <= 30 and cell.leaves <= 1 and flavour(cell.text) in ("", "words")
    return is_short and not cell.raw and all(each.tag != "a" for each in cell.walk())
