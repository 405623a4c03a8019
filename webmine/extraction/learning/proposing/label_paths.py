"""Candidate XPaths that start from a label near the value."""

import re
from collections.abc import Iterator
from itertools import islice

from webmine.extraction.ancestry import common_ancestor, lineage
from webmine.extraction.learning.locating.spots import Spot, label_ending
from webmine.extraction.learning.proposing.cuts import IsFixed
from webmine.extraction.learning.proposing.paths import descents, joined
from webmine.extraction.learning.proposing.steps import Path
from webmine.extraction.matching import fold
from webmine.extraction.shown import Element, clean
from webmine.extraction.xpaths import literal, tag


def labels_near(spot: Spot, is_fixed: IsFixed) -> Iterator[tuple[Element, Path]]:
    """Elements with a fixed text, before the value or just after it, each with a step that finds it by that text."""
    texts = (each for each in _texts_near(spot) if len(fold(each[1]).strip(":")) > 1)
    for label, words, cost in islice((each for each in texts if is_fixed(each[1].rstrip(":： "))), 4):
        cost += _looseness(spot, label)
        yield from ((label, Path(step, cost + more)) for step, more in _text_steps(label, words))


def _texts_near(spot: Spot) -> Iterator[tuple[Element, str, float]]:
    """The words that may be a label, with their element and a cost for the distance."""
    texts, (first, last) = spot.scope.texts, spot.pieces
    floor, ceiling = texts.spans[spot.scope.element]
    near = [(index, 0.5 * (first - index)) for index in range(first, max(floor, first - 9) - 1, -1)]
    near.insert(2, (last + 1, 1.2))
    for index, cost in near:
        if index < ceiling:
            text = clean(spot.around[0] if index == first else texts.pieces[index].text)
            words = text if len(text) <= 30 and not re.search(r"\d", text) else label_ending(text[-60:])
            yield texts.pieces[index].parent, words, cost


def _looseness(spot: Spot, label: Element) -> float:
    """A label belongs to a value if the two have an element to themselves, or are cells or terms side by side."""
    pair = common_ancestor(label, spot.element)
    first, last = spot.scope.texts.spans[pair]
    others = last - first - (spot.pieces[1] - spot.pieces[0]) - 2
    return 0 if pair.tag in ("tr", "dl") else min(2, 0.7 * max(0, others)) + 2 * (label.tag == "a")


def _text_steps(element: Element, words: str) -> Iterator[Path]:
    name, root = tag(element), re.sub(r"(?:\(s\)|s)?\s*[:：]?$", "", words)
    yield Path(f"{name}[normalize-space()={literal(words)}]", 0.6)
    if len(element):
        yield Path(f"{name}[text()[contains(., {literal(root)})]]", 1.2)
    yield Path(f"{name}[{'contains(text()' if element.tag in ('td', 'div') else 'contains(.'}, {literal(root)})]", 1)


def from_label(label: Element, element: Element) -> Iterator[Path]:
    """Ways from a label's element to the value's."""
    top = common_ancestor(label, element)
    up, down = lineage(label).index(top), lineage(element).index(top)
    if up > 4 or down > 6:
        return
    if not up or not down:
        yield from (joined(Path("/".join([".."] * up), 0.2 * up), way) for way in descents(top, element))
        return
    start, branch = lineage(label)[up - 1], lineage(element)[down - 1]
    axis = "following" if top.index(branch) > top.index(start) else "preceding"
    place = list(start.itersiblings(str(branch.tag), preceding=axis == "preceding")).index(branch) + 1
    across = Path("../" * (up - 1) + f"{axis}-sibling::{tag(branch)}[{place}]", 0.2 * up + place - 1)
    yield from (joined(across, way) for way in descents(branch, element))
