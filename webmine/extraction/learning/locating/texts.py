"""A page as its texts in preorder, and the part of it in which one record is looked for."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from webmine.extraction.markup import names
from webmine.extraction.matching import fold
from webmine.extraction.shown import UNSEEN, Element, Node, holder, shown
from webmine.extraction.xpaths import find

_SEARCH = re.compile(r"""(//\w+(?:\[(?:[^]['"]|'[^']*')*\])?)(/.*)""")


class Piece(NamedTuple):
    """A text node: the text that opens `owner`, or the tail that follows it."""

    owner: Element
    tail: bool
    text: str

    @property
    def parent(self) -> Element:
        parent = self.owner.getparent() if self.tail else None
        return self.owner if parent is None else parent


class PageTexts:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.pieces: list[Piece] = []
        self.spans: dict[Element, tuple[int, int]] = {}
        self._walk()
        folded = [fold(piece.text) for piece in self.pieces]
        self.folded = "".join(folded)
        self.offsets = [0, *accumulate(map(len, folded))]

    def _walk(self) -> None:
        pieces, starts = self.pieces, []
        walk = etree.iterwalk(self.root, events=("start", "end"))
        for event, element in walk:
            if event == "start":
                starts.append(len(pieces))
                if element.tag in UNSEEN:
                    walk.skip_subtree()
                elif (text := element.text) and not text.isspace():
                    pieces.append(Piece(element, False, text))
            else:
                self.spans[element] = starts.pop(), len(pieces)
                if (text := element.tail) and not text.isspace() and starts:
                    pieces.append(Piece(element, True, text))

    def piece_at(self, offset: int) -> int:
        return bisect_right(self.offsets, offset) - 1

    def extent(self, element: Element) -> tuple[int, int]:
        """Where an element's text is in `folded`."""
        first, last = self.spans.get(element, (0, 0))
        return self.offsets[first], self.offsets[last]

    def text(self, element: Element) -> str:
        return self.folded[slice(*self.extent(element))]

    def start_of(self, node: Node) -> int:
        owner = node.getparent() if isinstance(node, etree._ElementUnicodeResult) else holder(node)
        return 0 if owner is None else self.extent(owner)[getattr(node, "is_tail", False)]

    def wrappers(self, element: Element, top: Element | None = None) -> list[Element]:
        """An element and those of its ancestors, below `top`, that hold no other text."""
        found = [element]
        for ancestor in () if element is top else element.iterancestors():
            if ancestor is top or self.spans.get(ancestor) != self.spans.get(element) or len(found) > 8:
                break
            found.append(ancestor)
        return found


class Scope:
    """Where selectors start: a whole page, or one record of a list."""

    def __init__(self, texts: PageTexts, element: Element, base_url: str | None, listed: bool = False) -> None:
        self.texts, self.element, self.base_url, self.listed = texts, element, base_url, listed
        self.start, self.end = texts.extent(element)
        self._found: dict[str, list[Node]] = {}
        self._counts: dict[str, int] = {}
        self._shown: dict[Element, str] = {}

    def find(self, xpath: str) -> list[Node]:
        if xpath not in self._found:
            self._found[xpath] = self._find(xpath)
        return self._found[xpath]

    def _find(self, xpath: str) -> list[Node]:
        """Many candidates start with the same search of the page, which is made only once."""
        if (match := _SEARCH.fullmatch(xpath)) and len(heads := self.find(match[1])) < 2:
            return [node for head in heads if not isinstance(head, str) for node in find("." + match[2], head)]
        return find(xpath, self.element)

    def shown(self, node: Node) -> str:
        if isinstance(node, str):
            return shown(node)
        if node not in self._shown:
            self._shown[node] = shown(node)
        return self._shown[node]

    def count(self, folded: str) -> int:
        if folded not in self._counts:
            self._counts[folded] = self.texts.folded.count(folded, self.start, self.end)
        return self._counts[folded]

    def has_text(self, folded: str) -> bool:
        return self.texts.folded.find(folded, self.start, self.end) >= 0

    @cached_property
    def names(self) -> Counter[str]:
        """How often each class and id occurs."""
        return Counter(name for element in self.element.iter("*") for name in names(element))
