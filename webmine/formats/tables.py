"""Make sense of a grid of cells: its title rows, its header of one or more rows, its records and its notes."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile

from webmine.formats.made import Element

MAX_CELLS = 2_000_000
_MOST_HEADER_ROWS = 4
_LONGEST_LABEL = 60
_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)[\d\W_]*\d[\d\W_]*")  # a year may head a column
_TOTAL = re.compile(r"[合总總小共]\s*[计計]|(?:grand |sub-?)?totals?", re.IGNORECASE)
_UNIT = re.compile(r"[-—/]+|[(（\[]\D{1,12}[)）\]]")  # a row of only these is no record
_WRAPPED = re.compile(r"(?<=[^\x00-\x7f])\s+|\s+(?=[^\x00-\x7f])")


@dataclass(eq=False, slots=True)
class Cell:
    """A merged cell is one object, at each of the places that it covers."""

    text: str = ""
    source: Element | None = None  # in an HTML table


Row = list[Cell]


@dataclass
class Table:
    header: list[str] = field(default_factory=list)  # a name for each column, or none at all
    rows: list[Row | str] = field(default_factory=list)  # a string is a subheading, a total or a note


def tables_in(grid: Sequence[Row]) -> Iterator[Table | str]:
    """The lines of text above each table, and the tables."""
    rows = deque(_trimmed(grid))
    while rows:
        titles = [rows.popleft() for _ in list(takewhile(_is_title, rows))]
        yield from map(line_of, fresh(titles))
        header = [rows.popleft() for _ in range(find_header(list(islice(rows, _MOST_HEADER_ROWS + 1)))[1])]
        table = Table(names_of(header), list(_body(rows, header)))
        if table.header or table.rows:
            yield table


def find_header(rows: Sequence[Row]) -> tuple[int, int]:
    """Where the header starts and ends. The two are equal if there is none."""
    start = next((number for number, row in enumerate(rows) if not _is_title(row)), len(rows))
    if start == len(rows) or not _are_labels(rows[start]):
        return start, start
    end = start + 1
    while end < min(start + _MOST_HEADER_ROWS, len(rows)) and _subdivides(rows[end - 1], rows[end]):
        end += 1
    reaches_down = end < len(rows) and any(a is b and a.text for a, b in zip(rows[end - 1], rows[end], strict=True))
    return start, start if reaches_down else end


def names_of(header: Sequence[Row]) -> list[str]:
    """A column goes by its lowest label, which other tables may have with no group above it, if that is unique."""
    spread = [_spread(row, below) for row, below in pairwise(header)] + list(header[-1:])
    paths = [
        list(dict.fromkeys(_label(cell.text) for cell in cells if cell.text)) for cells in zip(*spread, strict=True)
    ]
    lowest = Counter(path[-1] for path in paths if path)
    return [path[-1] if path and lowest[path[-1]] == 1 else " ".join(path) for path in paths]


def line_of(row: Row) -> str:
    return " ".join(cell.text for cell in filled(row))


def filled(row: Row) -> list[Cell]:
    return [cell for cell in dict.fromkeys(row) if cell.text]


def _trimmed(grid: Sequence[Row]) -> list[Row]:
    """Without empty rows, and without columns that are empty or only widen their neighbour."""
    rows = [row for row in grid if any(cell.text for cell in row)]
    used = sorted({n for row in rows for n, cell in enumerate(row) if cell.text and (not n or cell is not row[n - 1])})
    return [[row[n] if n < len(row) else Cell() for n in used] for row in rows]


def fresh(rows: Iterable[Row], above: Row | None = None) -> Iterator[Row]:
    """Without the rows that only make the cells above them taller."""
    for row in rows:
        if above is None or any(cell.text and cell is not other for cell, other in zip(row, above, strict=True)):
            yield row
        above = row


def _is_title(row: Row) -> bool:
    cells = filled(row)
    if len(row) == 1 or len(cells) > 3:
        return False
    return len(cells) <= 1 or (len(cells) < len(row) and any(re.search("[:：]", cell.text) for cell in cells))


def _are_labels(row: Row) -> bool:
    texts = [cell.text for cell in filled(row)]
    odd = sum(len(text) > _LONGEST_LABEL or text[-1] in ":：" for text in texts)  # a form's labels end in colons
    return 4 * odd <= len(texts) and not any(map(_NUMBER.fullmatch, texts))


def _subdivides(upper: Row, lower: Row) -> bool:
    """Whether the lower row only names the columns of the upper row's groups, merged or not."""
    spread = _spread(upper, lower)
    widths = Counter(spread)
    own = [above for above, cell in zip(spread, lower, strict=True) if cell.text and cell is not above]
    hangs = any(above is cell and cell.text for above, cell in zip(upper, lower, strict=True))
    grouped = [widths[above] > 1 or not above.text for above in own]
    is_sparse = 2 * len(filled(upper)) <= len(filled(lower))
    return len(filled(lower)) > 1 and any(grouped) and (hangs or is_sparse or all(grouped)) and _are_labels(lower)


def _spread(row: Row, below: Row) -> Row:
    """Where cells cannot merge, as in CSV, a group's label is followed by blanks."""
    spread = row[:1]
    for number, cell in enumerate(row[1:], 1):
        continues = (
            not cell.text and below[number].text and below[number - 1].text and below[number - 1] is not spread[-1]
        )
        spread.append(spread[-1] if continues else cell)
    return spread


def _label(text: str) -> str:
    """Narrow columns break a Chinese label anywhere."""
    return _WRAPPED.sub("", " ".join(text.split()))


def _body(rows: deque[Row], header: list[Row]) -> Iterator[Row | str]:
    """Takes the rows that belong to the table: another may start below it."""
    repeats = [[cell.text for cell in row] for row in header]
    labels = {text for row in repeats for text in row if text}
    # The rows after the last with several cells are the notes under the table.
    notes = next((number for number, row in enumerate(reversed(rows)) if len(filled(row)) > 1), 0)
    above = None
    while rows:
        is_new = [cell.text for cell in rows[0]] not in repeats and any(fresh([rows[0]], above))
        if is_new and above and _heads_another(rows[0], labels):
            return
        above = row = rows.popleft()
        if is_new:
            yield line_of(row) if is_note(row, is_below=len(rows) < notes) else row


def _heads_another(row: Row, labels: set[str]) -> bool:
    shared = len(labels.intersection(cell.text for cell in row))
    return shared > 1 and 2 * shared >= len(filled(row)) and _are_labels(row)


def is_note(row: Row, is_below: bool) -> bool:
    first, *others = filled(row)
    if len(row) > 1 and all(_UNIT.fullmatch(cell.text) for cell in (first, *others)):
        return True
    if _TOTAL.fullmatch(first.text.rstrip(":： ")) and all(_NUMBER.fullmatch(cell.text) for cell in others):
        return len(row) > 1
    return not others and len(row) > 1 and (2 * row.count(first) > len(row) or (is_below and len(row) > 2))
