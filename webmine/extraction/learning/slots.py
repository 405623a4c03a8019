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
_POSITION = re.compile(
    r"(.*/|)(span|li|em|p|div|dd|i|b|font|text\(\)\[normalize-space\(\)\])(\[@class='[^']*'\])?"
    r"\[(\d|last\(\)(?:-\d)?)\]"
)
_HOOKED = re.compile(r"@[^/]*\](?<!\d\])(?:/following-sibling::.*)?$")


def guarded(field: FieldLearner) -> tuple[Selector, ...]:
    """The field's selectors, or ones that give null rather than a neighbour when the count of slots changes."""
    selectors = tuple(candidate.selector for candidate in field.chosen)
    line = None if field.several or not selectors else _line(field)
    if line is None:
        return selectors
    given = {each.scope: (line.row(each.scope), each.wanted) for each in field.examples}
    known = {
        scope: (row, next((each for each in row if wanted and wanted.matches(each)), None))
        for scope, (row, wanted) in given.items()
    }
    rows = {scope: line.row(scope) for scope in field.evidence.scopes}
    if any(wanted and not known[scope][1] for scope, (_, wanted) in given.items()):
        return selectors
    slots = Slots(list(known.values()), [row for row in rows.values() if row])
    options = [each for each in slots.options() if all(_pick(each, row) == value for row, value in known.values())]
    if not options or not slots.distinct:
        return selectors
    best = max(options, key=lambda option: slots.merit(option, simulate=line.steps is None or len(rows) < 8))
    gain = sum(
        _gain(_pick(best, row), field.result(scope)[0], slots.aligned(row)) for scope, row in rows.items() if row
    )
    # With equal results, a selector that already counts slots is made safe, and any other is left alone.
    counts = bool(Line(selectors[0]).position) and best != [(Line(selectors[0]).position, None, None)]
    lost = any(field.result(scope)[0] for scope, row in rows.items() if not row)
    return tuple(line.selector(*choice) for choice in best) if gain + counts > 0 and not lost else selectors


def _line(field: FieldLearner) -> "Line | None":
    """The slots that the value is one of, if neither a label nor a class of its own sets it apart."""
    best = field.chosen[0]
    model = field.model(best)
    if best.spot.whole and (
        model.labelled or model.caption or (any(weight > 0.9 for weight in model.own.values()) and best.spot.fills)
    ):
        return None
    own = field.found(best, best.spot.scope)
    if (
        best.spot.whole
        and own
        and not own.ambiguous
        and _HOOKED.search(best.selector.path)
        and (best.spot.fills or "::" in best.selector.path)
    ):
        return None
    spots = {each.spot for each in field.chosen}
    rivals = (
        each for each in field.candidates if each.spot in spots and each.selector.split not in (" ", "-", ",", "\n")
    )
    for candidate in (*field.chosen, *sorted(rivals, key=lambda each: each.cost)):
        line = Line(candidate.selector)
        if line.position and 2 <= len(line.row(candidate.spot.scope)) <= 10:
            return line
    return None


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


def _gain(new: str | None, old: str | None, true: str | None) -> float:
    """A selector that cuts the value out of the right slot does better than one that takes the slot whole."""
    return _mark(new, true) - (1 + (old != true) if old and true and old in true else _mark(old, true))
