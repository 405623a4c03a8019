"""A user's labels: a CSV or XLSX file with a column of URLs and a column of labels."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from webmine.analysis.subjects.classes import MOST_LABELS
from webmine.errors import InputError
from webmine.teaching.sheets import Row, read_rows
from webmine.urls import absolute

MOST_ROWS = 200_000
_URL_COLUMNS = ("url", "page", "page_url", "link", "address", "网址", "页面", "链接")
_LABEL_COLUMNS = ("label", "class", "category", "topic", "标签", "类别", "分类", "主题")


class Entry(NamedTuple):
    line: int
    url: str
    label: str


def read_labels(path: Path) -> list[Entry]:
    """Rows with no label are skipped, so a user can export every page and fill in a few."""
    rows = [(line, [" ".join(cell.split()) for cell in cells]) for line, cells in read_rows(path, MOST_ROWS + 1)]
    rows = [row for row in rows if any(row[1])]
    if rows and rows[-1][0] > MOST_ROWS:
        raise InputError(f"{path}: more than {MOST_ROWS:,} rows. A few hundred for each label are enough.")
    header, url_at, label_at = _columns(path, rows)
    body = (row for row in rows if row[0] > header[0] and row[1] != header[1])
    entries = _spelled_alike([each for row in body if (each := _entry(path, row, len(header[1]), url_at, label_at))])
    if not 2 <= (number := len({entry.label for entry in entries})) <= MOST_LABELS:
        raise InputError(f"{path}: there must be from 2 to {MOST_LABELS} different labels, and it has {number:,}.")
    return entries


def match(path: Path, entries: list[Entry], find: Callable[[str], Iterable[int]]) -> tuple[dict[int, str], list[str]]:
    """The label of each row that `find` gives for a URL, and the URLs for which it gives none."""
    matched: dict[int, Entry] = {}
    unmatched = []
    for entry in entries:
        if not (rows := list(find(entry.url))):
            unmatched.append(entry.url)
        for first in (matched.setdefault(row, entry) for row in rows):
            if first.label != entry.label:
                raise InputError(
                    f"{path}:{entry.line}: {entry.label!r} contradicts {first.label!r} on line {first.line}, "
                    "which is for the same page or a copy of it. Keep one."
                )
    if not matched:
        raise InputError(
            f"{path}: none of its pages, such as {entries[0].url}, is among those analysed. "
            "Take the addresses from: webmine query \"SELECT url FROM pages WHERE kind = 'content'\""
        )
    return {row: entry.label for row, entry in sorted(matched.items())}, unmatched


def _columns(path: Path, rows: list[Row]) -> tuple[Row, int, int]:
    """The header, and where the URL and the label are. Two columns need no names."""
    first = next((index for index, (_, cells) in enumerate(rows) if any(map(absolute, cells))), None)
    if first is None:
        raise InputError(
            f"{path}: no web addresses. Write the header url,label and then rows like https://…/a.html,news"
        )
    for row in reversed(rows[:first]):
        url_at, label_at = _named(path, row, _URL_COLUMNS), _named(path, row, _LABEL_COLUMNS)
        if url_at is not None and label_at is not None:
            return row, url_at, label_at
    line, cells = rows[first]
    filled = sorted({index for _, each in rows[first:] for index, cell in enumerate(each) if cell})
    if len(filled) != 2:
        raise InputError(f"{path}:{line}: cannot tell which column is which. Name two in a row above: url and label.")
    url_at = next(index for index, cell in enumerate(cells) if absolute(cell))
    return (line - 1, [""] * (filled[1] + 1)), url_at, sum(filled) - url_at


def _named(path: Path, header: Row, wanted: tuple[str, ...]) -> int | None:
    names = [_folded(cell).replace(" ", "_") for cell in header[1]]
    name = next((name for name in wanted if name in names), None)
    if name and names.count(name) > 1:
        raise InputError(f"{path}:{header[0]}: two columns are named {name!r}. Rename or remove one.")
    return names.index(name) if name else None


def _entry(path: Path, row: Row, width: int, url_at: int, label_at: int) -> Entry | None:
    line, cells = row
    address, label = ("".join(cells[index : index + 1]) for index in (url_at, label_at))
    if any(cells[width:]):
        raise InputError(f"{path}:{line}: more cells than the header has. Put quotes around a value with a comma.")
    if not label:
        return None
    if not (url := absolute(address)):
        raise InputError(
            f"{path}:{line}: {address[:80]!r} is not a full web address. Start it with http:// or https://."
        )
    return Entry(line, url, label)


def _spelled_alike(entries: list[Entry]) -> list[Entry]:
    """`Sport` and `sport` are one label, in its commonest spelling."""
    usual: dict[str, str] = {}
    for label, _ in Counter(entry.label for entry in entries).most_common():
        usual.setdefault(_folded(label), label)
    return [entry._replace(label=usual[_folded(entry.label)]) for entry in entries]


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold().rstrip(".。\0")
