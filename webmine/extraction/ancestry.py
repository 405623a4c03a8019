"""Elements and their ancestors."""

from itertools import takewhile

from webmine.extraction.shown import Element


def lineage(element: Element) -> list[Element]:
    """From the element up to the root."""
    return [element, *element.iterancestors()]


def below(top: Element | None, element: Element) -> list[Element]:
    """The way down from an ancestor, which is left out, to the element. With no such ancestor, from the root."""
    return list(takewhile(lambda each: each is not top, lineage(element)))[::-1]


def common_ancestor(*elements: Element) -> Element:
    shared = set.intersection(*(set(lineage(element)) for element in elements))
    return next(ancestor for ancestor in lineage(elements[0]) if ancestor in shared)
