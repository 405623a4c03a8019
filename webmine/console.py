"""Printing for people. Crawled text stays text: it can neither move the cursor nor pose as markup."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from shutil import get_terminal_size

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_CELL, _NARROWEST_CELL = 80, 8
_ROWS_MEASURED = 1000


def plain(value: object) -> str:
    return "" if value is None else _CONTROL.sub("\ufffd", str(value))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(*lines: object) -> None:
    for line in lines or ("",):
        print(plain(line))


def complain(message: object) -> None:
    print(plain(message), file=sys.stderr)


def print_facts(facts: Mapping[str, object]) -> None:
    """Each label beside its value, or beside the first line of its list. Empty ones are left out."""
    for label, value in facts.items():
        for number, line in enumerate(value if isinstance(value, list) else [value] if value else []):
            say(f"  {'' if number else label:12}{line}")


def print_json(data: object) -> None:
    """An iterator is printed as a list, one member at a time."""
    if not isinstance(data, Iterator):
        print(_json(data))
        return
    opening = "["
    for member in data:
        print(opening, _json([member])[1:-2], sep="", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Aligned columns, Chinese included. On a terminal, cells are cut to fit; in a pipe they are whole."""
    from rich.cells import cell_len, set_cell_size

    def sized(text: str, width: int) -> str:
        spare = width - (len(text) if text.isascii() else cell_len(text))
        return set_cell_size(text, width - 1) + "…" if spare < 0 and is_terminal else text + " " * spare

    is_terminal = sys.stdout.isatty()
    lines = ([" ".join(plain(value).split()) for value in row] for row in chain([columns], rows))
    heading, *first = islice(lines, _ROWS_MEASURED)
    widths = [min(max(map(cell_len, column)), _WIDEST_CELL) for column in zip(heading, *first, strict=True)]
    widths = _fitted(widths) if is_terminal else widths
    if title:
        say(title)
    for line in chain([heading, ["-" * width for width in widths]], first, lines):
        print("  ".join(map(sized, line, widths)).rstrip())


def _json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, indent=2, default=str)
    return _CONTROL.sub(lambda char: f"\\u{ord(char[0]):04x}", text)


def _fitted(widths: list[int]) -> list[int]:
    """With the widest columns narrowed until the terminal holds them all."""
    room = get_terminal_size().columns - 2 * len(widths)
    while sum(widths) > room and max(widths) > _NARROWEST_CELL:
        widths[widths.index(max(widths))] -= 1
    return widths
