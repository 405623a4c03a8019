"""Elements and their ancestors."""

from webmine.extraction.shown import Element


def lineage(element: Element) -> list[Element]:
    """From the element up to the root."""
    return [element, *element.iterancestors()]


def common_ancestor(*elements: Element) -> Element:
    shared = set.intersection(*(set(lineage(element)) for element in elements))
    return next(ancestor for ancestor in lineage(elements[0]) if ancestor in shared)
