"""A site's layouts: the groups of pages that one template made."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from webmine.extraction.discovery.tree import Node, outline
from webmine.extraction.shapes import split

if TYPE_CHECKING:
    from webmine.page import Page


class Sheet:
    """A page, with what discovery has worked out about it."""

    def __init__(self, page: "Page") -> None:
        self.page = page
        self.root = outline(page.root)
        self.nodes = list(self.root.walk())
        self.texts = {node: node.text for node in self.nodes if node.raw}
        self.shape = url_shape(page.url)

    @cached_property
    def features(self) -> set[tuple[str, ...]]:
        return {(node.parent.tag, node.tag, *node.classes) for node in self.nodes if node.parent and not node.raw}

    def own_size(self, nodes: Sequence[Node], frame: set[str]) -> int:
        """How much text the nodes hold that is not the site's frame."""
        return sum(each.size for node in nodes for each in node.walk() if each.raw and self.texts[each] not in frame)


def frame_of(sheets: list[Sheet]) -> set[str]:
    """The texts that many pages repeat: menus, labels, footers."""
    counts = Counter(text for sheet in sheets for text in set(sheet.texts.values()))
    return {text for text, count in counts.items() if count >= max(2 + (len(sheets) > 2), 0.4 * len(sheets))}


def layouts_of(sheets: list[Sheet]) -> list[list[Sheet]]:
    """The largest first. Pages at like URLs need be less alike in structure."""
    counts = Counter(feature for sheet in sheets for feature in sheet.features)
    # What all pages have tells none apart, and what one page has is its content.
    weights = {feature: 1 if count == 1 or count > 0.9 * len(sheets) else 3 for feature, count in counts.items()}

    def margin(one: Sheet, other: Sheet) -> float:
        shared = sum(map(weights.__getitem__, one.features & other.features))
        alike = shared / max(1, sum(map(weights.__getitem__, one.features | other.features)))
        return alike - (0.33 if one.shape == other.shape else 0.7)

    layouts: list[list[Sheet]] = []
    for sheet in sheets:
        margins = [max(margin(sheet, other) for other in layout[:3]) for layout in layouts]
        if max(margins, default=-1) >= 0:
            layouts[margins.index(max(margins))].append(sheet)
        else:
            layouts.append([sheet])
    return sorted(layouts, key=len, reverse=True)


def url_shape(url: str | None) -> str:
    """`/job/17.html` as `/job/*.html`. Empty for a page from a file."""
    if not url or url.startswith("file:"):
        return ""
    _, path, pairs = split(url)
    *folders, name = path.split("/")
    if folders[1:] and not pairs and not re.search(r"\d", name):
        name = re.sub(r"^[^.]+", "*", name)
    path = re.sub(r"(?:(?<![A-Za-z])[A-Za-z])?\d[^/.]*", "*", "/".join([*folders, name]))
    return path + "?" * bool(pairs) + "&".join(sorted({pair.partition("=")[0] + "=*" for pair in pairs}))
