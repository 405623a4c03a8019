"""From similar blocks to the columns of a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean
from typing import Literal

from webmine.extraction.discovery.alignment import Slot, align, unwrap
from webmine.extraction.discovery.blocks import Block
from webmine.extraction.discovery.phrases import Rows, join_phrases
from webmine.extraction.discovery.tree import HEADINGS, TEXT, Node
from webmine.extraction.discovery.wholes import read_as_one
from webmine.extraction.discovery.wording import flavour, is_button, is_mark, split_label, split_labels

_WIDEST = 60  # A node with more children than this is a passage, unless it is a table's row.
_BAR = re.compile(r" ?[|｜丨] ?| [·•] ")


@dataclass
class Column:
    cells: dict[int, str]
    """By the number of the record."""
    nodes: Slot
    source: Literal["text", "href", "src"] = "text"
    label: str = ""

    @property
    def node(self) -> Node:
        return next(iter(self.nodes.values()))

    @property
    def flavour(self) -> str:
        return Counter(map(flavour, list(self.cells.values())[:30])).most_common(1)[0][0]

    @property
    def is_link(self) -> bool:
        return any(node.tag == "a" for node in islice(self.node.lineage(), 4)) or self.node.element.tag == "a"

    @property
    def is_heading(self) -> bool:
        return any(node.tag in HEADINGS for node in islice(self.node.lineage(), 4))

    @property
    def variety(self) -> float:
        """From 0 where all cells are the same to 1 where no two are."""
        return (len(set(self.cells.values())) - 1) / max(1, len(self.cells) - 1)


def columns_of(blocks: list[Block]) -> list[Column]:
    """In the page's order, without labels, buttons, punctuation and repeats."""
    columns: dict[object, Column] = {}
    for column in _captioned(part for each in _side_by_side(dict(enumerate(blocks))) for part in _by_labels(each)):
        for part in parts_of(column) if column.source == "text" else [column]:
            columns.setdefault((part.source, part.variety or part.label, *part.cells.items()), part)
    return list(columns.values())


def _captioned(columns: Iterable[Column]) -> Iterator[Column]:
    """A column that holds only a label, or the template's own words, names the next."""
    caption: Column | None = None
    for column in columns:
        if column.source != "text":
            yield column
        elif not column.cells:
            caption = column
        elif (caption is None or caption.cells) and _is_wording(column):
            text = next(iter(column.cells.values()))
            caption = None if is_button(text) else replace(column, label=text)
        else:
            is_its = caption and len(caption.nodes.keys() & column.cells.keys()) > len(column.cells) / 2
            yield replace(column, label=column.label or caption.label) if caption and is_its else column
            caption = None


def _side_by_side(rows: Rows) -> Iterator[Column]:
    for slot in align(join_phrases(unwrap(rows))):
        yield from _within(dict(sorted(slot.items())))


def _within(slot: Slot) -> Iterator[Column]:
    if _is_one_value(list(slot.values())):
        texts = {number: "\n".join(node.lines) or node.text for number, node in slot.items()}
        if cells := {number: text for number, text in texts.items() if not is_mark(text)}:
            yield Column(cells, {number: _innermost(slot[number]) for number in cells})
        yield from _addresses({number: list(node.walk()) for number, node in slot.items()})
    else:
        yield from _side_by_side({number: node.children or [node] for number, node in slot.items() if _shows(node)})
        yield from _addresses({number: [node] for number, node in slot.items() if node.children})


def _shows(node: Node) -> bool:
    return bool(node.children or node.raw or node.tag == "img")


def _is_one_value(nodes: list[Node]) -> bool:
    if any(len(node.children) > _WIDEST and node.tag != "tr" for node in nodes):
        return True
    if all(node.leaves <= 1 for node in nodes):
        # One text each, but a lone date is no lone title.
        return len({(each.tag, each.classes) for node in nodes for each in node.children if each.classes}) <= 1 or all(
            len(node.children) <= 1 for node in nodes
        )
    return read_as_one([node for node in nodes if node.leaves])


def _innermost(node: Node) -> Node:
    while len(inner := [child for child in node.children if child.leaves]) == 1:
        node = inner[0]
    return node


def _addresses(rows: Rows) -> Iterator[Column]:
    for tag, source in (("a", "href"), ("img", "src")):
        found = {number: node for number, row in rows.items() for node in reversed(row) if node.tag == tag}
        cells = {number: address for number, node in found.items() if (address := _address(node))}
        if cells:
            yield Column(cells, {number: found[number] for number in cells}, "href" if source == "href" else "src")


def _address(node: Node) -> str:
    names = ("href",) if node.tag == "a" else ("data-src", "data-original", "src")
    address = next(filter(None, map(node.element.get, names)), "").strip()
    return "" if address == "#" or address.lower().startswith(("javascript:", "data:")) else address


def _without_label(column: Column) -> Column:
    parts = {number: split_label(text) for number, text in column.cells.items()}
    label, count = Counter(label for label, _ in parts.values()).most_common(1)[0]
    if not label or count < 0.6 * len(parts) or (count == 1 and any(value for _, value in parts.values())):
        return column
    if column.is_link and fmean(len(value.encode()) for _, value in parts.values()) > 24:
        return column  # `招聘：` is part of a title.
    cells = {number: value if own == label else column.cells[number] for number, (own, value) in parts.items()}
    return replace(column, cells={number: text for number, text in cells.items() if text}, label=label)


def _is_wording(column: Column) -> bool:
    """The template's own words, such as `posted by`. A city that every record shares is a value all the same."""
    if column.label or len(set(column.cells.values())) > 2:
        return False
    if all(map(is_button, column.cells.values())):
        return True
    text, node = next(iter(column.cells.values())), column.node
    is_bare = node.parent is not None and node.parent.leaves > 1 and node.tag == TEXT
    is_caption = is_bare or any(each.tag in ("th", "dt", "label", "button") for each in list(node.lineage())[:2])
    return is_caption and not column.variety and len(column.cells) > 1 and flavour(text) == "words" and len(text) < 20


def _by_labels(column: Column) -> list[Column]:
    """A column for each label that a text holds."""
    if column.source != "text":
        return [column]
    pairs = {number: dict(split_labels(text)) for number, text in column.cells.items() if len(text) < 200}
    counts = Counter(label for each in pairs.values() for label in each)
    labels = [label for label, count in counts.items() if count >= max(2, 0.3 * len(column.cells))]
    if len(labels) < 2 or len(pairs) < len(column.cells) or column.is_link:
        return [_without_label(column)]
    return [
        replace(column, cells={number: each[label] for number, each in pairs.items() if each.get(label)}, label=label)
        for label in labels
    ]


def parts_of(column: Column) -> list[Column]:
    """`合肥 | 3-5年 | 本科` is three columns, if every record has all three."""
    parts = {number: list(filter(None, _BAR.split(text))) for number, text in column.cells.items()}
    if len(counts := set(map(len, parts.values()))) > 1 or len(parts) < 2 or column.is_link or column.is_heading:
        return [column]
    split = [replace(column, cells={number: each[i] for number, each in parts.items()}) for i in range(counts.pop())]
    return [_without_label(each) for each in split] if len(split) > 1 else split
