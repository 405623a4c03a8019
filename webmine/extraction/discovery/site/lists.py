"""Proposals from a site's lists: each page's main one, together with those like it on other pages."""

from dataclasses import replace

from webmine.extraction.discovery.columns.column import Column, filled_in, records_of
from webmine.extraction.discovery.columns.tidying import columns_of, parts_of
from webmine.extraction.discovery.details.layouts import Outline
from webmine.extraction.discovery.lists.headers import headers, with_headers
from webmine.extraction.discovery.lists.tables import LEAST_MERIT, Table, find_tables
from webmine.extraction.discovery.naming import named, title_of
from webmine.extraction.discovery.site.proposal import Proposal

Mains = dict[Outline, Table]
"""The list of each page that has one."""


def list_proposals(mains: Mains) -> list[Proposal]:
    return [proposal for proposal in map(_list_proposal, _same_lists(mains)) if proposal.fields]


def main_table(outline: Outline, frame: set[str]) -> Table | None:
    """The list that a page is there for. One that every page repeats is not, nor are a few related links."""
    least = 0.3 * outline.own_size([outline.root], frame)
    for table in find_tables(outline.root, limit=3, least_size=least):
        if _is_tabular(table) and own_size_of(outline, table, frame) > least and not _is_of_labels(table, frame):
            return table
    return None


def _is_tabular(table: Table) -> bool:
    """The sections of a manual are similar blocks too, but ragged ones with nothing to link to."""
    texts = [column for column in table.columns if column.is_text]
    full = filled_in(texts, 0.7 * len(table.blocks))
    size, regular = (sum(len(text) for column in each for text in column.cells.values()) for each in (texts, full))
    has_keys = _link_of(filled_in(table.columns, 0.8 * len(table.blocks))) or any(c.flavour != "words" for c in full)
    is_even = regular > 0.7 * size and len(texts) <= 2 * len(full) + 6
    return table.merit >= 2 * LEAST_MERIT and len(table.blocks) > 2 and is_even and bool(has_keys or len(full) > 2)


def own_size_of(outline: Outline, table: Table, frame: set[str]) -> int:
    return outline.own_size([node for block in table.blocks for node in block], frame)


def _is_of_labels(table: Table, frame: set[str]) -> bool:
    """The rows of a detail page's table of facts are alike too, and so are its sections."""
    first = next(column for column in table.columns if column.is_text)
    labels = sum(text in frame or text.endswith((":", "：")) for text in first.cells.values())
    is_label = labels > 0.6 * len(first.cells) or first.node.element.tag == "th"
    return is_label and first.flavour == "words" and not first.is_link and first.variety > 0.9


def _same_lists(mains: Mains) -> list[list[tuple[Outline, Table]]]:
    groups: dict[object, list[tuple[Outline, Table]]] = {}
    for outline, table in mains.items():
        node = table.blocks[len(table.blocks) // 2][0]
        place = node.place(4)[1:]
        groups.setdefault((node.tag, place, tuple(headers(table))), []).append((outline, table))
    return list(groups.values())


def _has_header(column: Column) -> bool:
    """A table's column of remarks is a field, though few rows have one."""
    return bool(column.label) and len(column.cells) > 1 and any(node.tag == "td" for node in column.node.nearby(2))


def _list_proposal(group: list[tuple[Outline, Table]]) -> Proposal:
    """The records of all the pages are lined up together, so that a column is the same field on each."""
    blocks = [block for _, table in group for block in table.blocks]
    columns = [part for column in columns_of(blocks) for part in parts_of(column)]
    columns = with_headers(replace(group[0][1], blocks=blocks, columns=columns))
    columns = [each for each in columns if len(each.cells) >= 0.25 * len(blocks) or _has_header(each)]
    fields = named([each for each in columns if each.is_text or (each.source != "href" and each.variety > 0.5)])
    kept = fields.columns | ({"": link} if (link := _link_of(columns)) else {})
    proposal, start = Proposal(fields.types), 0
    for outline, table in group:
        records = records_of(kept, range(start, start := start + len(table.blocks)), outline.page.base_url)
        proposal.links.append([record.pop("", None) for record in records])
        proposal.lists.append((outline.page, records))
    return proposal


def _link_of(columns: list[Column]) -> Column | None:
    """The link on the title, which is the next after it."""
    title = title_of(columns)
    after = columns[next((n for n, column in enumerate(columns) if column is title), 0) :]
    return next((column for column in after + columns if column.source == "href" and column.variety > 0.5), None)
