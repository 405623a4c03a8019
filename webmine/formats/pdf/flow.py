"""Puts lines together as paragraphs, and a table with its continuation on the next page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from webmine.formats.tables import Row, find_header

_ITEM = re.compile(r"[•·▪●]|\(?\d{1,2}[.)、．](?!\d)|[(（]?[一二三四五六七八九十]{1,3}[、)）]|（\d{1,2}）")
_FULL = 0.8  # of the usual width: a shorter line ends its paragraph


@dataclass
class Grid:
    rows: list[Row]


Piece = Grid | list[str]  # a table, or lines of text


def joined(pieces: Iterable[Piece]) -> list[Piece]:
    """Neighbouring lines as one piece, and so too a table and what continues it."""
    whole: list[Piece] = []
    for piece in pieces:
        last = whole[-1] if whole else None
        if isinstance(piece, list) and isinstance(last, list):
            last += piece
        elif isinstance(piece, Grid) and isinstance(last, Grid) and len(piece.rows[0]) == len(last.rows[0]):
            _continue(last.rows, piece.rows)
        else:
            whole.append(piece)
    return whole


def _continue(rows: list[Row], more: list[Row]) -> None:
    """A cell that is merged across the page break has its text on only one of the pages."""
    header = [[cell.text for cell in row] for row in rows[: find_header(rows[:12])[1]]]
    more = [row for row in more if [cell.text for cell in row] not in header]
    for column, (above, below) in enumerate(zip(rows[-1], more[0], strict=True) if more and len(rows) > 1 else ()):
        is_tall = rows[-2][column] is above or (len(more) > 1 and more[1][column] is below)
        if is_tall and not (above.text and below.text):
            above.text = below.text = above.text or below.text
    rows += more


def paragraphs(lines: list[str]) -> Iterator[str]:
    widths = [_width(line) for line in lines]
    full = max(50, _FULL * sorted(widths)[len(widths) * 9 // 10])
    start = 0
    for end, width in enumerate(widths, 1):
        if end == len(lines) or width < full or _ITEM.match(lines[end]):
            yield unwrapped(lines[start:end])
            start = end


def _width(line: str) -> float:
    return (len(line) + len(line.encode("utf-8", "replace"))) / 2


def unwrapped(lines: list[str]) -> str:
    """Chinese lines join with no space."""
    parts = lines[:1]
    for line in filter(None, lines[1:]):
        is_spaced = parts[-1][-1:].isascii() and line[0].isascii() and not parts[-1].endswith("-")
        parts += ["\n" if _ITEM.match(line) else " " * is_spaced, line]
    return "".join(parts).strip()
