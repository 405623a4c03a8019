"""Names for columns: from the page's labels and headers, else from its classes, else from what the cells hold."""

import re
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from webmine.extraction.discovery.columns.cutting import Column
from webmine.extraction.discovery.lists.tables import Table
from webmine.extraction.discovery.tree import Node
from webmine.extraction.discovery.wording import flavour
from webmine.extraction.names import field_name
from webmine.extraction.values import FieldType, infer_type
from webmine.formats.made import FIELD

# Classes are mostly about looks. These are about meaning.
_MEANINGS = {
    "salary": "salary|pay|wage|xinzi",
    "price": "price",
    "company": "company|employer|cname|corp",
    "location": "location|loc|place|area|region",
    "date": "date|time|pubdate|published|posted|datetime",
    "author": "author|byline|writer|user|username",
    "summary": "summary|desc|description|excerpt|intro|abstract|snippet|teaser",
    "category": "category|cat|section|channel",
    "tags": "tags?|keywords?",
    "comments": "comments?|replies|cmt",
    "views": "views?|hits|clicks",
    "education": "education|edu|degree",
    "experience": "experience|exp",
}
_THEMSELVES = (
    "city|address|source|rating|score|rank|brand|status|type|department|deadline|skills|year|phone|email|isbn|sku"
)
_ADDRESSES = {"href": "link", "src": "image", "title": "full_title"}


def headers(table: Table) -> list[str]:
    return [cell.text for cell in _header_cells(table)]


def with_headers(table: Table) -> list[Column]:
    """The columns, each labelled by the header above it."""
    header = headers(table)
    for column in table.columns if header else ():
        number, node = next(iter(column.nodes.items()))
        row = _cells(table.blocks[number][0])
        place = next((row.index(each) for each in node.lineage() if each in row), None)
        if place is not None and len(row) == len(header) and column.source == "text":
            column.label = column.label or header[place]
    return table.columns


def named(columns: list[Column]) -> dict[str, tuple[FieldType, Column]]:
    """Each column under a valid name, with its type."""
    title = title_of(columns)
    fields: dict[str, FieldType] = {}
    for column in columns:
        label = column.label or _key(column) or ("title" if column is title else _unlabelled(column))
        label = "author" if label.lower() in ("by", "posted by") else label
        type = _type(label, column)
        fields[field_name(re.sub(r"[(（].*[)）]", "", label) or label, type, fields)] = type
    return {name: (type, column) for (name, type), column in zip(fields.items(), columns, strict=True)}


def title_of(columns: list[Column]) -> Column | None:
    def worth(column: Column) -> float:
        size = min(fmean(len(text.encode()) for text in column.cells.values()), 60)
        return float(size**0.5 * (0.2 + column.variety) * len(column.cells) * 4 ** (column.is_link + column.is_heading))

    worded = [column for column in columns if column.source == "text" and column.flavour == "words"]
    worded = [column for column in worded if column.variety and not _is_several(column)] or worded
    worded = [column for column in worded if column.is_link or column.is_heading] or worded[:1]
    return max(worded, key=lambda column: worth(column) * 0.6 ** worded.index(column), default=None)


def _key(column: Column) -> str:
    """In JSON."""
    return "" if column.node.tag[0] == "#" else column.node.element.get(FIELD, "")


def _type(label: str, column: Column) -> FieldType:
    if column.source != "text":
        return "text" if column.source == "title" else "url"
    if _is_several(column):
        return "list"
    type = infer_type(label, list(islice(column.cells.values(), 20)))
    return "text" if type == "list" and all("\n" not in text for text in column.cells.values()) else type


def _unlabelled(column: Column) -> str:
    if column.source != "text":
        return _ADDRESSES[column.source]
    for word in _class_words(column.node):
        if re.fullmatch(_THEMSELVES, word):
            return word
        if name := next((name for name, words in _MEANINGS.items() if re.fullmatch(words, word)), None):
            return name
    texts = list(islice(column.cells.values(), 20))
    if column.flavour == "money":
        return "salary" if any(re.search(r"[kK万千月]|面议|year|hour", text) for text in texts) else "price"
    if column.flavour in ("date", "number"):
        return column.flavour
    return "summary" if fmean(len(text.encode()) for text in texts) > 80 else "text"


def _class_words(node: Node) -> Iterator[str]:
    """From the node outwards, while the elements hold nothing else."""
    for each in node.lineage():
        if each.size > 1.3 * node.size + 2:
            break
        names = (
            " ".join(each.element.get(name, "") for name in ("id", "class", "itemprop")) if each.tag[0] != "#" else ""
        )
        yield from reversed(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", names).lower()))


def _cells(row: Node) -> list[Node]:
    while len(row.children) == 1 and row.leaves > 1:
        row = row.children[0]
    return row.children


def _header_cells(table: Table) -> list[Node]:
    """The row of short words just above the records, in their table or in one of its own."""
    if table.header:
        return _cells(table.header[0])
    first = table.blocks[0][0]
    for node in islice(first.lineage(), 4):
        earlier = node.parent.children[: node.parent.children.index(node)] if node.parent else []
        for cells in map(_cells, reversed(earlier[-2:])):
            if 1 < len(cells) == len(_cells(first)) and _are_headers(cells):
                return cells
    return []


def _are_headers(cells: list[Node]) -> bool:
    if all(cell.tag == "th" for cell in cells):
        return True
    is_short = all(cell.size <= 30 and cell.leaves <= 1 and flavour(cell.text) in ("", "words") for cell in cells)
    is_plain = (
        not any(cell.raw or any(each.tag == "a" for each in cell.walk()) for cell in cells) if is_short else False
    )
    return is_plain and sum(cell.leaves for cell in cells) >= (2 if cells[0].tag == "td" else 3)


def _is_several(column: Column) -> bool:
    return any(len(node.lines) > 1 for node in column.nodes.values()) and max(map(len, column.cells.values())) < 200
