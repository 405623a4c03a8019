"""The lists of one page, as records."""

from webmine.extraction.discovery.columns.column import records_of
from webmine.extraction.discovery.declared import declared_lists
from webmine.extraction.discovery.lists.headers import with_headers
from webmine.extraction.discovery.lists.tables import LEAST_MERIT, Table, find_tables
from webmine.extraction.discovery.naming import named
from webmine.extraction.discovery.tree import node_tree
from webmine.extraction.template import Record
from webmine.formats.views import fullest
from webmine.page import Page


def discover(page: Page) -> list[list[Record]]:
    """The page's lists of records, its main list first. Links and images are given as absolute URLs."""
    page = fullest(page)
    if lists := declared_lists(page.root, page.base_url):
        return lists
    tables = find_tables(node_tree(page.root))
    least = max(LEAST_MERIT, 0.1 * tables[0].merit) if tables else 0
    return [_records(table, page) for table in tables if table.merit >= least]


def _records(table: Table, page: Page) -> list[Record]:
    return records_of(named(with_headers(table)).columns, range(len(table.blocks)), page.base_url)
