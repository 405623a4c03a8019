"""The tables that a page's rules draw."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from webmine.formats.pdf.flow import unwrapped
from webmine.formats.pdf.shapes import TOLERANCE, Letter, Rule, lines_of
from webmine.formats.tables import Cell, Row, fresh

_MOST_CROSSINGS = 250_000  # more make a drawing


class Frame:
    """Rules that touch, and the cells between them. Places with no rule between them are one cell."""

    def __init__(self, across: set[Rule], down: set[Rule]) -> None:
        self._across, self._down = _by_place(across), _by_place(down)
        self._ys, self._xs = _borders(sorted(self._across), down), _borders(sorted(self._down), across)
        self._letters: dict[Cell, list[Letter]] = defaultdict(list)
        self._rows: list[Row] = []
        for top, bottom in pairwise(self._ys):
            self._rows.append(self._row(top, bottom))
        self.top, self.height = self._ys[0], self._ys[-1] - self._ys[0]

    def _row(self, top: float, bottom: float) -> Row:
        row: Row = []
        for column, (left, right) in enumerate(pairwise(self._xs)):
            if row and not _covers(self._down[left], (top + bottom) / 2):
                row.append(row[-1])
            elif self._rows and not _covers(self._across[top], (left + right) / 2):
                row.append(self._rows[-1][column])
            else:
                row.append(Cell())
        return row

    @property
    def is_table(self) -> bool:
        return len({cell for row in self._rows for cell in row}) > 1

    def take(self, letter: Letter) -> bool:
        """Puts the letter in its cell, if it has one here."""
        row, column = bisect_right(self._ys, letter.middle), bisect_right(self._xs, (letter.left + letter.right) / 2)
        if is_inside := 0 < row < len(self._ys) and 0 < column < len(self._xs):
            self._letters[self._rows[row - 1][column - 1]].append(letter)
        return is_inside

    def filled(self) -> list[Row]:
        """The rows that have any of the letters taken."""
        for cell, letters in self._letters.items():
            cell.text = unwrapped([text for _, text in lines_of(letters)])
        return list(fresh(row for row in self._rows if any(cell.text for cell in row)))


def frames_of(across: list[Rule], down: list[Rule]) -> list[Frame]:
    """The lowest in height first, so that a table inside another keeps its letters."""
    if len(across) * len(down) > _MOST_CROSSINGS:
        return []
    walls = {rule: met for rule in across if len(met := {wall for wall in down if _meet(rule, wall)}) > 1}
    groups: list[tuple[set[Rule], set[Rule]]] = []
    for rule, met in walls.items():
        level, upright = {rule}, set(met)
        for group in [group for group in groups if group[1] & met]:
            groups.remove(group)
            level, upright = level | group[0], upright | group[1]
        groups.append((level, upright))
    frames = (Frame(level, upright) for level, upright in groups if len(level) > 1)
    return sorted((frame for frame in frames if frame.is_table), key=lambda frame: frame.height)


def _borders(ruled: list[float], crossing: set[Rule]) -> list[float]:
    """A table is often open at its sides, or where the page breaks. It ends where two of the crossing rules do."""
    starts, ends = sorted(rule.start for rule in crossing), sorted(rule.end for rule in crossing)
    before = [start for start in starts[1:2] if start < ruled[0] - 2 * TOLERANCE]
    after = [end for end in ends[-2:-1] if end > ruled[-1] + 2 * TOLERANCE]
    return [*before, *ruled, *after]


def _meet(one: Rule, other: Rule) -> bool:
    return _reaches(one, other.at) and _reaches(other, one.at)


def _reaches(rule: Rule, place: float) -> bool:
    return rule.start - TOLERANCE <= place <= rule.end + TOLERANCE


def _covers(rules: list[Rule], place: float) -> bool:
    return any(rule.start <= place <= rule.end for rule in rules)


def _by_place(rules: set[Rule]) -> dict[float, list[Rule]]:
    found = defaultdict(list)
    for rule in rules:
        found[rule.at].append(rule)
    return found
