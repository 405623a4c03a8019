"""Seeds: the elements that make up the example records of a list."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from math import log

from webmine.extraction.ancestry import common_ancestor, lineage
from webmine.extraction.learning.lists.extents import Extents, Spots, closest, distance, runs_of
from webmine.extraction.learning.locating.lessons import Lesson, Values
from webmine.extraction.learning.locating.ranking import is_mention, merit_of
from webmine.extraction.learning.locating.search import locate
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.markup import stems
from webmine.extraction.rule import gathered
from webmine.extraction.shown import Element

_MOST = 12  # example records of a page that are learned from


@dataclass(eq=False)
class Seed:
    lesson: Lesson
    values: Values
    run: list[Element]
    """One element, or several siblings."""
    spans: bool
    """Whether the list's records are runs of siblings, even if this one has only one."""
    anchor: str
    """The field that best tells one record from another."""

    @property
    def start(self) -> Element:
        return self.run[0]

    @property
    def is_row(self) -> bool:
        return self.start.tag == "tr" and not self.spans

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds all its values, rather than sharing some with other records."""
        tree = self.lesson.tree
        scope = (
            tree.copied_record(next(gathered([self.start], len(self.run)))) if self.spans else tree.record(self.start)
        )
        return all(locate(scope, wanted) for wanted in self.values.values() if wanted)


def seeds_of(lesson: Lesson, outside: Element | None = None) -> list[Seed]:
    """Each record is located together with the one before it, since records of one list are near and alike."""
    scope, records = lesson.tree.scope, lesson.values[:_MOST]
    spots = [
        {name: found for name, each in values.items() if each and (found := _meant(locate(scope, each), outside))}
        for values in records
    ]
    seeds: list[Seed] = []
    for index in range(1, len(records)):
        anchor = _anchor(spots[index - 1], spots[index])
        pairs = [
            [Seed(lesson, records[index - 1 + n], run, spans, anchor) for n, run in enumerate(runs)]
            for runs, spans in (islice(_pairs(spots[index - 1], spots[index], anchor), 3) if anchor else ())
        ]
        pair = max(pairs, key=lambda pair: all(seed.is_whole for seed in pair), default=[])
        seeds += [seed for seed in pair if all(seed.values is not each.values for each in seeds)]
    return seeds


def _meant(spots: list[Spot], outside: Element | None) -> list[Spot]:
    """Without mentions, such as a definition makes of the term just above it."""
    spots = [spot for spot in spots if outside is None or outside not in lineage(spot.element)]
    plain = {spot.pieces[0] for spot in spots if not spot.source and not is_mention(spot)}
    return [
        spot
        for spot in spots
        if not is_mention(spot) or plain.isdisjoint(range(spot.pieces[0] - 8, spot.pieces[0] + 9))
    ]


def _anchor(one: Spots, other: Spots) -> str:
    def merit(name: str) -> float:
        mine, theirs = one[name][0], other[name][0]
        size = min(mine.end - mine.start, theirs.end - theirs.start, 20)
        same = (mine.start, mine.end) == (theirs.start, theirs.end)
        shown = any(not spot.source for spot in one[name])
        wordy = any(map(str.isalpha, mine.scope.texts.folded[mine.start : mine.end].strip("0123456789年月日-/.:")))
        linked = any(map(_is_linked, one[name][:9]))
        rarity = -0.35 * log(len(one[name]) * len(other[name]))
        return log(1 + size) + rarity + wordy + 0.7 * linked - 3 * same + 4 * shown

    return max((name for name in one if name in other), key=merit, default="")


def _pairs(one: Spots, other: Spots, anchor: str) -> Iterator[Extents]:
    firsts, seconds = (_tightest(spots, anchor) for spots in (one, other))

    def cost(pair: tuple[Spot, Spot]) -> float:
        first, second = pair
        apart = 0.2 * log(1 + abs(first.pieces[0] - second.pieces[0])) + 0.2 * (first.start > second.start)
        return firsts[first] + seconds[second] + apart + 6 * _unlike_places(first.element, second.element)

    for first, second in sorted(product(firsts, seconds), key=cost)[:60]:
        if first.start != second.start and (found := runs_of((first, second), (one, other), anchor)):
            yield found


def _tightest(spots: Spots, anchor: str) -> dict[Spot, float]:
    """The anchor's spots, each with how far the record's other values are from it."""
    shown = [spot for spot in spots[anchor] if not spot.source] or spots[anchor]
    costs = {
        spot: sum(min(_separation(spot, each) for each in closest(spot, found, 4)) for found in spots.values())
        - 8 * merit_of(spot, anchor)
        - _is_linked(spot)
        for spot in shown[:60]
    }
    return dict(sorted(costs.items(), key=lambda item: item[1])[:15])


def _is_linked(spot: Spot) -> bool:
    return any(each.tag == "a" for each in lineage(spot.element)[:3])


def _separation(one: Spot, other: Spot) -> float:
    first, last = one.scope.texts.spans[common_ancestor(one.element, other.element)]
    apart = distance(one, other)
    return 0.5 * log(1 + apart) + log(1 + min(last - first, 60, 8 + 2 * apart)) + 2 * is_mention(other)


def _unlike_places(one: Element, other: Element) -> float:
    mine, theirs = (
        {(depth, each.tag, stems(each)) for depth, each in enumerate(lineage(e)[::-1])} for e in (one, other)
    )
    return 1 - len(mine & theirs) / len(mine | theirs)
