"""Rows as CSV, JSON Lines or an Excel workbook. All stream, and in none does crawled text become a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import TextIOWrapper
from typing import IO, Any

import msgspec

Rows = Iterable[Sequence[Any]]
FORMATS = ("csv", "xlsx", "jsonl")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def write_table(format: str, columns: Sequence[str], rows: Rows, file: IO[bytes], name: str = "data") -> int:
    """Gives the number of rows. `name` is for a workbook's sheet."""
    if format == "xlsx":
        from webmine.export.workbook import write_workbook

        return write_workbook([(name, columns, rows)], file)[name]
    return (_write_csv if format == "csv" else _write_jsonl)(columns, rows, file)


def _write_csv(columns: Sequence[str], rows: Rows, file: IO[bytes]) -> int:
    # Without the byte order mark, Excel reads UTF-8 in the system's code page.
    text, count = TextIOWrapper(file, "utf-8", errors="replace", newline=""), 0
    try:
        text.write("\ufeff")
        writer = csv.writer(text)
        writer.writerow(map(_cell, columns))
        for count, row in enumerate(rows, 1):  # noqa: B007
            writer.writerow(map(_cell, row))
    finally:
        text.detach()
    return count


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
    return value.isoformat(" ", "seconds")[:19] if isinstance(value, datetime) else value


def _write_jsonl(columns: Sequence[str], rows: Rows, file: IO[bytes]) -> int:
    encode, count = msgspec.json.Encoder(decimal_format="number", enc_hook=str).encode, 0
    for count, row in enumerate(rows, 1):  # noqa: B007
        file.write(encode(dict(zip(columns, row, strict=True))) + b"\n")
    return count
