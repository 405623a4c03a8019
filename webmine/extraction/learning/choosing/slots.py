"""Lining up rows of unlabelled values, to find which way of picking one slot is right most often."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice
from math import comb
from typing import NamedTuple

from webmine.extraction.learning.choosing.forms import unlikeness
from webmine.extraction.learning.proposing.cuts import escaped
from webmine.extraction.selector import nth

Row = list[str]
_LONGEST_CLUE = 60  # characters: a longer value does not recur


class Choice(NamedTuple):
    """A way to pick a slot."""

    position: int | None = None
    total: int | None = None
    """How many slots a row must have."""
    regex: str | None = None
    """What the value must match."""


def pick(option: Sequence[Choice], row: Row) -> str | None:
    """The value that the first choice to fit the row gives."""
    for position, total, regex in option:
        if total in (None, len(row)) and abs(position or 0) <= len(row):
            for value in [nth(row, position)] if position else row:
                if value and (not regex or re.search(regex, value)):
                    return value
    return None


class Slots:
    """Full rows show what each slot holds. The other rows are aligned with those."""

    def __init__(self, known: Sequence[tuple[Row, str | None]], unlabelled: Sequence[Row]) -> None:
        rows = [*(row for row, _ in known if row), *unlabelled]
        own, value = max(((row, value) for row, value in known if value), key=lambda each: len(each[0]))
        common = [
            size for size, count in Counter(map(len, rows)).items() if count >= max(2, len(rows) / 4) and size <= 10
        ]
        self.count = max([len(own), *common])
        self.regular = [row for row in rows if len(row) == self.count]
        self.columns = [list(dict.fromkeys(column))[:12] for column in zip(*self.regular, strict=True)]
        self.index = self._alignment(own).get(own.index(value), 0)
        self.odd = [(row, self.aligned(row)) for row in rows if len(row) != self.count]

    @property
    def distinct(self) -> bool:
        """Whether the slot holds another kind of thing than the rest do. The names of three authors are no slots."""
        if len(self.regular) < 3:
            return True
        hits = []
        for row in self.regular[:12]:
            rest = zip(*(each for each in self.regular[:20] if each is not row), strict=True)
            fits = [_fit(row[self.index], column) for column in rest]
            hits.append(fits[self.index] >= max(fits))
        return sum(hits) >= 0.6 * len(hits)

    def aligned(self, row: Row) -> str | None:
        return next((row[mine] for mine, theirs in self._alignment(row).items() if theirs == self.index), None)

    def _alignment(self, row: Row) -> dict[int, int]:
        size = min(len(row), self.count)
        if len(row) == self.count or comb(max(len(row), self.count), size) > 300:
            return {index: index for index in range(size)}
        fit = [[_fit(value, column) for column in self.columns] for value in row]
        ways = (
            dict(zip(mine, theirs, strict=True))
            for mine in combinations(range(len(row)), size)
            for theirs in combinations(range(self.count), size)
        )
        return max(
            ways, key=lambda way: sum(fit[mine][theirs] - 0.05 * (mine != theirs) for mine, theirs in way.items())
        )

    def options(self) -> list[list[Choice]]:
        """From the simplest on."""
        first, last, regex = self.index + 1, self.index - self.count, self._pattern()
        exact = Choice(first, self.count)
        options = [[Choice(first)], [Choice(last)], [exact]]
        places = Counter((row.index(value) + 1, len(row)) for row, value in self.odd if value)
        usual = [Choice(place, count) for (place, count), _ in places.most_common(3)]
        if regex:
            options += [[exact, Choice(regex=regex)], [exact, Choice(regex=regex), *usual]]
        return [*options, [exact, *usual]]

    def merit(self, option: Sequence[Choice], simulate: bool) -> float:
        """Right answers less wrong ones, on the rows seen and on full rows with one slot taken out."""
        merit = sum(mark(pick(option, row), value) for row, value in self.odd) - 0.02 * len(option)
        # Where rows are seen to vary, they show whether the first slot is ever missing.
        for gone in range(len(self.odd) > 2, self.count) if simulate else ():
            rows = [
                (row[:gone] + row[gone + 1 :], None if gone == self.index else row[self.index]) for row in self.regular
            ]
            merit += 0.3 * sum(mark(pick(option, row), value, harm=4) for row, value in rows) / len(rows)
        return merit

    def _pattern(self) -> str | None:
        """Matches the slot's values and no other's: by a unit or ending that they share, or else by listing them."""
        mine = Counter([row[self.index] for row in self.regular] + [value for _, value in self.odd if value])
        rivals = [value for row in self.regular for value in row if value not in mine]
        rivals += [value for row, _ in self.odd for value in row if value not in mine]
        clues: list[str] = []
        for value, _ in mine.most_common():
            if value and not any(re.search(clue, value) for clue in clues):
                clues += islice(
                    (clue for clue in _clues(value) if not any(re.search(clue, each) for each in rivals)), 1
                )
        # Listing values is of use only where they recur, as cities do and titles do not.
        if not clues or len(clues) > 10 or sum(clue in mine for clue in clues) > 0.7 * mine.total():
            return None
        return f"^.*{clues[0]}.*" if len(clues) == 1 else f"^.*(?:{'|'.join(clues)}).*"


def _clues(value: str) -> list[str]:
    units = [rf"\d\s*{escaped(unit)}" for unit in re.findall(r"\d\s*([^\W\d])", value)[-1:]]
    signs = [escaped(sign) for sign in re.findall(r"[$£€¥￥@%]", value)[:1]]
    itself = [escaped(value)] if len(value) <= _LONGEST_CLUE else []
    return [clue for clue in (*units, *signs, r"\d{4}", r"\d", *itself) if re.search(clue, value)]


def _fit(value: str, column: Sequence[str]) -> float:
    shared = max(len(set(value) & set(known)) / len(set(value) | set(known) or " ") for known in column)
    return shared - min(unlikeness(value, known) for known in column)


def mark(found: str | None, true: str | None, harm: float = 1) -> float:
    return 1 if found == true else 0 if found is None else -harm
