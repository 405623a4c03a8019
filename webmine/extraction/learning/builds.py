"""How alike two elements are built."""

import re
from itertools import islice

from webmine.extraction.learning.hooks import stems
from webmine.extraction.shown import Element


def structure(element: Element) -> frozenset[tuple[object, ...]]:
    """What an element is made of, without its text but with its labels."""
    found: set[tuple[object, ...]] = {(element.tag, name) for name in ("", *stems(element))}
    found.update(enumerate(child.tag for child in element[:8]))
    for each in islice(element.iter("*"), 80):
        parent = each.getparent()
        if each is not element and parent is not None:
            found.update((parent.tag, each.tag, name) for name in ("", *stems(each)))
        found.update((label,) for label in re.findall(r"^\s*([^\W\d]{2,10})[:：]", each.text or ""))
    return frozenset(found)


def alike(one: Element, other: Element) -> float:
    if one.tag != other.tag:
        return 0
    mine, theirs = structure(one), structure(other)
    return 2 * len(mine & theirs) / (len(mine) + len(theirs))
