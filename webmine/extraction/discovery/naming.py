"""Names for columns: from the page's labels and headers, else from its classes, else from what the cells hold."""

import re
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.tree import TEXT, Node, size_of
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


class Fields(NamedTuple):
    """Columns under valid names."""

    types: dict[str, FieldType]
    columns: dict[str, Column]


def named(columns: list[Column]) -> Fields:
    title = title_of(columns)
    types: dict[str, FieldType] = {}
    for column in columns:
        label = column.label or _key(column) or ("title" if column is title else _unlabelled(column))
        label = "author" if label.lower() in ("by", "posted by") else label
        type = _type(label, column)
        types[field_name(re.sub(r"[(（].*[)）]", "", label) or label, type, types)] = type
    return Fields(types, dict(zip(types, columns, strict=True)))


def title_of(columns: list[Column]) -> Column | None:
    def worth(column: Column) -> float:
        size = min(column.mean_size, 60)
        return float(size**0.5 * (0.2 + column.variety) * len(column.cells) * 4 ** (column.is_link + column.is_heading))

    worded = [column for column in columns if column.is_text and column.flavour == "words"]
    worded = [column for column in worded if column.variety and not _is_several(column)] or worded
    worded = [column for column in worded if column.is_link or column.is_heading] or worded[:1]
    return max(worded, key=lambda column: worth(column) * 0.6 ** worded.index(column), default=None)


def _key(column: Column) -> str:
    """In JSON."""
    return "" if column.node.tag == TEXT else column.node.element.get(FIELD, "")


def _type(label: str, column: Column) -> FieldType:
    if not column.is_text:
        return "text" if column.source == "title" else "url"
    if _is_several(column):
        return "list"
    type = infer_type(label, list(islice(column.cells.values(), 20)))
    return "text" if type == "list" and all("\n" not in text for text in column.cells.values()) else type


def _unlabelled(column: Column) -> str:
    if not column.is_text:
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
    return "summary" if fmean(size_of(text) for text in texts) > 80 else "text"


def _class_words(node: Node) -> Iterator[str]:
    """From the node outwards, while the elements hold nothing else."""
    for each in node.lineage():
        if each.size > 1.3 * node.size + 2:
            break
        names = "" if each.tag == TEXT else " ".join(each.element.get(name, "") for name in ("id", "class", "itemprop"))
        yield from reversed(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", names).lower()))


def _is_several(column: Column) -> bool:
    return any(len(node.lines) > 1 for node in column.nodes.values()) and max(map(len, column.cells.values())) < 200
