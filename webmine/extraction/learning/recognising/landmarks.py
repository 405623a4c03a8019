"""The structure around a sample's values, by which other pages are compared with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, islice

from webmine.extraction.ancestry import common_ancestor, lineage
from webmine.extraction.learning.choosing.evidence import Evidence
from webmine.extraction.learning.choosing.likeness import Prototype
from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.steps import named_steps
from webmine.extraction.shown import Element, shown
from webmine.extraction.xpaths import literal, tag

_FRAME = ("html", "head", "body", "tbody")


class Landmarks:
    """The structure around a sample's values, as XPaths that weigh more the closer they are to a value."""

    def __init__(
        self, tree: PageTree, elements: Sequence[Element], spots: Sequence[Spot] = (), others: Sequence[PageTree] = ()
    ) -> None:
        self.tree, self.spots = tree, spots
        totals: dict[str, float] = defaultdict(float)
        around = (_around(element, others) for element in elements)
        for xpath, weight in chain(*around, _labels(spots), _region(elements, others)):
            totals[xpath] += weight
        self.counts = {xpath: count for xpath in totals if (count := tree.count(xpath))}
        weights = {xpath: min(2, totals[xpath]) / count**0.25 for xpath, count in self.counts.items()}
        self.weights = {xpath: weights[xpath] for xpath in nlargest(20, weights, weights.__getitem__)}
        self._shares: dict[PageTree, float] = {}

    def share(self, tree: PageTree) -> float:
        """How much of it a page has. What the sample has once and a page has many times is a list's."""
        if tree not in self._shares:
            found = (xpath for xpath in self.weights if 0 < tree.count(xpath) <= 3 * self.counts[xpath])
            self._shares[tree] = sum(self.weights[xpath] for xpath in found) / (sum(self.weights.values()) or 1)
        return self._shares[tree]


def _name(element: Element, others: Sequence[PageTree]) -> list[str]:
    """The element's best step, if it has one. An id that no other page has is this page's own, as a slug is."""
    steps = [step.xpath for step in named_steps(element)]
    if others and steps and "[@id=" in steps[0] and not any(tree.count(f"//{steps[0]}") for tree in others):
        return steps[1:2]
    return steps[:1]


def _around(element: Element, others: Sequence[PageTree]) -> Iterator[tuple[str, float]]:
    line = lineage(element)
    named = [(each, step) for each in line[:12] if each.tag not in _FRAME for step in _name(each, others)]
    for rank, (_, step) in enumerate(named[:4]):
        yield f"//{step}", 0.6**rank
    if named and 0 < (depth := line.index(named[0][0])) < 4:
        yield "/".join([f"//{named[0][1]}", *map(tag, reversed(line[:depth]))]), 0.7
    if len(named) < 2:
        looks = (step.xpath for each in line[:8] for step in named_steps(each, weak=True)[:1] if step.cost < 5)
        yield from ((f"//{step}", 0.5) for step in islice(looks, 2))
    if len(line) < 30:
        yield "/" + "/".join(map(tag, reversed(line))), 0.4 if named else 0.8


def _labels(spots: Iterable[Spot]) -> Iterator[tuple[str, float]]:
    for spot in spots:
        if not spot.is_long and Prototype(spot, (), Evidence(())).labelled:
            label = spot.scope.texts.pieces[spot.lead.piece].parent
            test = f"contains(., {literal(spot.lead.words)})"
            yield f"//{tag(label)}[{f'text()[{test}]' if label.tag in ('div', 'td') else test}]", 1.2


def _region(elements: Sequence[Element], others: Sequence[PageTree]) -> Iterator[tuple[str, float]]:
    """The other parts and headings of the block that holds the values."""
    seen = [element for element in elements if "head" not in (each.tag for each in lineage(element))]
    if not seen:
        return
    block = common_ancestor(*seen)
    block = lineage(block)[1] if block in seen and block.tag != "html" else block
    if block.tag not in ("html", "body"):
        yield from islice(((f"//{step}", 0.4) for child in block[:50] for step in _name(child, others)), 5)
        headings = (each for each in block.iter("h2", "h3", "h4", "dt", "th") if each not in seen and not len(each))
        for heading in islice(headings, 3):
            if 1 < len(words := shown(heading)) <= 20:
                yield f"//{tag(heading)}[contains(., {literal(words)})]", 0.3
