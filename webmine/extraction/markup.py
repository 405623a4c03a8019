"""What an element's markup says: its lasting classes and id, its icon, and how like another it is built."""

import re
from functools import lru_cache
from itertools import islice

from webmine.extraction.shown import Element

Structure = frozenset[tuple[object, ...]]

IMAGE_SOURCES = ("data-src", "data-original", "data-lazy-src", "src")  # Lazy loading leaves a stand-in as `src`.
_LABEL = re.compile(r"\s*([^\W\d]{2,10})[:：]")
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


@lru_cache(maxsize=8192)
def stem(name: str) -> str:
    """What is left of a class or id without its generated end: `post-` of `post-1234`."""
    match = _GENERATED.search(name)
    kept = name[: match.start()] if match else name
    return "" if match and (len(kept.strip("-_")) < 3 or kept in ("css-", "jsx-", "jss", "svelte-")) else kept


@lru_cache(maxsize=8192)
def lasting_classes(attribute: str) -> tuple[str, ...]:
    return tuple(name for name in attribute.split() if not _STATES.fullmatch(name))


@lru_cache(maxsize=8192)
def _class_stems(attribute: str) -> tuple[str, ...]:
    return tuple(stem(name) or name for name in lasting_classes(attribute))


def names(element: Element) -> tuple[str, ...]:
    """Classes and id, without those that only tell a state such as `odd` or `active`."""
    found = _class_stems(element.get("class") or "")
    return (*found, f"#{name}") if (name := element.get("id") or element.get("itemprop")) else found


def stems(element: Element) -> frozenset[str]:
    """Names that the elements of one kind share: `#row_1` and `#row_2` have the same."""
    return _stems(names(element))


@lru_cache(maxsize=8192)
def _stems(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(kept for name in names if (kept := stem(name.lstrip("#")).rstrip("0123456789")))


def icon(element: Element) -> Element | None:
    """An empty element that opens this one, or stands just before it, in place of a label."""
    opening = None if (element.text or "").strip() else next(iter(element), None)
    before = element.getprevious()
    for each in (opening, None if before is None or (before.tail or "").strip() else before):
        if each is not None and is_icon(each):
            return each
    return None


def is_icon(element: Element) -> bool:
    """Icon fonts draw a character of the private use area. An element with only an id is a link's target."""
    empty = not len(element) and not re.search(r"[^\s\ue000-\uf8ff]", element.text or "")
    return empty and element.tag in ("i", "em", "span", "img", "b", "s") and element.keys() not in ([], ["id"])


def structure(element: Element) -> Structure:
    """What an element is made of, without its text but with its labels."""
    found: set[tuple[object, ...]] = {(element.tag, name) for name in ("", *stems(element))}
    found.update(enumerate(child.tag for child in element[:8]))
    for each in islice(element.iter("*"), 80):
        parent = each.getparent()
        if each is not element and parent is not None:
            found.update((parent.tag, each.tag, name) for name in ("", *stems(each)))
        if label := _LABEL.match(each.text or ""):
            found.add((label[1],))
    return frozenset(found)


def alike(one: Element, other: Element) -> float:
    """From 0 to 1."""
    return overlap(structure(one), structure(other)) if one.tag == other.tag else 0


def overlap(one: Structure, other: Structure) -> float:
    return 2 * len(one & other) / (len(one) + len(other))
