"""The lists of one page, as records."""

from typing import TYPE_CHECKING

from webmine.extraction.discovery.columns.cutting import Column
from webmine.extraction.discovery.declared import declared_lists
from webmine.extraction.discovery.lists.tables import find_tables
from webmine.extraction.discovery.naming import named, with_headers
from webmine.extraction.discovery.tree import node_tree
from webmine.extraction.shapes import resolve
from webmine.extraction.template import Record
from webmine.formats.views import fullest

if TYPE_CHECKING:
    from webmine.page import Page


LEAST_MERIT = 10  # Below this, similar blocks are a menu or a few paragraphs.


def discover(page: "Page") -> list[list[Record]]:
    """The page's lists of records, its main list first. Links and images are given as absolute URLs."""
    page = fullest(page)
    if lists := declared_lists(page.root, page.base_url):
        return lists
    tables = find_tables(node_tree(page.root))
    least = max(LEAST_MERIT, 0.1 * tables[0].merit) if tables else 0
    return [
        records_of(
            {name: column for name, (_, column) in named(with_headers(table)).items()}, range(len(table.blocks)), page
        )
        for table in tables
        if table.merit >= least
    ]


def records_of(columns: dict[str, Column], numbers: range, page: "Page") -> list[Record]:
    records = ({name: _cell(column, number, page) for name, column in columns.items()} for number in numbers)
    return [record for record in records if any(record.values())]


def _cell(column: Column, number: int, page: "Page") -> str | None:
    text = column.cells.get(number)
    return text if text is None or column.source in ("text", "title") else resolve(text, page.base_url) or text
