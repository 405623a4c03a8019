"""Printing for people. Crawled text stays text: it can neither move the cursor nor pose as markup."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CELL_WIDTH = 80


def plain(value: object) -> str:
    return "" if value is None else _CONTROL.sub("\ufffd", str(value))


def say(*lines: object) -> None:
    for line in lines or ("",):
        print(plain(line))


def complain(message: object) -> None:
    print(plain(message), file=sys.stderr)


def print_json(data: Any) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2, default=str)
    print(_CONTROL.sub(lambda char: f"\\u{ord(char[0]):04x}", text))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Aligned columns, Chinese included. On a terminal, cells are cut to fit; in a pipe they are whole."""
    from shutil import get_terminal_size

    from rich.cells import cell_len, set_cell_size

    cells = [[" ".join(plain(value).split()) for value in row] for row in (columns, *rows)]
    widths = [min(max(map(cell_len, column)), _CELL_WIDTH) for column in zip(*cells, strict=True)]
    fitted = sys.stdout.isatty()
    while fitted and sum(widths) + 2 * len(widths) > get_terminal_size().columns and max(widths) > 8:
        widths[widths.index(max(widths))] -= 1

    def sized(text: str, width: int) -> str:
        if cell_len(text) <= width:
            return set_cell_size(text, width)
        return set_cell_size(text, width - 1) + "…" if fitted else text

    if title:
        say(title)
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        print("  ".join(map(sized, row, widths)).rstrip())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
