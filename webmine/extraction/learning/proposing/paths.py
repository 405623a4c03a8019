"""Candidate XPaths from a scope to one element: by its attributes, its ancestors' or its position."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, takewhile

from webmine.extraction.ancestry import below, common_ancestor, lineage
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.proposing.keys import key_paths
from webmine.extraction.learning.proposing.steps import Path, named_steps
from webmine.extraction.markup import icon
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import find, tag

_TELLING = frozenset({"h1", "title", "time", "address", "cite", "article"})
_DEEPEST = 40


def joined(*parts: Path) -> Path:
    return Path("/".join(part.xpath for part in parts if part.xpath), sum(part.cost for part in parts))


def anywhere(scope: Scope, step: Path) -> Path:
    return Path((".//" if scope.listed else "//") + step.xpath, step.cost)


def paths_to(scope: Scope, element: Element) -> Iterator[Path]:
    if element is scope.element:
        yield Path(".", 0)
    elif keyed := key_paths(scope, element):
        yield from keyed
    elif scope.element not in lineage(element):
        yield from _outside(scope.element, element)
    else:
        yield from _by_own_steps(scope, element)
        yield from _by_ancestors(scope, element)
        yield from _by_neighbour(scope, element)
        top = Path("", 0.5) if scope.listed else Path("/html", 4)
        yield from (joined(top, steps) for steps in descents(scope.element, element))


def _own_steps(element: Element) -> list[Path]:
    plain = 0.5 if element.tag in _TELLING else 2 if element.tag in ("h2", "h3", "h4") else 4
    return [*named_steps(element, weak=True)[:5], *_by_icon(element), Path(tag(element), plain)]


def _by_own_steps(scope: Scope, element: Element) -> Iterator[Path]:
    for step in _own_steps(element):
        path = anywhere(scope, step)
        yield path
        found = scope.find(path.xpath)
        if element in found[1:6]:
            yield Path(f"({path.xpath})[{found.index(element) + 1}]", path.cost + 4)


def _by_icon(element: Element) -> list[Path]:
    picture = icon(element)
    if picture is None or picture.getparent() is not element:
        return []
    return [Path(f"{tag(element)}[{step.xpath}]", step.cost + 0.5) for step in named_steps(picture)[:4]]


def _by_ancestors(scope: Scope, element: Element) -> Iterator[Path]:
    ancestors = takewhile(lambda ancestor: ancestor is not scope.element, islice(element.iterancestors(), 14))
    named = ((each, steps) for each in ancestors if (steps := _own_steps(each)[:-1] or _telling(each)))
    for rank, (ancestor, steps) in enumerate(islice(named, 4)):
        for step in steps[: 3 if rank < 2 else 1]:
            top = anywhere(scope, Path(step.xpath, step.cost + 0.3 + 0.2 * rank))
            yield from (joined(top, below) for below in descents(ancestor, element))
            if element.getparent() is not ancestor:
                for own in (_own_steps(element)[0], Path(tag(element), 0.5 if element.tag in _TELLING else 2)):
                    yield Path(f"{top.xpath}//{own.xpath}", top.cost + own.cost + 0.2)


def _telling(element: Element) -> list[Path]:
    return [Path(tag(element), 1)] if element.tag in (*_TELLING, "h2", "h3") else []


def _by_neighbour(scope: Scope, element: Element) -> Iterator[Path]:
    if (before := element.getprevious()) is not None:
        for step in named_steps(before)[:3]:
            cost = step.cost + (1 if icon(element) is before else 3)
            yield anywhere(scope, Path(f"{step.xpath}/following-sibling::{tag(element)}[1]", cost))


@lru_cache(maxsize=256)
def descents(ancestor: Element, element: Element) -> list[Path]:
    """Ways down from an ancestor, a step for each level."""
    chain = below(ancestor, element)
    if not chain or len(chain) > _DEEPEST:
        return [] if chain else [Path("", 0)]
    styles: list[Callable[[Element], Path]] = [_named, _numbered, _plain]
    ways = [joined(*map(style, chain)) for style in styles]
    ways += [joined(*map(_numbered, chain[:-1]), last) for last in (_plain(element), _counted(element))]
    ways += [joined(*map(_plain, chain[:-1]), last) for last in (_named(element), _counted(element))]
    ways.append(joined(*map(_from_end, chain)))
    return list({way.xpath: way for way in reversed(ways)}.values())


@lru_cache(maxsize=1024)
def _place(element: Element, step: str) -> tuple[int, int]:
    parent = element.getparent()
    siblings = [element] if parent is None else find(step, parent)
    return siblings.index(element) + 1, len(siblings)


def _plain(element: Element) -> Path:
    return Path(tag(element), 0.3)


def _counted(element: Element) -> Path:
    place = _place(element, tag(element))[0]
    return Path(f"{tag(element)}[{place}]", 0.6 if place == 1 else 0.9 if element.tag == "td" else 1.5)


def _numbered(element: Element) -> Path:
    return _plain(element) if _place(element, tag(element))[1] == 1 else _counted(element)


def _from_end(element: Element) -> Path:
    place, count = _place(element, tag(element))
    if place == 1 or count - place > 2:
        return _numbered(element)
    return Path(f"{tag(element)}[last(){place - count or ''}]", 1.7 + 0.3 * (count - place))


def _named(element: Element) -> Path:
    for step in named_steps(element)[:1]:
        place, count = _place(element, step.xpath)
        return Path(step.xpath, 0.2 + step.cost / 2) if count == 1 else Path(f"{step.xpath}[{place}]", 1.6)
    return _numbered(element)


def _outside(record: Element, element: Element) -> Iterator[Path]:
    """To what several records share, such as the heading of their group."""
    top = common_ancestor(record, element)
    up = lineage(record).index(top)
    for way in descents(top, element):
        yield joined(Path("/".join([".."] * up), 30 if re.match(r"[^/]*\[(?:\d|last)", way.xpath) else 2), way)
    if element is not top:
        branch = below(top, element)[0]
        marked = [
            f"{tag(branch)}[{step.xpath}]"
            for child in branch[:1]
            for step in (*named_steps(child, weak=True), _plain(child))
        ]
        for step in (tag(branch), *(step.xpath for step in named_steps(branch)), *marked):
            start = Path("../" * (up - 1) + f"preceding-sibling::{step}[1]", 0.5)
            yield from (joined(start, way) for way in descents(branch, element))
