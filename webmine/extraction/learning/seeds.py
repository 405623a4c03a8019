"""Seeds: the elements that make up the example records of a list."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import log

from webmine.errors import InputError
from webmine.extraction.learning.hooks import stems
from webmine.extraction.learning.lessons import Lesson, Values
from webmine.extraction.learning.ranking import merit_of
from webmine.extraction.learning.spots import Spot, locate
from webmine.extraction.learning.view import common_ancestor, lineage
from webmine.extraction.shown import Element

Spots = dict[str, list[Spot]]


@dataclass(eq=False)
class Seed:
    lesson: Lesson
    values: Values
    run: list[Element]
    """One element, or several siblings."""
    spans: bool
    anchor: str
    """The field that best tells one record from another."""


def structure(element: Element) -> frozenset[tuple[object, ...]]:
    """What an element is made of, without its text but with its labels."""
    found: set[tuple[object, ...]] = {(element.tag, name) for name in ("", *stems(element))}
    found.update(enumerate(child.tag for child in element[:8]))
    for each in islice(element.iter("*"), 80):
        parent = each.getparent()
        if each is not element and parent is not None:
            found.update((parent.tag, each.tag, name) for name in ("", *stems(each)))
        found.update((label,) for label in re.findall(r"^\s*([^\W\d]{2,10})[:：]", each.text or ""))
    return frozenset(found)


def alike(one: Element, other: Element) -> float:
    if one.tag != other.tag:
        return 0
    mine, theirs = structure(one), structure(other)
    return 2 * len(mine & theirs) / (len(mine) + len(theirs))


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
        if first.start != second.start and (found := _runs((first, second), (one, other), anchor)):
            yield found


def _tightest(spots: Spots, anchor: str) -> dict[Spot, float]:
    """The anchor's spots, each with how far the record's other values are from it."""
    shown = [spot for spot in spots[anchor] if not spot.source] or spots[anchor]
    costs = {
        spot: sum(min(_separation(spot, each) for each in _nearest(spot, found, 4)) for found in spots.values())
        - 8 * merit_of(spot, anchor)
        for spot in shown[:60]
    }
    return dict(sorted(costs.items(), key=lambda item: item[1])[:15])


def _nearest(anchor: Spot, spots: Sequence[Spot], count: int) -> list[Spot]:
    return sorted(spots, key=lambda spot: _distance(spot, anchor))[:count]


def _separation(one: Spot, other: Spot) -> float:
    first, last = one.scope.view.spans[common_ancestor(one.element, other.element)]
    return 0.5 * log(1 + _distance(one, other)) + log(1 + min(last - first, 60))


def _distance(one: Spot, other: Spot) -> int:
    return abs(one.pieces[0] - other.pieces[0])


def _unlike_places(one: Element, other: Element) -> float:
    mine, theirs = (
        {(depth, each.tag, stems(each)) for depth, each in enumerate(lineage(e)[::-1])} for e in (one, other)
    )
    return 1 - len(mine & theirs) / len(mine | theirs)


def _runs(
    anchors: tuple[Spot, Spot], spots: tuple[Spots, Spots], anchor: str
) -> tuple[list[list[Element]], bool] | None:
    top = common_ancestor(*(spot.element for spot in anchors))
    members = [_members(anchors[n], anchors[1 - n], spots[n], spots[1 - n], anchor, top) for n in (0, 1)]
    boxes = [common_ancestor(*(spot.element for spot in each)) for each in members]
    runs = [_children(box, each) for box, each in zip(boxes, members, strict=True)]
    if top in boxes or (all(runs) and any(map(_repeats, runs))):
        if not all(runs) and boxes[0] is boxes[1]:
            return None
        runs = _started_alike(
            [
                run if box is top or top not in boxes else _children(top, each)
                for box, run, each in zip(boxes, runs, members, strict=True)
            ]
        )
        return (runs, True) if all(runs) and not set(runs[0]) & set(runs[1]) else None
    lines = [lineage(box)[: lineage(box).index(top)] for box in boxes]
    depth = min(map(len, lines))
    levels = [list(level) for level in zip(lines[0][-depth:], lines[1][-depth:], strict=True)]
    alone = [
        level for level in levels if not any(_has_twin(each, box) for each, box in zip(level, levels[0], strict=True))
    ]
    return [[each] for each in alone[-1]], False


def _members(anchor: Spot, rival: Spot, spots: Spots, theirs: Spots, name: str, top: Element) -> list[Spot]:
    """The spots of a record's own values. A value that it shares with other records, like a heading, is left out."""
    line = {element: height for height, element in enumerate(lineage(anchor.element))}
    members = [anchor]
    for field, found in spots.items():
        if field != name:
            ahead = any(
                each.start - rival.start >= 0 and _distance(each, rival) <= _distance(anchor, rival)
                for each in theirs.get(field, ())
            )

            def cost(spot: Spot, ahead: bool = ahead) -> tuple[int, float]:
                height = next(line[each] for each in lineage(spot.element) if each in line)
                beyond = min(anchor.start, spot.start) < rival.start <= max(anchor.start, spot.start)
                return height, _distance(spot, anchor) * (
                    5 if ahead and spot.start < anchor.start else 1
                ) + 1000 * beyond

            nearest = min(_nearest(anchor, found, 12), key=cost)
            height, distance = cost(nearest)
            members += [nearest] * (height < line[top] or (height == line[top] and distance < 1000))
    return _without_headings(members, list(line)[: line[top]])


def _without_headings(members: list[Spot], line: Sequence[Element]) -> list[Spot]:
    for element in line[:6]:
        start, end = members[0].scope.view.extent(element)
        inside = [spot for spot in members if start <= spot.start < end]
        if len(inside) == len(members):
            break
        before = all(spot.end <= start for spot in members if spot not in inside)
        if before and element.tag != "td" and (len(inside) > 1 or element.tag == "li"):
            taken = {each for spot in members for each in lineage(spot.element)}
            if any(each not in taken and alike(element, each) > 0.65 for each in _neighbours(element)):
                return inside
    return members


def _neighbours(element: Element) -> list[Element]:
    return [each for each in (element.getprevious(), element.getnext()) if each is not None]


def _children(box: Element, members: Sequence[Spot]) -> list[Element]:
    """The run of an element's children that holds some spots. Bare text belongs to the child before it."""
    children = list(box)
    starts = [members[0].scope.view.extent(child)[0] for child in children]
    first, last = (bisect_right(starts, pick(spot.start for spot in members)) - 1 for pick in (min, max))
    if first < last and (first < 0 or children[first].tag in ("br", "hr", "img")):
        first += 1
    return children[first : last + 1] if first >= 0 else []


def _repeats(run: Sequence[Element]) -> bool:
    """Whether the siblings go on in the same rhythm, as `dt` and `dd` do."""
    if len(run) < 2 or run[0].tag == "td" or alike(run[0], run[-1]) > 0.8:
        return False
    rest = [*islice(run[-1].itersiblings(), 12), *islice(run[0].itersiblings(preceding=True), 12)]
    return all(sum(alike(end, each) > 0.85 for each in rest) > (run[0].tag != "dt") for end in (run[0], run[-1]))


def _started_alike(runs: list[list[Element]]) -> list[list[Element]]:
    """A record that lacks its first value still starts where the other does."""
    short, long = sorted(runs, key=len)
    if short and alike(short[0], long[0]) < 0.5:
        before = list(islice(short[0].itersiblings(preceding=True), len(long)))
        count = next((n + 1 for n, each in enumerate(before) if alike(each, long[0]) >= 0.5), 0)
        short[:0] = reversed(before[:count])
    return runs


def _has_twin(ancestor: Element, box: Element) -> bool:
    """Whether an ancestor holds a second record, as a row of a grid does."""
    depth = lineage(box).index(ancestor)
    if not depth or (box.tag == "td" and depth == 1 and not len(box)):
        return False
    twins = ancestor.iterfind("/".join(str(each.tag) for each in lineage(box)[:depth][::-1]))
    return any(twin is not box and stems(twin) == stems(box) and alike(twin, box) > 0.65 for twin in islice(twins, 30))
