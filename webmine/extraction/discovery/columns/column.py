"""A column: one value from each record that has it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import fmean
from typing import Literal

from webmine.extraction.discovery.tree import Node, size_of
from webmine.extraction.discovery.wording import flavour
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import HEADINGS
from webmine.extraction.template import Record

MOST_FIELDS = 200
Slot = dict[int, Node]
"""The node at one place in each record that has it."""
Source = Literal["text", "href", "src", "title"]


@dataclass
class Column:
    cells: dict[int, str]
    """By the number of the record."""
    nodes: Slot
    source: Source = "text"
    label: str = ""

    @property
    def node(self) -> Node:
        return next(iter(self.nodes.values()))

    @property
    def is_text(self) -> bool:
        return self.source == "text"

    @property
    def mean_size(self) -> float:
        return fmean(map(size_of, self.cells.values()))

    @cached_property
    def flavour(self) -> str:
        return Counter(map(flavour, islice(self.cells.values(), 30))).most_common(1)[0][0]

    @property
    def is_link(self) -> bool:
        return any(node.tag == "a" for node in self.node.nearby(4)) or self.node.element.tag == "a"

    @property
    def is_heading(self) -> bool:
        return any(node.tag in HEADINGS for node in self.node.nearby(4))

    @cached_property
    def variety(self) -> float:
        """From 0 where all cells are the same to 1 where no two are."""
        return (len(set(self.cells.values())) - 1) / max(1, len(self.cells) - 1)


def filled_in(columns: Iterable[Column], least: float) -> list[Column]:
    """Those with at least that many cells."""
    return [column for column in columns if len(column.cells) >= least]


def records_of(columns: Mapping[str, Column], numbers: range, base_url: str | None) -> list[Record]:
    """Those that have a value. Links and images are given as absolute URLs."""
    records = ({name: _cell(column, number, base_url) for name, column in columns.items()} for number in numbers)
    return [record for record in records if any(record.values())]


def _cell(column: Column, number: int, base_url: str | None) -> str | None:
    text = column.cells.get(number)
    return text if text is None or column.source in ("text", "title") else resolve(text, base_url) or text
