"""The texts that hold a value: an element's, a bare text node, or a run of siblings."""

from collections.abc import Iterator
from typing import NamedTuple

from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.cuts import IsFixed
from webmine.extraction.learning.proposing.steps import Path, named_steps
from webmine.extraction.markup import is_icon
from webmine.extraction.matching import Wanted
from webmine.extraction.shown import HEADINGS, Element, shown
from webmine.extraction.xpaths import literal, tag

_WIDEST = 2000  # children of one element that are told apart


class Source(NamedTuple):
    """A text that holds the value: that of an element, or of what `step` finds from it."""

    element: Element
    step: str = ""
    cost: float = 0
    all: bool = False


class Sources:
    """The sources of one spot."""

    def __init__(self, spot: Spot, wanted: Wanted, is_fixed: IsFixed) -> None:
        self.spot, self.scope, self.wanted, self.is_fixed = spot, spot.scope, wanted, is_fixed

    def __iter__(self) -> Iterator[Source]:
        spot = self.spot
        if spot.source:
            yield Source(spot.element, spot.source)
            return
        for rank, wrapper in enumerate(spot.wrappers[:3]):
            yield Source(wrapper, cost=0.3 * rank + 1.5 * (spot.whole and not spot.fills))
        if len(spot.element) and not (spot.fills and len(spot.element) > _WIDEST):
            yield from self._text_nodes() if spot.pieces[0] == spot.pieces[1] else ()
            yield from self._runs()
        if spot.fills and spot.pieces[0] == spot.pieces[1]:
            yield Source(spot.element, "text()", 2.5)
        if len(self.wanted.lines) > 1:
            yield Source(spot.element, cost=0.5, all=True)
        if spot.is_prose and (heading := spot.wrappers[-1].getprevious()) is not None and heading.tag in HEADINGS:
            yield Source(heading, "following-sibling::node()", 1, all=True)

    def _text_nodes(self) -> Iterator[Source]:
        element, texts = self.spot.element, self.scope.texts
        first, last = texts.spans[element]
        if last - first == 1 and not any(map(is_icon, element)):
            return
        own = [piece for piece in texts.pieces[first:last] if piece.parent is element]
        piece = texts.pieces[self.spot.pieces[0]]
        place = own.index(piece) + 1
        yield Source(element, "text()", 0.5)
        if len(own) > 1:
            yield Source(element, f"text()[normalize-space()][{place}]", 2)
        if len(own) == place > 1:
            yield Source(element, "text()[normalize-space()][last()]", 2.2)
        if piece.tail:
            yield Source(piece.owner, "following-sibling::node()[1][self::text()]", 0.8)
        elif (following := next(iter(element), None)) is not None and self.scope.listed:
            yield Source(following, "preceding-sibling::text()", 1.5)

    def _runs(self) -> Iterator[Source]:
        """Some of an element's children: those of one tag, all but some, or those between two landmarks."""
        element, texts, spot = self.spot.element, self.scope.texts, self.spot
        extents = [(child, *texts.extent(child)) for child in element[:_WIDEST] if texts.text(child)]
        before = [child for child, _, end in extents if end <= spot.start]
        after = [child for child, start, _ in extents if start >= spot.end]
        within = [child for child, start, end in extents if end > spot.start and start < spot.end]
        if len({child.tag for child in within}) == 1:
            yield Source(element, tag(within[0]), 1, all=True)
        for step in (tag, _best_step):
            unwanted = list(dict.fromkeys(f"self::{step(child)}" for child in before + after))
            if 0 < len(unwanted) <= 4:
                yield Source(element, f"node()[not({' or '.join(unwanted)})]", 0.9 if within else 1.5, all=True)
        if within or spot.pieces[0] != spot.pieces[1]:
            for stop, cost in self._stops(after[0]) if after else [Path("", 0)]:
                yield Source(element, f"node(){stop}", 2 + cost, all=True)
                for child in before[-1:]:
                    yield Source(child, f"following-sibling::node(){stop}", 1 + cost, all=True)

    def _stops(self, child: Element) -> list[Path]:
        """Up to the first such child, which a page may lack; or else up to the last."""
        words = shown(child).partition("\n")[0][:12].partition("：")[0].partition(":")[0]
        fixed = not named_steps(child) and self.is_fixed(words)
        step = f"{tag(child)}[contains(., {literal(words)})]" if fixed else _best_step(child)
        return [Path(f"[not(self::{step} or preceding-sibling::{step})]", 0), Path(f"[following-sibling::{step}]", 2)]


def _best_step(element: Element) -> str:
    return next((step.xpath for step in named_steps(element)), tag(element))
