"""A page as discovery sees it: only what shows something, with text as nodes and each node's shape summed up."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from webmine.extraction.shown import UNSEEN, Element

TEXT = "#text"
EMPHASIS = frozenset({"b", "strong", "em", "i", "u", "font", "mark", "sub", "sup", "big"})
INLINE = EMPHASIS | {TEXT, "a", "span", "img", "small", "s", "del", "ins", "code", "tt", "abbr", "cite", "q", "time"}
INLINE |= {"label", "nobr", "kbd", "var", "samp", "acronym", "bdi", "data", "strike", "dfn"}

_UNSEEN = UNSEEN | {"head", "select", "textarea", "math"}
_KEPT_EMPTY = frozenset({"td", "th", "br", "hr", "img"})
_DEEPEST = 100  # What lies deeper is one text, which bounds every recursion over the tree.
_SHAPE_BITS = 2048
# Classes that tell one record from the next, rather than one kind of thing from another.
_PASSING = re.compile(
    r"\d{3}|^(?:tag|category|author|type|status|format|product_cat|product_tag|is|has|js|ng)[-_]|^(?:clearfix|cf|on|cur)$"
    r"|(?:^|[-_])(?:odd|even|alt|first|last|active|current|selected|hover|visited|new|hot|sticky|featured)(?:$|[-_])"
)


Form = tuple[str, tuple[str, ...]]
"""A tag and its classes."""


class Node:
    """An element, or with the tag `TEXT` one of its texts, whose characters are `raw`."""

    __slots__ = (
        "_text",
        "children",
        "classes",
        "element",
        "leaves",
        "lines",
        "parent",
        "raw",
        "shape",
        "size",
        "spaced",
        "tag",
    )

    def __init__(self, tag: str, element: Element, parent: "Node | None", raw: str = "") -> None:
        self.tag, self.element, self.parent, self.raw = tag, element, parent, raw
        self.classes: tuple[str, ...] = ()
        self.children: list[Node] = []
        self.lines: Sequence[str] = ()  # the several values that were joined into it
        self._text: str | None = None
        self.spaced = False  # whether white space comes before it
        self.leaves = int(bool(raw))  # the texts within
        self.size = size_of(raw.strip())
        self.shape = 0  # a bit for each way in which a child hangs from a parent within

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = " ".join((self.raw or "".join(self._pieces())).split())
        return self._text

    @property
    def numbered(self) -> str:
        """The classes as written: `t1` and `t2` are one kind of row, but two fields."""
        return self.element.get("class", "") if self.classes else ""

    @property
    def form(self) -> Form:
        return self.tag, self.classes

    @property
    def value(self) -> str:
        """Its text, with a line for each of several values."""
        return "\n".join(self.lines) or self.text

    def nearby(self, count: int) -> list["Node"]:
        """Itself and its nearest ancestors, that many in all."""
        return list(islice(self.lineage(), count))

    def place(self, depth: int) -> tuple[Form, ...]:
        """The same for nodes that a site's template puts in one place."""
        return tuple(each.form for each in self.nearby(depth))

    def _pieces(self) -> Iterator[str]:
        yield self.raw
        for child in self.children:
            edge = "" if child.tag in INLINE else " "
            yield " " if child.spaced else edge
            yield from child._pieces()
            yield edge

    def walk(self) -> Iterator["Node"]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children)

    def lineage(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent


Block = list[Node]
"""One record: a node, or several siblings in a row."""


def node_tree(root: Element) -> Node:
    return _grow(root, None, 0, {})


def size_of(text: str) -> int:
    """In bytes, as a Chinese character says more than a letter."""
    return len(text.encode(errors="replace"))


def joined(nodes: list[Node]) -> Node:
    """Neighbours that read as one text."""
    run = Node(TEXT, nodes[0].element, nodes[0].parent)
    run.children = nodes
    run.raw, run.children = run.text, []
    run.leaves, run.size, run.spaced = 1, sum(node.size for node in nodes), nodes[0].spaced
    return run


def likeness(shape: int, other: int) -> float:
    """Of two nodes' shapes, from 0 to 1."""
    return (shape & other).bit_count() / (shape | other).bit_count() if shape != other else 1.0


@lru_cache(maxsize=4096)
def _kind_classes(names: str) -> tuple[str, ...]:
    return tuple(sorted({re.sub(r"\d+", "", name) for name in names.split() if not _PASSING.search(name.lower())}))


def _grow(element: Element, parent: Node | None, depth: int, bits: dict[tuple[str, ...], int]) -> Node:
    node = Node(str(element.tag), element, parent)
    node.classes = _kind_classes(element.get("class", ""))
    spaced = False
    for part in _parts(element) if depth < _DEEPEST else ["".join(element.itertext())]:
        if isinstance(part, str):
            child = Node(TEXT, element, node, part.strip("\u200b\ufeff"))
        else:
            child = _grow(part, node, depth + 1, bits)
        if child.size or child.tag in _KEPT_EMPTY or (child.shape and child.tag != TEXT):
            child.spaced, spaced = spaced, False
            _adopt(node, child, bits)
        else:
            spaced = spaced or bool(child.raw) or child.tag not in INLINE
    return node


def _parts(element: Element) -> Iterator[str | Element]:
    if element.text:
        yield element.text
    for child in element:
        if child.tag not in _UNSEEN:
            yield child
        if child.tail:
            yield child.tail


def _adopt(node: Node, child: Node, bits: dict[tuple[str, ...], int]) -> None:
    node.children.append(child)
    node.size += child.size
    node.leaves += child.leaves
    if child.tag in ("br", "hr"):
        return
    if child.tag in EMPHASIS and not child.classes and child.leaves <= 1:
        way: tuple[str, ...] = (node.tag, TEXT)  # A title in red is still a title.
    else:
        way = (node.tag, child.tag, *child.classes[:1])
        node.shape |= child.shape
    node.shape |= 1 << bits.setdefault(way, len(bits) % _SHAPE_BITS)
