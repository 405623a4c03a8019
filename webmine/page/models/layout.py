"""The walk's lists as arrays, and sums over them.

A box holds a range of blocks, so any sum over a box is the difference of two running totals.
"""

from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webmine.page.models.characters import CLASSES, count_classes
from webmine.page.traversal.cues import CUES, cue
from webmine.page.traversal.marks import CHROME, ROLES
from webmine.page.traversal.outline import Outline

Array = NDArray[Any]

_WIDE = CLASSES.index("wide")
_ROLE_SHIFTS = np.arange(len(ROLES))[:, None]
_CUE_NUMBERS = np.arange(1, len(CUES) + 1)[:, None]
_LEVELS = 4
_FIRM = 4
_SHORT = 40  # what a block must weigh before it counts as prose


class Layout:
    """The measures of a page that has at least one block."""

    def __init__(self, outline: Outline, headline: int | None) -> None:
        self.outline, self.headline, self.count = outline, headline, len(outline.texts)
        self.box, linked, self.bold = _table(outline.boxes, outline.linked, outline.bold)
        boxes = _table(outline.starts, outline.ends, outline.parents, outline.marks, outline.paths)
        self.start, self.end, self.parent, self.marks, self.box_path = boxes
        self.path, self.number = self.box_path[self.box], np.arange(self.count)
        self.classes, self.last_class = count_classes(outline.texts)
        self.length = self.classes.sum(axis=0)
        self.weight = self.length + 2.0 * self.classes[_WIDE]  # a Chinese character says as much as three letters
        self.path_weight = self.on_path(self.weight)
        self.link_density = np.minimum(linked / self.length, 1)
        self.link_weight = self.weight * self.link_density
        self.prose = np.maximum(self.weight - self.link_weight - _SHORT, 0)
        self.cues = np.fromiter(map(cue, outline.texts), np.intp, self.count) == _CUE_NUMBERS
        self.levels = self._levels()
        self.level_start, self.level_end = self.start[self.levels], self.end[self.levels]
        self.roles = self._roles()
        self.chrome = self.roles.take(_rows(CHROME), axis=0).sum(axis=0)
        self.is_chrome = self.chrome > _FIRM

    def _levels(self) -> Array:
        """For each block, the nearest boxes around it that each hold more than the one before."""
        size = self.end - self.start
        outermost = np.where(size[self.parent] == size, self.parent, np.arange(len(size)))
        while ((further := outermost[outermost]) != outermost).any():
            outermost = further
        wider = self.parent[outermost]
        levels = [np.where(size[self.box] > 1, self.box, wider[self.box])]
        for _ in range(_LEVELS - 1):
            levels.append(wider[levels[-1]])
        return np.array(levels)

    def _roles(self) -> Array:
        """How firmly each block is inside each role. A box that holds the headline or most of the prose says little."""
        mass = self.in_boxes(running(self.prose + 1)[0])
        firmness = 17 - mass * 12 // mass[0]
        firmness[mass * 10 > mass[0] * 9] = 1
        if self.headline is not None:
            firmness[(self.start <= self.headline) & (self.headline < self.end) & (mass * 5 > mass[0])] = 1
        marked = np.unpackbits(self.marks.astype("<u4").view(np.uint8), bitorder="little")
        box, role = np.divmod(marked.view(bool).nonzero()[0], 32)
        row, cells, amount = role * (self.count + 1), len(ROLES) * (self.count + 1), firmness[box]
        steps = np.bincount(row + self.start[box], amount, cells) - np.bincount(row + self.end[box], amount, cells)
        firmness_at: Array = steps.cumsum(dtype=np.float32).reshape(len(ROLES), -1)
        return firmness_at[:, :-1]

    def inside(self, marks: int) -> list[bool]:
        """For each block, whether it is firmly inside any of these roles."""
        inside: list[bool] = (self.roles.take(_rows(marks), axis=0).max(axis=0) > _FIRM).tolist()
        return inside

    def in_boxes(self, totals: Array) -> Array:
        """From running totals, the sums over each box."""
        sums: Array = totals.take(self.end, axis=-1) - totals.take(self.start, axis=-1)
        return sums

    def in_levels(self, totals: Array) -> Array:
        """From running totals, the sums over each of the boxes around each block."""
        sums: Array = totals.take(self.level_end, axis=-1) - totals.take(self.level_start, axis=-1)
        return sums

    def on_path(self, values: Array) -> Array:
        """For each block, the sum over all blocks that are marked up like it."""
        sums: Array = np.bincount(self.path, values).take(self.path)
        return sums


def _table(*rows: list[int]) -> Array:
    return np.fromiter(chain(*rows), np.int64, len(rows) * len(rows[0])).reshape(len(rows), -1)


@cache
def _rows(marks: int) -> Array:
    return np.flatnonzero(marks >> _ROLE_SHIFTS & 1)


def running(*rows: Array) -> Array:
    """For each row, the total before each block, and last the whole."""
    totals = np.zeros((len(rows), len(rows[0]) + 1))
    totals[:, 1:] = rows
    return np.add.accumulate(totals, 1, out=totals)
