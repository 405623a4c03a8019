"""Spots: the places where a value stands, and what is around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from webmine.extraction.labels import HAN
from webmine.extraction.learning.view import Scope, common_ancestor
from webmine.extraction.learning.wanted import Wanted, fold, unfold
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import Element, Node, clean, holder

_LABEL = re.compile(
    rf"((?:[{HAN}]\s+){{1,3}}[{HAN}]|[A-Za-z]*[{HAN}][{HAN}A-Za-z/]*(?:[(（][^()（）]{{1,6}}[)）])?"
    rf"|(?:[^\W\d{HAN}][^\s\d:|,{HAN}]*[ ]){{0,3}}[^\W\d{HAN}][^\s:|,{HAN}]*)\s*[^\w\s]{{0,2}}\s*$"
)
_LAYOUT = re.compile(r"style|width|height|border|cell\w+|\w+span|size|v?align|tabindex|\w*color|[hv]space")
_MOST = 400  # spots of one value in one scope


class Lead(NamedTuple):
    """The words just before a value: a label, perhaps."""

    words: str
    colon: bool
    piece: int


@dataclass(eq=False)
class Spot:
    """A slice of a view's folded text or, with `source`, a text that the page does not show."""

    scope: Scope
    element: Element
    start: int
    end: int
    source: str = ""
    """An attribute as `@name`, or `text()` for a script."""
    absolute: bool = False

    @classmethod
    def at(cls, scope: Scope, start: int, end: int) -> "Spot":
        first, last = (scope.view.pieces[scope.view.piece_at(offset)].parent for offset in (start, end - 1))
        return cls(scope, first if first is last else common_ancestor(first, last), start, end)

    @cached_property
    def pieces(self) -> tuple[int, int]:
        view = self.scope.view
        return view.piece_at(self.start), view.piece_at(self.end - 1)

    @cached_property
    def around(self) -> tuple[str, str]:
        """What shares the value's first and last text nodes."""
        if self.source:
            return "", ""
        view, (first, last) = self.scope.view, self.pieces
        before = after = ""
        if inset := self.start - view.offsets[first]:
            before = view.pieces[first].text[: unfold(view.pieces[first].text, inset, inset + 1)[0]]
        if self.end < view.offsets[last + 1]:
            after = view.pieces[last].text[unfold(view.pieces[last].text, 0, self.end - view.offsets[last])[1] :]
        return before, after

    @cached_property
    def lead(self) -> Lead:
        view, (index, _) = self.scope.view, self.pieces
        text, floor = self.around[0], max(index - 3, view.piece_at(self.scope.start))
        while not re.search(r"\w", text) and index > floor and not self.source:
            index -= 1
            text = view.pieces[index].text + text
        text = clean(text[-200:])[-60:]
        return Lead(
            label_ending(text),
            text.rstrip("] ").endswith((":", "：", "】")) and not (self.scope.listed and text.endswith("】")),
            index,
        )

    @property
    def whole(self) -> bool:
        return not any(self.around)

    @property
    def is_long(self) -> bool:
        return not self.scope.listed and self.end - self.start > 200

    @property
    def fills(self) -> bool:
        """Whether its element holds nothing else."""
        return self.scope.view.extent(self.element) == (self.start, self.end)

    @cached_property
    def torn(self) -> bool:
        """Whether it starts or ends inside a word or number, as 15 does in 2015."""
        if self.whole:
            return False
        (before, after), folded = map(fold_edges, self.around), self.scope.view.folded
        joints = before[-2:] + "\0" + folded[self.start], folded[self.end - 1] + "\0" + after[:2]
        return any(re.search(r"\d[.,]?\0\d|\d\0[.,]\d|[a-z]\0[a-z]", joint) for joint in joints)

    @cached_property
    def wrappers(self) -> list[Element]:
        return self.scope.view.wrappers(self.element, self.scope.element)

    @property
    def inside(self) -> bool:
        return bool(self.source) or self.scope.start <= self.start < self.scope.end


def fold_edges(text: str) -> str:
    return text[:2].lower() + text[2:][-2:].lower()


def label_ending(text: str) -> str:
    match = _LABEL.search(text.rstrip(":： "))
    return match[1] if match else ""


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
    view, offset = scope.view, scope.start
    while found := wanted.within(view.folded, offset, scope.end):
        if wanted.passage:
            found = found[0], _passage_end(scope, wanted, *found)
        yield Spot.at(scope, *found)
        offset = found[0] + 1


def _passage_end(scope: Scope, wanted: Wanted, start: int, end: int) -> int:
    """The last words may also occur sooner. A passage most likely ends where a text node does."""
    view, last = scope.view, wanted.ends[1]
    ends = view.offsets[view.piece_at(end - 1) + 1 :][:2000]
    return next((stop for stop in ends if stop <= scope.end and view.folded.endswith(last, start, stop)), end)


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
    return Spot(scope, element, *scope.view.extent(element), f"@{name}" if name else "text()", absolute)


def spot_of(scope: Scope, node: Node, text: str) -> Spot | None:
    """The spot of a value that a selector found at a node."""
    if not getattr(node, "is_attribute", False):
        start = scope.view.start_of(node)
        for value in filter(None, (fold(text), fold(text.partition("\n")[0]))):
            if (found := scope.view.folded.find(value, start, start + len(value) + 5000)) >= 0:
                return _untorn(Spot.at(scope, found, found + len(value)))
    return None if holder(node) is None else _unseen_spot(scope, node)


def _untorn(spot: Spot) -> Spot:
    """A short value may also occur earlier in its text node, as the 5 of `2015: 5` does."""
    if not spot.torn:
        return spot
    view = spot.scope.view
    value, stop = view.folded[spot.start : spot.end], view.offsets[spot.pieces[1] + 1]
    starts = (match.start() for match in re.compile(re.escape(value)).finditer(view.folded, spot.start, stop))
    later = (Spot.at(spot.scope, start, start + len(value)) for start in islice(starts, 9))
    return next((each for each in later if not each.torn), spot)
