"""The title and the body of detail pages."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from webmine.extraction.discovery.columns.column import Column
from webmine.extraction.discovery.details.layouts import Outline
from webmine.extraction.discovery.tree import Node
from webmine.extraction.discovery.wording import is_mark
from webmine.extraction.shown import HEADINGS, shown


def title_columns(outlines: list[Outline], frame: set[str]) -> list[Column]:
    """The likeliest first: the place whose text the pages' <title> repeats, or else their first heading."""
    slots: dict[object, dict[int, Node]] = defaultdict(dict)
    marks: dict[object, float] = defaultdict(float)
    for number, outline in enumerate(outlines):
        name = " ".join((outline.page.root.findtext("head/title") or "").split())
        for node in outline.nodes:
            if 1 < node.size < 300 and (node.tag in HEADINGS or node.raw) and (mark := _title_mark(node, name, frame)):
                place = node.place(3)
                marks[place] += mark * (slots[place].setdefault(number, node) is node)
    best = (slots[place] for place in sorted(marks, key=marks.__getitem__, reverse=True)[:3])
    return [Column({number: node.text for number, node in slot.items()}, slot, label="title") for slot in best]


def _title_mark(node: Node, name: str, frame: set[str]) -> float:
    text = node.text
    if is_mark(text):
        return 0
    mark = 0.0
    if text in name and node.element.tag != "a":
        mark = (len(text) / len(name) + 0.5 * name.startswith(text)) * (2 if node.tag in HEADINGS else 1)
    mark = (mark if mark > 0.25 else 0) + {"h1": 0.5, "h2": 0.05}.get(node.tag, 0)
    return mark * (0.1 if text in frame else 1)


def body_columns(outlines: list[Outline], frame: set[str]) -> Iterator[Column]:
    """The body: the innermost element that holds most of the page's own running text."""
    paths = {number: _towards_body(outline, frame) for number, outline in enumerate(outlines)}
    counts = Counter(place for path in paths.values() for place in path)
    usual = [place for place, count in counts.items() if count >= 0.7 * len(outlines)]
    if usual and len(place := max(usual, key=len)) > 1:
        nodes = {number: path[place] for number, path in paths.items() if place in path}
        size = sum(node.size for node in nodes.values())
        own = sum(outlines[number].own_size([node], frame) for number, node in nodes.items())
        if size > 150 * len(nodes) and own > 0.7 * size:
            yield Column({number: shown(node.element) for number, node in nodes.items()}, nodes, label="body")


def _towards_body(outline: Outline, frame: set[str]) -> dict[tuple[object, ...], Node]:
    sizes: Counter[Node] = Counter()
    for node in reversed(outline.nodes):
        sizes[node] += node.size if node.size > 40 and node.raw and outline.texts[node] not in frame else 0
        if node.parent and node.tag != "a" and node.tag not in HEADINGS:
            sizes[node.parent] += sizes[node]
    chain = [
        node for node in outline.nodes if not node.raw and node.tag != "p" and sizes[node] > 0.8 * sizes[outline.root]
    ]
    path: dict[tuple[object, ...], Node] = {}
    place: tuple[object, ...] = ()
    for _, node in pairwise(chain):
        path[place := (*place, node.form)] = node
    return path
