"""A site's layouts: the groups of pages that one template made."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from webmine.extraction.discovery.tree import Node, node_tree
from webmine.extraction.shapes import url_shape
from webmine.page import Page


class Outline:
    """A page, with what discovery has worked out about it."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.root = node_tree(page.root)
        self.nodes = list(self.root.walk())
        self.texts = {node: node.text for node in self.nodes if node.raw}
        self.url_shape = url_shape(page.url)

    @cached_property
    def features(self) -> set[tuple[str, ...]]:
        return {(node.parent.tag, node.tag, *node.classes) for node in self.nodes if node.parent and not node.raw}

    def own_size(self, nodes: Sequence[Node], frame: set[str]) -> int:
        """How much text the nodes hold that is not the site's frame."""
        return sum(each.size for node in nodes for each in node.walk() if each.raw and self.texts[each] not in frame)


def frame_of(outlines: list[Outline]) -> set[str]:
    """The texts that many pages repeat: menus, labels, footers."""
    counts = Counter(text for outline in outlines for text in set(outline.texts.values()))
    return {text for text, count in counts.items() if count >= max(2 + (len(outlines) > 2), 0.4 * len(outlines))}


def layouts_of(outlines: list[Outline]) -> list[list[Outline]]:
    """The largest first. Pages at like URLs need be less alike in structure."""
    counts = Counter(feature for outline in outlines for feature in outline.features)
    # What all pages have tells none apart, and what one page has is its content.
    weights = {feature: 1 if count == 1 or count > 0.9 * len(outlines) else 3 for feature, count in counts.items()}

    def margin(one: Outline, other: Outline) -> float:
        shared = sum(map(weights.__getitem__, one.features & other.features))
        alike = shared / max(1, sum(map(weights.__getitem__, one.features | other.features)))
        return alike - (0.33 if one.url_shape == other.url_shape else 0.7)

    layouts: list[list[Outline]] = []
    for outline in outlines:
        margins = [max(margin(outline, other) for other in layout[:3]) for layout in layouts]
        if max(margins, default=-1) >= 0:
            layouts[margins.index(max(margins))].append(outline)
        else:
            layouts.append([outline])
    return sorted(layouts, key=len, reverse=True)
