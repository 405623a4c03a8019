"""Where a value stands on a page: in its text, or else in attributes and scripts."""

import re
from collections.abc import Iterator
from itertools import islice

from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.matching import Wanted, fold, readings
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import Node, attribute_name, holder

_MOST = 400  # spots of one value in one scope


def locate(scope: Scope, wanted: Wanted) -> list[Spot]:
    """Where a value is. For several values that are not side by side, where the first is."""
    seen = list(islice(_in_text(scope, wanted), _MOST))
    neat = [spot for spot in seen if not spot.torn] + list(islice(_in_attributes(scope, wanted), _MOST))
    found = neat or seen or list(islice(_unseen(scope, wanted), 9))
    if len(lines := wanted.lines) > 1 and not wanted.passage:
        parts = [locate(scope, Wanted(line)) for line in (lines[:1] if found else lines[:30])]
        found += parts[0] if all(parts) else []
    return found


def first_reading(scope: Scope, text: str) -> tuple[Wanted, list[Spot]] | None:
    """The most literal reading of a user's text that the scope holds, and its spots."""
    return next(((wanted, spots) for wanted in readings(text) if (spots := locate(scope, wanted))), None)


def _in_text(scope: Scope, wanted: Wanted) -> Iterator[Spot]:
    for start, end in wanted.places(scope.texts.folded, scope.start, scope.end):
        yield Spot.at(scope, start, _passage_end(scope, wanted, start, end) if wanted.passage else end)


def _passage_end(scope: Scope, wanted: Wanted, start: int, end: int) -> int:
    """The last words may also occur sooner. A passage most likely ends where a text node does."""
    texts, last = scope.texts, wanted.ends[1]
    following = texts.piece_at(end - 1) + 1
    ends = texts.offsets[following : following + 2000]
    return next((stop for stop in ends if stop <= scope.end and texts.folded.endswith(last, start, stop)), end)


def _in_attributes(scope: Scope, wanted: Wanted) -> Iterator[Spot]:
    url = resolve(wanted.text, None) if re.match(r"(?:https?|file)://", wanted.text) else None
    for node, folded in scope.attributes:
        if folded.startswith(wanted.ends[0]) and wanted.matches(str(node)):
            yield _unseen_spot(scope, node)
        elif url and re.search("href|src", attribute_name(node)) and resolve(str(node), scope.page.base_url) == url:
            yield _unseen_spot(scope, node, absolute=True)


def _unseen(scope: Scope, wanted: Wanted) -> Iterator[Spot]:
    """As a part of an attribute or a script."""
    code = scope.find("descendant::*[self::script or self::noscript or self::svg]//text()")
    for node, folded in (*scope.attributes, *((node, fold(str(node))) for node in code)):
        if any(wanted.places(folded)):
            yield _unseen_spot(scope, node)


def _unseen_spot(scope: Scope, node: Node, absolute: bool = False) -> Spot:
    element, name = holder(node), attribute_name(node)
    assert element is not None
    return Spot(scope, element, *scope.texts.extent(element), f"@{name}" if name else "text()", absolute)


def spot_of(scope: Scope, node: Node, text: str) -> Spot | None:
    """The spot of a value that a selector found at a node."""
    if not attribute_name(node):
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
