"""Hooks: the ids, classes and other attributes by which an XPath step can name an element."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from webmine.extraction.shown import Element
from webmine.extraction.xpaths import literal

_STATES = re.compile(
    r"(?!col-(?:first|last))(?:.*[-_])?(?:odd|even|alt\d?|first|last|active|current|cur|on|selected|hover|clearfix|clear|cf)"
    r"|(?:.*[-_])?(?:odd|even)[-_]?(?:row|line|item|bg).*|(?:row|line|tr|item)(?:odd|even)",
    re.IGNORECASE,
)
_GENERATED = re.compile(
    r"""(?:(?<=^css-)|(?<=^sc-)|(?<=^jsx-)|(?<=^svelte-)|(?<=^jss))\w
    | (?<=__)(?=[\w-]{5}$)(?=.*[A-Z\d])
    | (?<![^\W_])(?=[^\W_]*?(?:\d[A-Za-z]+\d|[A-Z]\d[A-Za-z]|[a-z]\d+[A-Z]|[a-z]\d[a-z]{1,2}$))[^\W_]{5}
    | (?<![^\W_])\d[A-Za-z][^\W_]{3}
    | (?<![^\W_])(?![^\W_]*[a-z]{4})(?=[^\W_]*[a-z][A-Z][^\W_]*[A-Z])[A-Za-z]{5,8}(?![^\W_])
    | \d{3}""",
    re.VERBOSE,
)
_MEANINGFUL = ("itemprop", "property", "name", "rel", "role", "headers", "data-testid", "data-test", "data-field")
_LOOKS = ("width", "height", "align", "bgcolor", "color", "size", "colspan", "valign", "cellpadding", "style")


class Path(NamedTuple):
    """An XPath, or a part of one. The cost is how likely it is to fail on pages not yet seen."""

    xpath: str
    cost: float


@lru_cache(maxsize=8192)
def stem(name: str) -> str:
    """What is left of a class or id without its generated end: `post-` of `post-1234`."""
    match = _GENERATED.search(name)
    kept = name[: match.start()] if match else name
    return "" if match and (len(kept.strip("-_")) < 3 or kept in ("css-", "jsx-", "jss", "svelte-")) else kept


@lru_cache(maxsize=8192)
def _classes(attribute: str) -> tuple[str, ...]:
    return tuple(name for name in attribute.split() if not _STATES.fullmatch(name))


@lru_cache(maxsize=8192)
def _class_stems(attribute: str) -> tuple[str, ...]:
    return tuple(stem(name) or name for name in _classes(attribute))


def names(element: Element) -> tuple[str, ...]:
    """Classes and id, without those that only tell a state such as `odd` or `active`."""
    found = _class_stems(element.get("class") or "")
    return (*found, f"#{name}") if (name := element.get("id") or element.get("itemprop")) else found


def stems(element: Element) -> frozenset[str]:
    """Names that the elements of one kind share: `#row_1` and `#row_2` have the same."""
    return frozenset(kept for name in names(element) if (kept := stem(name.lstrip("#")).rstrip("0123456789")))


def tag(element: Element) -> str:
    name = str(element.tag)
    return name if re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII) else f"*[name()={literal(name)}]"


def hooks(element: Element, weak: bool = False) -> list[Path]:
    """Steps that name an element, best first. Weak ones lean on looks or on generated names."""
    found = sorted(_predicates(element), key=lambda hook: hook.cost)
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
    classes = _classes(attribute)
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


def icon(element: Element) -> Element | None:
    """An empty element that opens this one, or stands just before it, in place of a label."""
    opening = None if (element.text or "").strip() else next(iter(element), None)
    before = element.getprevious()
    for each in (opening, None if before is None or (before.tail or "").strip() else before):
        if each is not None and is_icon(each):
            return each
    return None


def is_icon(element: Element) -> bool:
    """Icon fonts draw a character of the private use area."""
    empty = not len(element) and not re.search(r"[^\s\ue000-\uf8ff]", element.text or "")
    return empty and element.tag in ("i", "em", "span", "img", "b", "s") and bool(element.attrib)
