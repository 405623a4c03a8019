"""Cutting records into cells: down through their elements side by side, until each holds one value."""

from collections.abc import Iterator
from itertools import takewhile

from webmine.extraction.discovery.columns.alignment import align, unwrap
from webmine.extraction.discovery.columns.column import MOST_FIELDS, Column, Slot, Source
from webmine.extraction.discovery.columns.phrases import Rows, join_phrases
from webmine.extraction.discovery.columns.wholes import read_as_one
from webmine.extraction.discovery.tree import Node
from webmine.extraction.discovery.wording import is_mark
from webmine.extraction.markup import IMAGE_SOURCES
from webmine.extraction.shown import HEADINGS

_WIDEST = 60  # A node with more children than this is a passage, unless it is a table's row.
_ATTRIBUTES: list[tuple[str, Source]] = [("a", "href"), ("a", "title"), ("img", "src")]


def side_by_side(rows: Rows) -> Iterator[Column]:
    for slot in align(join_phrases(unwrap(rows)))[:MOST_FIELDS]:
        yield from _within(dict(sorted(slot.items())))


def _within(slot: Slot) -> list[Column]:
    if not _is_one_value(list(slot.values())):
        inner = list(side_by_side({number: node.children or [node] for number, node in slot.items() if _shows(node)}))
        if not _is_passage(inner, slot):
            return [*inner, *_attributes({number: [node] for number, node in slot.items() if node.children})]
    texts = {number: node.value for number, node in slot.items()}
    cells = {number: text for number, text in texts.items() if not is_mark(text)}
    whole = [Column(cells, {number: _innermost(slot[number]) for number in cells})] if cells else []
    return [*whole, *_attributes({number: list(node.walk()) for number, node in slot.items()})]


def _is_passage(inner: list[Column], slot: Slot) -> bool:
    """A review or a post: long, and marked up as each writer pleased."""
    texts = [column for column in inner if column.is_text]
    size = sum(node.size for node in slot.values())
    if len(slot) < 3 or size < 100 * len(slot) or all(len(column.cells) >= 0.8 * len(slot) for column in texts):
        return False
    for column in (column for column in inner if len(column.cells) >= 0.5 * len(slot)):
        within = takewhile(lambda node: node not in slot.values(), column.node.lineage())
        if column.source == "href" or any(node.classes or node.tag in (*HEADINGS, "td") for node in within):
            return False
        if column.is_text and column.mean_size < 50:
            return False
    return any(column.is_text for column in inner)


def _shows(node: Node) -> bool:
    return bool(node.children or node.raw or node.tag == "img")


def _is_one_value(nodes: list[Node]) -> bool:
    if any(len(node.children) > _WIDEST and node.tag != "tr" for node in nodes):
        return True
    if all(node.leaves <= 1 for node in nodes):
        # One text each, but a lone date is no lone title.
        forms = {each.form for node in nodes for each in node.children if each.classes}
        return len(forms) <= 1 or all(len(node.children) <= 1 for node in nodes)
    return read_as_one([node for node in nodes if node.leaves])


def _innermost(node: Node) -> Node:
    while len(inner := [child for child in node.children if child.leaves]) == 1:
        node = inner[0]
    return node


def _attributes(rows: Rows) -> Iterator[Column]:
    """Links, images, and the full form of titles that are shown cut short."""
    for tag, source in _ATTRIBUTES:
        found = {number: node for number, row in rows.items() for node in reversed(row) if node.tag == tag}
        cells = {number: value for number, node in found.items() if (value := _attribute(node, source))}
        if cells and (source != "title" or any(_is_cut(found[number].text, text) for number, text in cells.items())):
            yield Column(cells, {number: found[number] for number in cells}, source)


def _is_cut(text: str, full: str) -> bool:
    return text.endswith(("..", "…")) and text != full and full.startswith(text.rstrip(". …"))


def _attribute(node: Node, source: Source) -> str:
    names = IMAGE_SOURCES if source == "src" else (source,)
    value = " ".join(next(filter(None, map(node.element.get, names)), "").split())
    return "" if value == "#" or value.lower().startswith(("javascript:", "data:")) else value
