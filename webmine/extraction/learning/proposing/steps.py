"""XPath steps that name an element by its id, classes and other attributes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webmine.extraction.markup import lasting_classes, stem
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import literal, tag

_MEANINGFUL = ("itemprop", "property", "name", "rel", "role", "headers", "data-testid", "data-test", "data-field")
_LOOKS = ("width", "height", "align", "bgcolor", "color", "size", "colspan", "valign", "cellpadding", "style")


class Path(NamedTuple):
    """An XPath, or a part of one. The cost is how likely it is to fail on pages not yet seen."""

    xpath: str
    cost: float


def named_steps(element: Element, weak: bool = False) -> list[Path]:
    """Steps that name an element, best first. Weak ones lean on looks or on generated names."""
    found = sorted(_predicates(element), key=lambda step: step.cost)
    return [Path(f"{tag(element)}[{test}]", cost) for test, cost in found if (weak or cost < 3) and len(test) < 90]


def _predicates(element: Element) -> Iterator[Path]:
    if name := element.get("id"):
        yield Path(f"@id={literal(name)}", 8 if stem(name) != name else 2 if name[-1].isdigit() else 0)
        if (kept := stem(name).rstrip("0123456789")) != name and len(kept) > 2:
            yield Path(f"starts-with(@id, {literal(kept)})", 1.5)
    yield from _class_predicates(element.get("class") or "")
    for attribute in (*_MEANINGFUL, "data-label", "data-title", "data-th"):
        if (value := element.get(attribute)) and stem(value) == value:
            yield Path(f"@{attribute}={literal(value)}", 0 if attribute == "itemprop" else 1.2)
    yield from _source_predicates(element)
    for attribute in _LOOKS:
        if value := element.get(attribute):
            yield Path(f"@{attribute}={literal(value)}", 3.5)


def _class_predicates(attribute: str) -> Iterator[Path]:
    classes = lasting_classes(attribute)
    if classes and len(classes) == len(attribute.split()):
        stable = all(stem(name) == name for name in classes)
        yield Path(f"@class={literal(attribute)}", 0.2 + 0.5 * (len(classes) - 1) if stable else 8)
    for name in classes[:4]:
        if kept := stem(name):
            yield Path(f"contains(@class, {literal(kept)})", 0.8 if len(kept) > 3 else 2)


def _source_predicates(element: Element) -> Iterator[Path]:
    """Where a link leads, or which icon an image shows."""
    if match := re.match(r"(?:https?://[^/]+)?+(/?[A-Za-z_.-]{2,}[/?:])", element.get("href") or ""):
        yield Path(f"contains(@href, {literal(match[1])})", 2.5)
    if (file := (element.get("src") or "").rpartition("/")[2]) and stem(file) == file:
        yield Path(f"contains(@src, {literal(file)})", 2.5)
