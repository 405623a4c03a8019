"""A page as the walk found it: flat lists, which numpy takes in one step."""

from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Element

from webmine.page.markup.building import xml_safe
from webmine.page.traversal.marks import element_marks

Link = tuple[int, str, str]  # block, href, text


class TextBlock(NamedTuple):
    """A run of text with no block-level tag or line break inside."""

    text: str
    path: str
    link_density: float


class Outline:
    """Blocks and boxes (block-level elements) are numbered in document order. Box 0 is the whole page."""

    def __init__(self, root: Element) -> None:
        # One entry a block
        self.texts: list[str] = []
        self.boxes: list[int] = []
        self.linked: list[int] = []  # characters inside links
        self.bold: list[int] = []
        # One entry a box. It holds the blocks from its start up to its end.
        self.elements = [root]
        self.tags = ["html"]
        self.marks = [0]
        self.parents = [0]
        self.starts = [0]
        self.ends = [0]
        self.paths = [0]  # equal for boxes that are reached through the same tags and marks

        self.links: list[Link] = []
        self.images: list[tuple[int, int, Element]] = []  # the block it is in or before, box, <img>

    def open_box(self, element: Element, tag: str, parent: int) -> int:
        self.elements.append(element)
        self.tags.append(tag)
        self.parents.append(parent)
        self.starts.append(len(self.texts))
        self.ends.append(0)
        return len(self.ends) - 1

    def close_box(self, box: int) -> None:
        """A box with no text is forgotten, unless it has an image or keeps a column in line."""
        end = self.ends[box] = len(self.texts)
        if end == self.starts[box] and box == len(self.tags) - 1 and not self._holds_a_place(box):
            del self.elements[box], self.tags[box], self.parents[box], self.starts[box], self.ends[box]

    def _holds_a_place(self, box: int) -> bool:
        return self.tags[box] in ("td", "th") or bool(self.images and self.images[-1][1] == box)

    def close(self) -> None:
        self.ends[0] = len(self.texts)
        self.marks += map(element_marks, self.elements[1:], self.tags[1:])
        paths, numbers = self.paths, dict[tuple[int, str, int], int]()
        for parent, tag, marks in zip(self.parents[1:], self.tags[1:], self.marks[1:], strict=True):
            paths.append(numbers.setdefault((paths[parent], tag, marks), len(numbers) + 1))

    def ancestry(self, box: int) -> Iterator[int]:
        """The box and those around it, innermost first, without the page itself."""
        while box:
            yield box
            box = self.parents[box]

    def marks_near(self, block: int, reach: int) -> int:
        """The marks of the block's box, and of those around it that hold at most `reach` blocks."""
        box = self.boxes[block]
        marks = self.marks[box]
        while (box := self.parents[box]) and self.ends[box] - self.starts[box] <= reach:
            marks |= self.marks[box]
        return marks

    def link_density(self, block: int) -> float:
        return min(1.0, self.linked[block] / len(self.texts[block]))

    def text_blocks(self) -> list[TextBlock]:
        paths = ["html"]
        for box in range(1, len(self.tags)):
            paths.append(f"{paths[self.parents[box]]}/{self.step(box)}")
        return [TextBlock(text, paths[self.boxes[i]], self.link_density(i)) for i, text in enumerate(self.texts)]

    def step(self, box: int) -> str:
        """The box's tag and first class, as in div.content."""
        return ".".join([self.tags[box], *xml_safe((self.elements[box].attr("class") or "")[:40]).split()[:1]])
