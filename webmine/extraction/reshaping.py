"""Giving an element to records that have none: lines of bare text, and a table's columns."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from lxml import etree

from webmine.extraction.columns import cells, colspan
from webmine.extraction.shown import BLOCKS, Element, Node
from webmine.extraction.xpaths import find, find_elements

Way = Literal["lines", "columns"]
_WIDEST = 200  # columns that spanning cells may fill, so that a small table never becomes a huge one


class Reshape(NamedTuple):
    way: Way
    within: str

    def parts(self, root: Element) -> list[Element]:
        return find_elements(self.within, root)

    def page(self, root: Element) -> Element:
        """A page with nothing but a rewritten copy of each part."""
        rewrite = {"lines": _lines, "columns": _columns}[self.way]
        return _element("html", [_element("body", map(rewrite, self.parts(root)))])


def _element(tag: str, content: Iterable[Node]) -> Element:
    element = etree.Element(tag)
    last: Element | None = None
    for node in content:
        if not isinstance(node, str):
            element.append(last := node)
        elif last is None:
            element.text = (element.text or "") + node
        else:
            last.tail = (last.tail or "") + node
    return element


def _copy(element: Element) -> Element:
    copy = deepcopy(element)
    copy.tail = None
    return copy


def _lines(block: Element) -> Element:
    """A `p` for each line, and a `div` for each group of lines between empty ones."""
    lines: list[list[Node]] = [[]]
    for node in _flow(block):
        if node is None:
            lines.append([])
        elif lines[-1] or not isinstance(node, str) or node.strip():
            lines[-1].append(node)
    groups = (group for filled, group in groupby(lines, bool) if filled)
    return _element("section", [_element("div", [_element("p", line) for line in group]) for group in groups])


def _flow(block: Element) -> Iterator[Node | None]:
    """A block's content, with None wherever a line ends."""
    for node in find("node()", block):
        if isinstance(node, str):
            first, *rest = node.split("\n") if block.tag == "pre" else [node]
            yield first
            yield from (each for line in rest for each in (None, line))
        elif node.tag in BLOCKS:
            yield from [None] if node.tag == "br" else [None, _copy(node), None]
        else:
            yield _copy(node)


def _columns(table: Element) -> Element:
    """The table turned on its side. A cell that spans columns is in each of them."""
    rows = [row for group in (table, *table) for row in group.iterchildren("tr")]
    grid = ([cell for start, cell in cells(row) for _ in range(_width(cell, start))] for row in rows)
    return _element("table", [_element("tr", map(_cell, column)) for column in zip_longest(*grid)])


def _width(cell: Element, start: int) -> int:
    return max(1, min(colspan(cell), _WIDEST - start))


def _cell(cell: Element | None) -> Element:
    copy = etree.Element("td") if cell is None else _copy(cell)
    etree.strip_attributes(copy, "colspan", "rowspan")
    return copy
