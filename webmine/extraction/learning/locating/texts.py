"""A page as its texts in preorder."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from webmine.extraction.matching import fold
from webmine.extraction.shown import UNSEEN, Element, Node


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
    """`folded` is all the `pieces` as one text. `offsets` says where each starts in it, and `spans` which of them an
    element holds."""

    def __init__(self, root: Element) -> None:
        self.pieces: list[Piece] = []
        self.spans: dict[Element, tuple[int, int]] = {}
        self._walk(root)
        folded = [fold(piece.text) for piece in self.pieces]
        self.folded = "".join(folded)
        self.offsets = [0, *accumulate(map(len, folded))]

    def _walk(self, root: Element) -> None:
        pieces, starts = self.pieces, []
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "start":
                starts.append(len(pieces))
                if element.tag in UNSEEN:
                    walk.skip_subtree()
                    self.spans.update(dict.fromkeys(element.iterdescendants(), (len(pieces), len(pieces))))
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
        if not isinstance(node, str):
            return self.extent(node)[0]
        if not isinstance(node, etree._ElementUnicodeResult) or (owner := node.getparent()) is None:
            return 0
        start, end = self.extent(owner)
        return end if node.is_tail else start

    def wrappers(self, element: Element, top: Element | None = None) -> list[Element]:
        """An element and those of its ancestors, below `top`, that hold no other text."""
        found = [element]
        for ancestor in () if element is top else element.iterancestors():
            if ancestor is top or self.spans.get(ancestor) != self.spans.get(element) or len(found) > 8:
                break
            found.append(ancestor)
        return found
