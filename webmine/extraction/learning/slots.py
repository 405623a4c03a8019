"""Values told apart only by position, as in `合肥 | 3-5年 | 本科`, where a missing one shifts the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice
from math import comb

from webmine.extraction.learning.cuts import escaped
from webmine.extraction.learning.fields import FieldLearner
from webmine.extraction.learning.forms import unlikeness
from webmine.extraction.learning.view import Scope
from webmine.extraction.selector import Selector

Row = list[str]
_POSITION = re.compile(r"(.*/|)(span|li|em|a|p|div|dd|i|b|font)(\[@class='[^']*'\])?\[(\d|last\(\)(?:-\d)?)\]")


def guarded(field: FieldLearner) -> tuple[Selector, ...]:
    """The field's selectors, made to give null rather than a neighbour when the count of slots changes."""
    selectors = tuple(candidate.selector for candidate in field.chosen)
    line = Line(selectors[0])
    if field.several or not line.position or (not selectors[0].split and field.model(field.chosen[0]).labelled):
        return selectors
    own = line.row(field.chosen[0].spot.scope)
    if not 2 <= len(own) <= 12 or abs(line.position) > len(own):
        return selectors
    rows = [row for scope in field.evidence.scopes if (row := line.row(scope))]
    given = [(line.row(each.scope), each.wanted) for each in field.examples]
    slots = Slots([own, *rows, *(row for row, _ in given if row)], (line.position - (line.position > 0)) % len(own))
    known = [(row, next((each for each in row if wanted and wanted.matches(each)), None)) for row, wanted in given]
    options = [option for option in slots.options() if all(_pick(option, row) == value for row, value in known)]
    if not options:
        return selectors
    best = max(options, key=lambda option: slots.merit(option, simulate=bool(selectors[0].split) or len(rows) < 8))
    if best == [(line.position, None, None)]:
        return selectors
    return (*(line.selector(*choice) for choice in best), *(selectors[1:] if not best[0][1] and not best[0][2] else ()))


Choice = tuple[int | None, int | None, str | None]
"""A slot by its position, the count of slots that this needs, and a pattern that the value must have."""


def _pick(option: Sequence[Choice], row: Row) -> str | None:
    for position, count, regex in option:
        if count in (None, len(row)) and abs(position or 0) <= len(row):
            for value in [row[position - (position > 0)]] if position else row:
                if value and (not regex or re.search(regex, value)):
                    return value
    return None


class Line:
    """The slots that a selector picks one of: pieces of a text, or sibling elements."""

    def __init__(self, selector: Selector) -> None:
        self.picker = selector
        cut = any(value for name, value in selector if name != "xpath")
        self.steps = None if cut else _POSITION.fullmatch(selector.xpath or "")
        self.position = None if selector.regex else selector.part
        if self.steps:
            place = self.steps[4]
            self.position = int(place) if place.isdigit() else int(place[6:] or 0) - 1

    def row(self, scope: Scope) -> Row:
        every = self.selector(None, None, None)
        nodes = scope.find(every.path)
        if self.steps:
            return [scope.shown(node) for node in nodes[:13]]
        texts = (every.model_copy(update={"split": None}).cut(text) for _, text in every.read(nodes))
        return next(([piece.strip() for piece in text[0].split(every.split)] for text in texts if text), [])

    def selector(self, position: int | None, count: int | None, regex: str | None) -> Selector:
        if not self.steps:
            return self.picker.model_copy(update={"part": position, "of": count, "regex": regex})
        place = f"[{position}]" if position and position > 0 else f"[last(){position + 1 or ''}]" if position else ""
        xpath = "".join(self.steps.groups("")[:3]) + (f"[last()={count}]" if count else "") + place
        return self.picker.model_copy(update={"xpath": xpath, "regex": regex})


class Slots:
    """Rows as long as the sample's show what each slot holds. The other rows are aligned with those."""

    def __init__(self, rows: Sequence[Row], index: int) -> None:
        self.index, self.count = index, len(rows[0])
        self.regular = [row for row in rows if len(row) == self.count]
        self.columns = [list(dict.fromkeys(column)) for column in zip(*self.regular, strict=True)]
        self.odd = [(row, self._aligned(row)) for row in rows if len(row) != self.count and len(row) <= 12]

    def _aligned(self, row: Row) -> str | None:
        fit = [[_fit(value, column) for column in self.columns] for value in row]
        size = min(len(row), self.count)
        if comb(max(len(row), self.count), size) > 500:
            return None
        ways = (
            list(zip(mine, theirs, strict=True))
            for mine in combinations(range(len(row)), size)
            for theirs in combinations(range(self.count), size)
        )
        best = max(ways, key=lambda way: sum(fit[mine][theirs] - 0.01 * abs(mine - theirs) for mine, theirs in way))
        return next((row[mine] for mine, theirs in best if theirs == self.index), None)

    def options(self) -> list[list[Choice]]:
        """From the simplest on."""
        first, last, regex = self.index + 1, self.index - self.count, self._pattern()
        exact: Choice = first, self.count, None
        options: list[list[Choice]] = [[(first, None, None)], [(last, None, None)], [exact]]
        places = Counter((row.index(value) + 1, len(row)) for row, value in self.odd if value)
        usual: list[Choice] = [(place, count, None) for (place, count), _ in places.most_common(3)]
        if regex:
            options += [[exact, (None, None, regex)], [exact, (None, None, regex), *usual]]
        return [*options, [exact, *usual]]

    def merit(self, option: Sequence[Choice], simulate: bool) -> float:
        """Right answers less wrong ones, on the rows seen and on full rows with one slot taken out."""
        merit = sum(_mark(_pick(option, row), value) for row, value in self.odd) - 0.02 * len(option)
        for gone in range(1, self.count) if simulate else ():
            rows = [
                (row[:gone] + row[gone + 1 :], None if gone == self.index else row[self.index]) for row in self.regular
            ]
            merit += 0.3 * sum(_mark(_pick(option, row), value) for row, value in rows) / len(rows)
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
        if not clues or len(clues) > 10:
            return None
        return f"^.*{clues[0]}.*" if len(clues) == 1 else f"^.*(?:{'|'.join(clues)}).*"


def _clues(value: str) -> list[str]:
    units = [rf"\d\s*{escaped(unit)}" for unit in re.findall(r"\d\s*([^\W\d])", value)[-1:]]
    signs = [escaped(sign) for sign in re.findall(r"[$£€¥￥@%]", value)[:1]]
    return [clue for clue in (*units, *signs, r"\d{4}", r"\d", escaped(value)) if re.search(clue, value)]


def _fit(value: str, column: Sequence[str]) -> float:
    shared = max(len(set(value) & set(known)) / len(set(value) | set(known) or " ") for known in column)
    return shared - min(unlikeness(value, known) for known in column)


def _mark(found: str | None, true: str | None) -> float:
    return 1 if found == true else 0 if found is None else -1
