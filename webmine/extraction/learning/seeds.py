"""Seeds: the elements that make up the example records of a list."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from math import log

from webmine.errors import InputError
from webmine.extraction.learning.builds import alike as alike
from webmine.extraction.learning.extents import Spots, closest, distance, runs_of
from webmine.extraction.learning.hooks import stems
from webmine.extraction.learning.lessons import Lesson, Values
from webmine.extraction.learning.ranking import merit_of
from webmine.extraction.learning.spots import Spot, locate
from webmine.extraction.learning.view import common_ancestor, lineage
from webmine.extraction.shown import Element


@dataclass(eq=False)
class Seed:
    lesson: Lesson
    values: Values
    run: list[Element]
    """One element, or several siblings."""
    spans: bool
    anchor: str
    """The field that best tells one record from another."""


def seeds_of(lesson: Lesson) -> list[Seed]:
    """Each record is located together with the one before it, since records of one list are near and alike."""
    scope, records = lesson.sheet.scope, lesson.values[:12]
    spots = [{name: locate(scope, wanted) for name, wanted in values.items() if wanted} for values in records]
    seeds: list[Seed] = []
    for index in range(1, len(records)):
        anchor = _anchor(spots[index - 1], spots[index])
        for runs, spans in islice(_pairs(spots[index - 1], spots[index], anchor), 1) if anchor else ():
            pair = [Seed(lesson, records[index - 1 + n], run, spans, anchor) for n, run in enumerate(runs)]
            seeds += [seed for seed in pair if all(seed.values is not each.values for each in seeds)]
    if not seeds:
        raise InputError(
            f"The records given for {lesson.source or 'the sample page'} are not separate items of one list. "
            "Give two different records, each with its own title or name."
        )
    return seeds


def _anchor(one: Spots, other: Spots) -> str:
    def merit(name: str) -> float:
        mine, theirs = one[name][0], other[name][0]
        size = min(mine.end - mine.start, theirs.end - theirs.start, 20)
        same = (mine.start, mine.end) == (theirs.start, theirs.end)
        shown = any(not spot.source for spot in one[name])
        wordy = any(map(str.isalpha, mine.scope.view.folded[mine.start : mine.end].strip("0123456789年月日-/.:")))
        linked = any(each.tag == "a" for spot in one[name][:9] for each in lineage(spot.element)[:3])
        rarity = -0.35 * log(len(one[name]) * len(other[name]))
        return log(1 + size) + rarity + wordy + 0.7 * linked - 3 * same + 4 * shown

    return max((name for name in one if name in other), key=merit, default="")


def _pairs(one: Spots, other: Spots, anchor: str) -> Iterator[tuple[list[list[Element]], bool]]:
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
        for spot in shown[:60]
    }
    return dict(sorted(costs.items(), key=lambda item: item[1])[:15])


def _separation(one: Spot, other: Spot) -> float:
    first, last = one.scope.view.spans[common_ancestor(one.element, other.element)]
    return 0.5 * log(1 + distance(one, other)) + log(1 + min(last - first, 60))


def _unlike_places(one: Element, other: Element) -> float:
    mine, theirs = (
        {(depth, each.tag, stems(each)) for depth, each in enumerate(lineage(e)[::-1])} for e in (one, other)
    )
    return 1 - len(mine & theirs) / len(mine | theirs)
