"""Where two example records begin and end, given the spots of their values."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from webmine.extraction.ancestry import below, common_ancestor, lineage
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.markup import alike, stems
from webmine.extraction.shown import Element, shown
from webmine.extraction.xpaths import find_elements, tag

Spots = dict[str, list[Spot]]
"""For each field of a record, where its value may be."""
_BEYOND = 1000  # the cost of a spot that lies past the other record


class Extents(NamedTuple):
    runs: list[list[Element]]
    """The siblings that make up each record."""
    spans: bool


def runs_of(anchors: tuple[Spot, Spot], spots: tuple[Spots, Spots], anchor: str) -> Extents | None:
    """`anchors` are the spots of the field `anchor` in each record. None if they are not in two records."""
    top = common_ancestor(*(spot.element for spot in anchors))
    spots = _same_sides(anchors, spots)
    members = [_members(anchors[n], anchors[1 - n], spots[n], spots[1 - n], anchor, top) for n in (0, 1)]
    boxes = [common_ancestor(*(spot.element for spot in each)) for each in members]
    runs = list(map(_children, boxes, members))
    if top not in boxes and not (all(runs) and any(map(_repeats, runs))):
        return Extents([[each] for each in _outermost(boxes, top)], spans=False)
    if not all(runs) and boxes[0] is boxes[1]:
        return None
    runs = _started_alike([_children(top, each) for each in members] if top in boxes else runs)
    return Extents(runs, spans=True) if all(runs) and set(runs[0]).isdisjoint(runs[1]) else None


def _outermost(boxes: Sequence[Element], top: Element) -> list[Element]:
    """The widest pair of elements around the two boxes that hold no further records."""
    ways = [below(top, box) for box in boxes]
    if len(ways[0]) != len(ways[1]) and stems(boxes[0]) and stems(boxes[0]) == stems(boxes[1]):
        return list(boxes)  # One kind of element at two depths, as in a section and a subsection.
    levels = list(zip(*ways, strict=False))
    return next(list(level) for level in levels if not _holds_more(level, levels[-1]))


def _same_sides(anchors: tuple[Spot, Spot], spots: tuple[Spots, Spots]) -> tuple[Spots, Spots]:
    """A field that is before one record's anchor is before the other's, though the next record may show it nearer."""
    reach, kept = min(distance(*anchors), 12) + 3, (dict(spots[0]), dict(spots[1]))
    for name in spots[0].keys() & spots[1].keys():
        sides = [
            {spot.start < anchor.start for spot in each[name] if 0 < distance(spot, anchor) < reach}
            for anchor, each in zip(anchors, spots, strict=True)
        ]
        for n in (0, 1):
            if len(sides[n]) == 2 and sides[1 - n] == {True}:
                kept[n][name] = [spot for spot in spots[n][name] if spot.start <= anchors[n].start]
    return kept


def _members(anchor: Spot, rival: Spot, spots: Spots, theirs: Spots, name: str, top: Element) -> list[Spot]:
    """The spots of a record's own values. A value that it shares with other records, like a heading, is left out."""
    heights = {element: height for height, element in enumerate(lineage(anchor.element))}
    members = [anchor]
    for field in (field for field in spots if field != name):
        follows = any(_is_after(each, rival, distance(anchor, rival)) for each in theirs.get(field, ()))
        costs = {spot: _cost(spot, anchor, rival, heights, follows) for spot in closest(anchor, spots[field], 12)}
        if costs[nearest := min(costs, key=costs.__getitem__)] < (heights[top], _BEYOND):
            members.append(nearest)
    return _without_headings(members, list(heights)[: heights[top]])


def _is_after(spot: Spot, anchor: Spot, reach: int) -> bool:
    return spot.start >= anchor.start and distance(spot, anchor) <= reach


def _cost(spot: Spot, anchor: Spot, rival: Spot, heights: dict[Element, int], follows: bool) -> tuple[int, int]:
    """How far up it meets its anchor, then how far away it is. `follows`: as the other record's does."""
    height = next(heights[each] for each in lineage(spot.element) if each in heights)
    apart = distance(spot, anchor) * (5 if follows and spot.start < anchor.start else 1)
    is_beyond = min(anchor.start, spot.start) < rival.start <= max(anchor.start, spot.start)
    return height, apart + _BEYOND * is_beyond


def _without_headings(members: list[Spot], line: Sequence[Element]) -> list[Spot]:
    for element in line[:6]:
        start, end = members[0].scope.texts.extent(element)
        inside = [spot for spot in members if start <= spot.start < end]
        if len(inside) == len(members):
            break
        before = all(spot.end <= start for spot in members if spot not in inside)
        if inside and before and element.tag != "td" and (len(inside) > 1 or element.tag == "li"):
            taken = {each for spot in members for each in lineage(spot.element)}
            if any(each not in taken and alike(element, each) > 0.65 for each in _neighbours(element)):
                return inside
    return members


def _neighbours(element: Element) -> list[Element]:
    return [each for each in (element.getprevious(), element.getnext()) if each is not None]


def _children(box: Element, members: Sequence[Spot]) -> list[Element]:
    """The run of an element's children that holds some spots. Bare text belongs to the child before it."""
    children = list(box)
    starts = [members[0].scope.texts.extent(child)[0] for child in children]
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


def _holds_more(ancestors: Sequence[Element], boxes: Sequence[Element]) -> bool:
    """Whether they hold further records, as rows of a grid do. What both repeat, such as "Read more", is no record."""
    mine, theirs = ({shown(twin) for twin in _twins(*pair)} for pair in zip(ancestors, boxes, strict=True))
    return mine != theirs


def _twins(ancestor: Element, box: Element) -> list[Element]:
    """The other elements that lie in the ancestor as the box does, and are built like it."""
    way = below(ancestor, box)
    if not way or (box.tag == "td" and len(way) == 1 and not len(box)):
        return []
    others = (each for each in find_elements("/".join(map(tag, way)), ancestor)[:30] if each is not box)
    return [each for each in others if stems(each) == stems(box) and alike(each, box) > 0.65]


def closest(anchor: Spot, spots: Sequence[Spot], count: int) -> list[Spot]:
    return sorted(spots, key=lambda spot: distance(spot, anchor))[:count]


def distance(one: Spot, other: Spot) -> int:
    return abs(one.pieces[0] - other.pieces[0])
