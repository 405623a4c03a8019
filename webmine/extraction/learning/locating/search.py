"""Where a value stands on a page: in its text, or else in attributes and scripts."""

import re
from collections.abc import Iterator
from itertools import islice

from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.locating.texts import Scope
from webmine.extraction.matching import Wanted, fold
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import Node, holder

_LAYOUT = re.compile(r"style|width|height|border|cell\w+|\w+span|size|v?align|tabindex|\w*color|[hv]space")
_MOST = 400  # spots of one value in one scope


def locate(scope: Scope, wanted: Wanted) -> list[Spot]:
    """Where a value is. For several values that are not side by side, where the first is."""
    seen = list(islice(_in_text(scope, wanted), _MOST))
    neat = [spot for spot in seen if not spot.torn]
    found = neat + list(islice(_in_attributes(scope, wanted), _MOST)) or seen or list(islice(_unseen(scope, wanted), 9))
    if len(lines := wanted.lines) > 1 and not wanted.passage:
        parts = [locate(scope, Wanted(line)) for line in (lines[:1] if found else lines[:30])]
        found += parts[0] if all(parts) else []
    return found


def _in_text(scope: Scope, wanted: Wanted) -> Iterator[Spot]:
    texts, offset = scope.texts, scope.start
    while found := wanted.within(texts.folded, offset, scope.end):
        if wanted.passage:
            found = found[0], _passage_end(scope, wanted, *found)
        yield Spot.at(scope, *found)
        offset = found[0] + 1


def _passage_end(scope: Scope, wanted: Wanted, start: int, end: int) -> int:
    """The last words may also occur sooner. A passage most likely ends where a text node does."""
    texts, last = scope.texts, wanted.ends[1]
    ends = texts.offsets[texts.piece_at(end - 1) + 1 :][:2000]
    return next((stop for stop in ends if stop <= scope.end and texts.folded.endswith(last, start, stop)), end)


def _in_attributes(scope: Scope, wanted: Wanted) -> Iterator[Spot]:
    is_url = bool(re.match(r"(?:https?|file)://", wanted.text))
    for node in _attributes(scope):
        if wanted.matches(node):
            yield _unseen_spot(scope, node)
        elif is_url and re.search("href|src", getattr(node, "attrname", "")):
            url = resolve(node, scope.base_url)
            if url and url == resolve(wanted.text, None):
                yield _unseen_spot(scope, node, absolute=True)


def _unseen(scope: Scope, wanted: Wanted) -> Iterator[Spot]:
    for node in (*_attributes(scope), *scope.find(".//script/text() | .//noscript//text() | .//svg//text()")):
        if wanted.within(fold(str(node))):
            yield _unseen_spot(scope, node)


def _attributes(scope: Scope) -> list[str]:
    found = scope.find("descendant-or-self::*/@*")
    return [node for node in found if isinstance(node, str) and not _LAYOUT.fullmatch(getattr(node, "attrname", ""))]


def _unseen_spot(scope: Scope, node: Node, absolute: bool = False) -> Spot:
    element, name = holder(node), getattr(node, "attrname", None)
    assert element is not None
    return Spot(scope, element, *scope.texts.extent(element), f"@{name}" if name else "text()", absolute)


def spot_of(scope: Scope, node: Node, text: str) -> Spot | None:
    """The spot of a value that a selector found at a node."""
    if not getattr(node, "is_attribute", False):
        start = scope.texts.start_of(node)
        for value in filter(None, (fold(text), fold(text.partition("\n")[0]))):
            if (found := scope.texts.folded.find(value, start, start + len(value) + 5000)) >= 0:
                return _untorn(Spot.at(scope, found, found + len(value)))
    return None if holder(node) is None else _unseen_spot(scope, node)


def _untorn(spot: Spot) -> Spot:
    """A short value may also occur earlier in its text node, as the 5 of `2015: 5` does."""
    if not spot.torn:
        return spot
    texts = spot.scope.texts
    value, stop = texts.folded[spot.start : spot.end], texts.offsets[spot.pieces[1] + 1]
    starts = (match.start() for match in re.compile(re.escape(value)).finditer(texts.folded, spot.start, stop))
    later = (Spot.at(spot.scope, start, start + len(value)) for start in islice(starts, 9))
    return next((each for each in later if not each.torn), spot)
