"""What a site offers: its lists and its detail pages, joined where a list links to them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from typing import TYPE_CHECKING

from webmine.extraction.discovery.columns.cutting import Column
from webmine.extraction.discovery.columns.tidying import columns_of, parts_of
from webmine.extraction.discovery.declared import declared_lists, types_of
from webmine.extraction.discovery.details.fields import fields_of
from webmine.extraction.discovery.details.labelled import usual_labels
from webmine.extraction.discovery.details.layouts import Outline, frame_of, layouts_of
from webmine.extraction.discovery.lists.tables import Table, find_tables
from webmine.extraction.discovery.naming import headers, named, title_of, with_headers
from webmine.extraction.discovery.page import LEAST_MERIT, records_of
from webmine.extraction.discovery.proposal import Proposal, merged
from webmine.extraction.discovery.worth import is_worthwhile
from webmine.extraction.names import template_name
from webmine.extraction.shapes import split
from webmine.formats.views import fullest

if TYPE_CHECKING:
    from webmine.page import Page


_PLAIN_WORDS = re.compile(
    r"lists?|index|views?|show|details?|info|html?|s?html|php|aspx?|jsp|pages?|content|docs?|id|www"
)


def propose(pages: Iterable["Page"]) -> list[Proposal]:
    """The richest first."""
    given = {fullest(page): page for page in pages}
    declared, pages = _declared(given)
    outlines = [Outline(page) for page in pages]
    frame = frame_of(outlines)
    mains = {outline: table for outline in outlines if (table := _main_table(outline, frame))}
    details: list[Proposal] = []
    for layout in _joined(layouts_of(outlines)):
        if len(layout) > 1 or len(outlines) <= 3:
            details += _details_of(layout, mains, frame)
    lists = [each for group in _same_lists(mains) if (each := _list_proposal(group)).fields]
    offered = merged(declared + lists, details)
    proposals = [each for each in offered if is_worthwhile(each, len(outlines)) or any(each is one for one in declared)]
    proposals.sort(key=lambda each: -each.size * len(each.fields) ** 0.5)
    for proposal in proposals:
        for found in (proposal.lists, proposal.details):
            found[:] = [(given[page], records) for page, records in found]
        proposal.name = _name(proposal, frozenset(each.name for each in proposals))
    return proposals


def _declared(pages: Iterable["Page"]) -> tuple[list[Proposal], list["Page"]]:
    """A proposal for each kind of list in JSON and attachments, and the pages that have none."""
    proposals: list[Proposal] = []
    rest = []
    for page in pages:
        lists = declared_lists(page.root, page.base_url)
        if not lists or page.kind == "content":
            rest.append(page)
            continue
        names = lists[0][0].keys()
        proposal = next(
            (each for each in proposals if 3 * len(names & each.fields) > 2 * len(names | each.fields)), None
        )
        if not proposal:
            proposals.append(proposal := Proposal(types_of(lists[0])))
        proposal.lists.append((page, [{name: record.get(name) for name in proposal.fields} for record in lists[0]]))
        links = [each.get("href") for each in page.root.iterfind(".//li/a[@class='detail']")]
        proposal.links.append(links if len(links) == len(lists[0]) else [None] * len(lists[0]))
    return proposals, rest


def _joined(layouts: list[list[Outline]]) -> list[list[Outline]]:
    """Layouts with the same labels, other than those of the whole site, hold one kind of record."""
    labels = [usual_labels(layout) for layout in layouts]
    everywhere = set.intersection(*labels) if len(layouts) > 2 else set()
    kinds: list[tuple[set[str], list[Outline]]] = []
    for layout, found in zip(layouts, labels, strict=True):
        own = found - everywhere
        same = (outlines for theirs, outlines in kinds if len(own & theirs) >= max(3, 0.5 * len(own | theirs)))
        if kind := next(same, None):
            kind += layout
        else:
            kinds.append((own, list(layout)))
    return [outlines for _, outlines in kinds]


def _details_of(layout: list[Outline], mains: dict[Outline, Table], frame: set[str]) -> list[Proposal]:
    """Takes the pages that prove to be detail pages out of `mains`: their lists are asides."""
    plain = _without_lists(layout, mains, frame)
    if len(plain) < min(2, len(layout)):
        # A page of tables may be about one thing all the same, such as a player.
        detail = _detail_proposal(layout, frame)
        return [detail] if detail and len(layout) > 2 and len(detail.fields) > 5 and "title" in detail.fields else []
    detail = _detail_proposal(plain, frame)
    if not detail or (
        (len(detail.fields) < 4 or len(plain) < 3) and sum(outline in mains for outline in plain) >= len(plain) / 2
    ):
        return []
    for outline in plain:
        mains.pop(outline, None)
    return [detail]


def _main_table(outline: Outline, frame: set[str]) -> Table | None:
    """The list that a page is there for. One that every page repeats is not, nor are a few related links."""
    least = 0.3 * outline.own_size([outline.root], frame)
    for table in find_tables(outline.root, limit=3, least_size=least):
        if _is_tabular(table) and _own_size(outline, table, frame) > least and not _is_of_labels(table, frame):
            return table
    return None


def _is_tabular(table: Table) -> bool:
    """The sections of a manual are similar blocks too, but ragged ones with nothing to link to."""
    texts = [column for column in table.columns if column.source == "text"]
    full = _usual(texts, len(table.blocks), 0.7)
    size, regular = (sum(len(text) for column in each for text in column.cells.values()) for each in (texts, full))
    has_keys = _link_of(_usual(table.columns, len(table.blocks), 0.8)) or any(c.flavour != "words" for c in full)
    is_even = regular > 0.7 * size and len(texts) <= 2 * len(full) + 6
    return table.merit >= 2 * LEAST_MERIT and len(table.blocks) > 2 and is_even and bool(has_keys or len(full) > 2)


def _own_size(outline: Outline, table: Table, frame: set[str]) -> int:
    return outline.own_size([node for block in table.blocks for node in block], frame)


def _without_lists(layout: list[Outline], mains: dict[Outline, Table], frame: set[str]) -> list[Outline]:
    """A page that is mostly a list is a list page, unless most pages at such URLs are not."""
    lists = {
        outline
        for outline in layout
        if outline in mains
        and _own_size(outline, mains[outline], frame) > 0.6 * outline.own_size([outline.root], frame)
    }
    votes: Counter[str] = Counter()
    for outline in layout:
        votes[outline.shape] += 1 if outline in lists else -1
    return [outline for outline in layout if outline not in lists or votes[outline.shape] < 0]


def _is_of_labels(table: Table, frame: set[str]) -> bool:
    """The rows of a detail page's table of facts are alike too, and so are its sections."""
    first = next(column for column in table.columns if column.source == "text")
    labels = sum(text in frame or text.endswith((":", "：")) for text in first.cells.values())
    is_label = labels > 0.6 * len(first.cells) or first.node.element.tag == "th"
    return is_label and first.flavour == "words" and not first.is_link and first.variety > 0.9


def _same_lists(mains: dict[Outline, Table]) -> list[list[tuple[Outline, Table]]]:
    groups: dict[object, list[tuple[Outline, Table]]] = {}
    for outline, table in mains.items():
        node = table.blocks[len(table.blocks) // 2][0]
        place = tuple((each.tag, each.classes) for each in islice(node.lineage(), 1, 4))
        groups.setdefault((node.tag, place, tuple(headers(table))), []).append((outline, table))
    return list(groups.values())


def _usual(columns: list[Column], count: int, share: float) -> list[Column]:
    return [column for column in columns if len(column.cells) >= share * count]


def _list_proposal(group: list[tuple[Outline, Table]]) -> Proposal:
    """The records of all the pages are lined up together, so that a column is the same field on each."""
    blocks = [block for _, table in group for block in table.blocks]
    columns = [part for column in columns_of(blocks) for part in parts_of(column)]
    columns = _usual(with_headers(replace(group[0][1], blocks=blocks, columns=columns)), len(blocks), 0.25)
    fields = named(
        [each for each in columns if each.source == "text" or (each.source != "href" and each.variety > 0.5)]
    )
    proposal = Proposal({name: type for name, (type, _) in fields.items()})
    kept = {name: column for name, (_, column) in fields.items()} | ({"": link} if (link := _link_of(columns)) else {})
    ends = list(accumulate((len(table.blocks) for _, table in group), initial=0))
    for (outline, _), (start, end) in zip(group, pairwise(ends), strict=True):
        records = records_of(kept, range(start, end), outline.page)
        proposal.links.append([record.pop("", None) for record in records])
        proposal.lists.append((outline.page, records))
    return proposal


def _link_of(columns: list[Column]) -> Column | None:
    """The link on the title, which is the next after it."""
    title = title_of(columns)
    after = columns[next((n for n, column in enumerate(columns) if column is title), 0) :]
    return next((column for column in after + columns if column.source == "href" and column.variety > 0.5), None)


def _detail_proposal(layout: list[Outline], frame: set[str]) -> Proposal | None:
    fields = named(fields_of(layout, frame)) if layout else {}
    # A title and a body alone are in the table of pages already.
    if len(fields.keys() - {"title", "body"}) < (1 if len(layout) > 1 else 2):
        return None
    records = [
        {name: column.cells.get(number) for name, (_, column) in fields.items()} for number in range(len(layout))
    ]
    found = [(outline.page, [record]) for outline, record in zip(layout, records, strict=True) if any(record.values())]
    return Proposal({name: type for name, (type, _) in fields.items()}, details=found)


def _name(proposal: Proposal, taken: frozenset[str]) -> str:
    """The last word that most of the URLs share and that says something, with the one before it if need be."""
    paths = [split(page.url or "")[1].lower() for page, _ in proposal.details or proposal.lists]
    counts = Counter(word for path in paths for word in dict.fromkeys(re.findall(r"[^\W\d_]{2,}", path)))
    words = [word for word, count in counts.items() if count > 0.6 * len(paths) and not _PLAIN_WORDS.fullmatch(word)]
    words = words or ["items"]
    return template_name("_".join(words[-2:]) if words[-1] in taken else words[-1], taken)
